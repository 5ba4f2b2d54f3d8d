find_package(CLI11 REQUIRED)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(longbar ${commands}
  command.cpp commands.cpp emulated_games.cpp game_listing.cpp main.cpp output.cpp process.cpp terminal.cpp watch.cpp)
target_link_libraries(longbar PRIVATE longbar_jobs longbar_server longbar_window longbar_web CLI11::CLI11)
set_target_properties(longbar PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
longbar_glue(longbar)

# CLI11 is slow to compile, so one file alone includes it.
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS LONGBAR_VERSION="${PROJECT_VERSION}")
