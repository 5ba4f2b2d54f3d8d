# Only the tests and the benchmarks use it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
longbar_library(footage PORTABLE SOURCES ${sources} LINKS longbar_api)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  target_compile_options(longbar_footage PRIVATE -ftree-vectorize) # drawing takes longer than reading
endif()
set_target_properties(longbar_footage PROPERTIES EXCLUDE_FROM_ALL ON)
