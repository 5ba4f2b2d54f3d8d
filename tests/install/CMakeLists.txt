# Built by install_test, against an installed Longbar.
cmake_minimum_required(VERSION 3.22)
project(InstallTest CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(${CMAKE_PREFIX_PATH}/share/doc/longbar/examples/own_player example)

find_package(Longbar REQUIRED)
add_executable(released released.cpp)
foreach(name Longbar longbar_core longbar_nes longbar_records longbar_screen longbar_net longbar_players longbar_arena
    longbar_host)
  target_link_libraries(released PRIVATE Longbar::${name})
endforeach()
