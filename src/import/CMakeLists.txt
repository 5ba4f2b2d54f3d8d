file(GLOB sources CONFIGURE_DEPENDS *.cpp)
longbar_library(import PORTABLE SOURCES ${sources} LINKS longbar_tracking)
