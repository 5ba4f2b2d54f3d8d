# Reading headers is a third of a build, so the common ones are precompiled: for portable code, for the host's, and for
# glue. A file whose flags do not suit them just reads them again. Only GCC allows that.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()
set(CMAKE_PCH_WARN_INVALID OFF)
set(common_headers <algorithm> <array> <chrono> <cmath> <functional> <map> <memory> <numeric> <optional> <span> <string>
  <vector> <fmt/format.h> <tl/expected.hpp>)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
foreach(kind host portable glue)
  add_library(${kind}_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(${kind}_headers PRIVATE fmt::fmt tl::expected)
  set_target_properties(${kind}_headers PROPERTIES UNITY_BUILD OFF)
  target_precompile_headers(${kind}_headers PRIVATE ${common_headers})
endforeach()
target_compile_options(portable_headers PRIVATE -fno-exceptions)
target_compile_options(glue_headers PRIVATE -O0)
target_link_libraries(glue_headers PRIVATE nlohmann_json::nlohmann_json)
target_precompile_headers(glue_headers PRIVATE <variant> <nlohmann/json.hpp>)
