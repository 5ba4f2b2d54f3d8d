file(GLOB sources CONFIGURE_DEPENDS *.cpp)
longbar_library(draw PORTABLE SOURCES ${sources} LINKS longbar_nes longbar_records)
