cmake_minimum_required(VERSION 3.22)
project(Longbar VERSION 0.1.0 DESCRIPTION "A Tetris AI for the NES game and the research benchmark" LANGUAGES CXX)

option(LONGBAR_TESTS "Build the tests" OFF)
option(LONGBAR_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)

include(cmake/targets.cmake)
include(cmake/precompiled.cmake)
include(cmake/embed.cmake)

# Lowest first: a folder links only to those before it.
foreach(folder core nes records tracking draw vision net players runs arena evolve dataset review api
    footage host video train emulator jobs)
  add_subdirectory(src/${folder})
endforeach()
add_subdirectory(apps/window)
add_subdirectory(apps/web)
add_subdirectory(apps/server)
add_subdirectory(apps/cli)
add_subdirectory(bench)
include(cmake/install.cmake)

if(LONGBAR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
