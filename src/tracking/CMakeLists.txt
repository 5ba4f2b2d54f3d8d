file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
longbar_library(tracking PORTABLE SOURCES ${sources} LINKS longbar_records)
