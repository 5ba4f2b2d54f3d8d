file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
longbar_library(arena PORTABLE
  SOURCES ${sources}
  LINKS longbar_players longbar_records longbar_runs)
