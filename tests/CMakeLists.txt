find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/boards.cpp support/child.cpp support/files.cpp support/program.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC longbar_core GTest::gmock GTest::gtest_main rapidcheck)
set_source_files_properties(support/files.cpp support/program.cpp PROPERTIES COMPILE_DEFINITIONS
  "LONGBAR_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";LONGBAR_PROGRAM=\"${PROJECT_BINARY_DIR}/longbar\"")

# Tests are short and GoogleTest is slow to optimise; the heavy work happens in the libraries.
add_compile_options(-O0)

function(longbar_discover_tests folder)
  target_link_libraries(${folder}_tests PRIVATE test_support)
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# longbar_tests(FOLDER LIBRARY...) builds every file of tests/FOLDER into the program FOLDER_tests.
function(longbar_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${ARGN})
  longbar_discover_tests(${folder})
endfunction()

add_subdirectory(fuzz)
longbar_tests(core longbar_nes)
longbar_tests(nes longbar_nes)
set_source_files_properties(nes/reach_test.cpp PROPERTIES COMPILE_OPTIONS -O1) # its brute force is the heavy work
longbar_tests(host longbar_host)
longbar_tests(players longbar_arena longbar_host)
longbar_tests(champion longbar_train hwy::hwy nlohmann_json::nlohmann_json)
add_dependencies(champion_tests longbar)
longbar_tests(records longbar_arena longbar_host longbar_screen)
if(LONGBAR_VIDEO)
  longbar_tests(video longbar_arena longbar_video nlohmann_json::nlohmann_json)
  add_dependencies(video_tests longbar)
endif()
longbar_tests(review longbar_review longbar_live longbar_host longbar_web nlohmann_json::nlohmann_json)
add_dependencies(review_tests longbar)
longbar_tests(cnn longbar_cnn_train nlohmann_json::nlohmann_json)
add_dependencies(cnn_tests longbar)
target_compile_definitions(cnn_tests PRIVATE LONGBAR_CNN_TRAINING=$<BOOL:${LONGBAR_CNN_TRAINING}>)
longbar_tests(cli nlohmann_json::nlohmann_json)
add_dependencies(cli_tests longbar)
target_compile_definitions(cli_tests PRIVATE LONGBAR_CNN_TRAINING=$<BOOL:${LONGBAR_CNN_TRAINING}>)

longbar_tests(emulator longbar_emulator longbar_video nlohmann_json::nlohmann_json)
add_dependencies(emulator_tests longbar)
set(fake_core "")
if(LONGBAR_LIBRETRO)
  # The libraries are not position-independent, so the core compiles what it needs of them again.
  add_library(fake_core MODULE emulator/fake_core/fake_core.cpp emulator/fake_nes.cpp
    ../src/core/board.cpp ../src/emulator/ram.cpp ../src/nes/console.cpp)
  target_include_directories(fake_core PRIVATE . ../src ${LIBRETRO_INCLUDE_DIR})
  target_link_libraries(fake_core PRIVATE fmt::fmt tl::expected)
  add_dependencies(emulator_tests fake_core)
  set(fake_core $<TARGET_FILE:fake_core>)
endif()
target_compile_definitions(emulator_tests PRIVATE LONGBAR_FAKE_CORE="${fake_core}")

if(LONGBAR_WINDOW)
  longbar_tests(window longbar_window longbar_emulator nlohmann_json::nlohmann_json)
  target_sources(window_tests PRIVATE emulator/fake_nes.cpp)
  add_dependencies(window_tests longbar)
  if(LONGBAR_LIBRETRO)
    add_dependencies(window_tests fake_core)
    target_compile_definitions(window_tests PRIVATE LONGBAR_FAKE_CORE="${fake_core}")
  endif()
endif()

if(CMAKE_BUILD_TYPE STREQUAL Release) # a sanitized library does not link into a plain program
  add_test(NAME install.TheProgramAndTheLibraryWork
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/install_test ${PROJECT_BINARY_DIR})
endif()

if(LONGBAR_PAGE)
  add_test(NAME page.browser COMMAND ${PROJECT_SOURCE_DIR}/scripts/web test)
  set_tests_properties(page.browser PROPERTIES ENVIRONMENT LONGBAR=${PROJECT_BINARY_DIR}/longbar COST 100)
endif()
longbar_tests(linear longbar_evolve longbar_host nlohmann_json::nlohmann_json)
add_dependencies(linear_tests longbar)
target_compile_definitions(linear_tests PRIVATE LONGBAR_MPI=$<BOOL:${LONGBAR_MPI}>)
