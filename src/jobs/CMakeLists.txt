file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
longbar_library(jobs GLUE
  SOURCES ${sources}
  LINKS longbar_api longbar_emulator longbar_train longbar_video)
