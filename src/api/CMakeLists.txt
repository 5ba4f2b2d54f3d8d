file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
longbar_library(api PORTABLE GLUE
  SOURCES ${sources}
  LINKS longbar_dataset longbar_evolve longbar_import longbar_practice longbar_vision nlohmann_json::nlohmann_json)
