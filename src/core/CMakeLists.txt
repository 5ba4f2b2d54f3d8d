file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
longbar_library(core PORTABLE
  SOURCES ${sources}
  LINKS fmt::fmt tl::expected)
target_include_directories(longbar_core SYSTEM PRIVATE ${utf8_HEADERS})
