# Only the tests and the benchmarks use it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
longbar_library(footage PORTABLE SOURCES ${sources} LINKS longbar_arena longbar_vision)
set_target_properties(longbar_footage PROPERTIES EXCLUDE_FROM_ALL ON)
