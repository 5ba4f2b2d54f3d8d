add_library(parsers STATIC parsers.cpp requests.cpp)
target_include_directories(parsers PUBLIC ..)
target_compile_definitions(parsers PRIVATE LONGBAR_PAGE=$<BOOL:${LONGBAR_PAGE}>)
target_link_libraries(parsers PUBLIC
  longbar_jobs longbar_server)

# It links only in the `fuzzer` preset, whose compiler has libFuzzer.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE parsers)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

add_executable(fuzz_tests parsers_test.cpp)
target_link_libraries(fuzz_tests PRIVATE parsers)
longbar_discover_tests(fuzz)

if(CMAKE_CXX_FLAGS MATCHES fuzzer) # the kernels parse nothing, and clang would need many minutes to instrument them
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/players/linear/kernels.cpp TARGET_DIRECTORY longbar_players
    PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
