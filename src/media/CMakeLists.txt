file(GLOB sources CONFIGURE_DEPENDS *.cpp)
longbar_library(media PORTABLE SOURCES ${sources} LINKS longbar_vision)
