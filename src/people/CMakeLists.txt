file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
longbar_library(people PORTABLE
  SOURCES ${sources}
  LINKS longbar_arena)
