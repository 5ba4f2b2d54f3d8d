cmake_minimum_required(VERSION 3.22)
project(OwnPlayer CXX)

find_package(Longbar REQUIRED)
add_executable(own_player main.cpp)
target_link_libraries(own_player PRIVATE Longbar::Longbar)
