# The extension module of the Python package. pip builds it, through pyproject.toml.
cmake_minimum_required(VERSION 3.22)
project(LongbarPython LANGUAGES CXX)

set(LONGBAR_LIBRARIES_ONLY ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_subdirectory(../.. longbar EXCLUDE_FROM_ALL)
include(../../cmake/systems.cmake)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(jobs arena.cpp file_check.cpp recording.cpp) # these need none of the optional parts, unlike their library
list(TRANSFORM jobs PREPEND ../../src/jobs/files/)
nanobind_add_module(_native STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${sources} ${jobs})
target_include_directories(_native PRIVATE ..)
target_compile_features(_native PRIVATE cxx_std_20)
target_compile_options(_native PRIVATE -O1 -ffp-contract=off) # as cmake/targets.cmake does, for one result on every CPU
# These play the games and fill the arrays.
set_source_files_properties(actions.cpp batched_games.cpp cells.cpp environments.cpp feature_table.cpp observations.cpp
  plays.cpp positions.cpp PROPERTIES COMPILE_OPTIONS -O2)
get_source_file_property(kernel_targets ../../src/players/linear/kernels.cpp TARGET_DIRECTORY longbar_players
  COMPILE_DEFINITIONS)
set_source_files_properties(feature_table.cpp PROPERTIES COMPILE_DEFINITIONS "${kernel_targets}")
target_link_libraries(_native PRIVATE longbar_api longbar_host)
install(TARGETS _native DESTINATION longbar COMPONENT python)
