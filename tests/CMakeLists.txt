include(GoogleTest)

# Tests are short and GoogleTest is slow to optimise; the heavy work happens in the libraries.
add_compile_options(-O0)

if(LONGBAR_SOURCES)
  include(elsewhere/libraries.cmake)
else()
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
if(WIN32) # tests that start programs run on Linux, and start longbar.exe from there
  list(FILTER sources EXCLUDE REGEX "/(child|program)\\.cpp$")
endif()
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC longbar_arena longbar_host GTest::gmock GTest::gtest_main rapidcheck)
target_precompile_headers(test_support PRIVATE ${common_headers} <gmock/gmock.h> <nlohmann/json.hpp>)
set_source_files_properties(support/files.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS "LONGBAR_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";LONGBAR_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

function(longbar_discover_tests folder)
  target_link_libraries(${folder}_tests PRIVATE test_support)
  target_precompile_headers(${folder}_tests REUSE_FROM test_support)
  longbar_program(${folder}_tests)
  if(CMAKE_CROSSCOMPILING) # as one test, since an emulator is slow to start
    add_test(NAME ${folder}.all COMMAND ${folder}_tests --gtest_brief=1)
    set_tests_properties(${folder}.all PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 FAIL_REGULAR_EXPRESSION " 0 tests from")
    return()
  endif()
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# longbar_tests(FOLDER LIBRARY...) builds every *.cpp under tests/FOLDER into the program FOLDER_tests.
function(longbar_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${ARGN})
  foreach(part CNN_TRAINING MPI VIDEO)
    target_compile_definitions(${folder}_tests PRIVATE LONGBAR_${part}=$<BOOL:${LONGBAR_${part}}>)
  endforeach()
  longbar_discover_tests(${folder})
endfunction()

set_source_files_properties(nes/reach_test.cpp PROPERTIES COMPILE_OPTIONS -O1) # its brute force is the heavy work

file(GLOB traces data/traces/*.xz)
add_custom_command(OUTPUT traces/unpacked
  COMMAND ${CMAKE_COMMAND} -E make_directory traces
  COMMAND ${CMAKE_COMMAND} -E copy ${traces} traces
  COMMAND xz -df traces/*.xz
  COMMAND ${CMAKE_COMMAND} -E touch traces/unpacked
  DEPENDS ${traces})
add_custom_target(unpacked_traces DEPENDS traces/unpacked)
add_dependencies(test_support unpacked_traces)

if(LONGBAR_SOURCES)
  include(elsewhere/tests.cmake)
  return()
endif()

# As in src/.
foreach(folder core nes records tracking draw net vision media players runs arena people evolve dataset review practice api host train jobs)
  longbar_tests(${folder} longbar_${folder})
endforeach()
target_link_libraries(vision_tests PRIVATE longbar_footage)
if(LONGBAR_VIDEO)
  longbar_tests(video longbar_jobs)
endif()
add_subdirectory(emulator)

# As in apps/. The page's own are in apps/web/tests.
longbar_tests(cli longbar_jobs longbar_web)
add_subdirectory(window)
if(LONGBAR_PAGE)
  # The browser's tests are the longest, so they run as two halves. The first test installs the packages for all.
  add_test(NAME page.logic COMMAND ${PROJECT_SOURCE_DIR}/scripts/web logic)
  set_tests_properties(page.logic PROPERTIES FIXTURES_SETUP page_packages)
  foreach(half 1 2)
    add_test(NAME page.browser${half}
      COMMAND ${PROJECT_SOURCE_DIR}/scripts/web browser --shard=${half}/2 --output=node_modules/.results${half})
    set_tests_properties(page.browser${half} PROPERTIES FIXTURES_REQUIRED page_packages)
  endforeach()
  set_tests_properties(page.logic page.browser1 page.browser2
    PROPERTIES ENVIRONMENT LONGBAR=${PROJECT_BINARY_DIR}/longbar COST 100)
endif()

if(CMAKE_BUILD_TYPE STREQUAL Release) # ./check has installed the package
  add_test(NAME python.pytest COMMAND ${PROJECT_SOURCE_DIR}/scripts/python test)
  set_tests_properties(python.pytest PROPERTIES ENVIRONMENT LONGBAR=${PROJECT_BINARY_DIR}/longbar COST 50)
endif()

add_subdirectory(fuzz)
if(CMAKE_BUILD_TYPE STREQUAL Release) # a sanitized library does not link into a plain program
  add_test(NAME install.TheProgramAndTheLibraryWork
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/install_test ${PROJECT_BINARY_DIR})
endif()
