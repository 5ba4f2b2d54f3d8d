cmake_minimum_required(VERSION 3.22)
project(Longbar VERSION 0.1.0 DESCRIPTION "A Tetris AI for the NES game and the research benchmark" LANGUAGES CXX)

option(LONGBAR_TESTS "Build the tests" OFF)
option(LONGBAR_WERROR "Treat compiler warnings as errors" OFF)
option(LONGBAR_LIBRARIES_ONLY "Build only what Python needs, position-independent and without optional parts" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0) # ./run and CI ask for a unity build, with each folder as one file
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
if(LONGBAR_LIBRARIES_ONLY)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>) # or g++ would stop inlining
endif()

include(cmake/parts.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/precompiled.cmake)
include(cmake/embed.cmake)

# Lowest first: a folder links only to those before it.
foreach(folder core nes records tracking import draw net vision media players runs arena people evolve dataset review practice api footage host)
  add_subdirectory(src/${folder})
endforeach()
include(cmake/install_library.cmake)

if(NOT LONGBAR_LIBRARIES_ONLY)
  foreach(folder src/video src/train src/emulator src/jobs apps/window apps/web apps/server apps/cli bench)
    add_subdirectory(${folder})
  endforeach()
  include(cmake/install_program.cmake)
  if(LONGBAR_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
