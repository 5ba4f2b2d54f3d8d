file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
longbar_library(practice PORTABLE
  SOURCES ${sources}
  LINKS longbar_review)
