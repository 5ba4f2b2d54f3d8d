# The extension module of the Python package. pip builds it, through pyproject.toml.
cmake_minimum_required(VERSION 3.22)
project(LongbarPython LANGUAGES CXX)

set(LONGBAR_LIBRARIES_ONLY ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_subdirectory(../.. longbar EXCLUDE_FROM_ALL)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_compile_features(_native PRIVATE cxx_std_20)
target_compile_options(_native PRIVATE -O1)
set_source_files_properties(environments.cpp positions.cpp PROPERTIES COMPILE_OPTIONS -O2) # they fill the arrays
target_link_libraries(_native PRIVATE longbar_api longbar_host)
install(TARGETS _native DESTINATION longbar COMPONENT python)
