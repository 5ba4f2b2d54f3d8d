file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
longbar_library(review PORTABLE
  SOURCES ${sources}
  LINKS longbar_people nlohmann_json::nlohmann_json)
