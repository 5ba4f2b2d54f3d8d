find_package(CLI11 REQUIRED)

add_executable(longbar
  arena_command.cpp
  bench_command.cpp
  bridge_command.cpp
  commands.cpp
  convert_command.cpp
  dataset_command.cpp
  demo_command.cpp
  emulated_games.cpp
  evolve_command.cpp
  export_command.cpp
  flags.cpp
  game_flags.cpp
  game_listing.cpp
  lifespan_command.cpp
  long_run.cpp
  lua_command.cpp
  main.cpp
  manual_command.cpp
  match_command.cpp
  move_command.cpp
  output.cpp
  play_command.cpp
  process.cpp
  review_command.cpp
  rom_command.cpp
  scrape_command.cpp
  serve_command.cpp
  terminal.cpp
  trace_command.cpp
  train_cnn_command.cpp
  train_value_command.cpp
  watch.cpp
  window_command.cpp)
target_link_libraries(longbar PRIVATE
  longbar_arena
  longbar_emulator
  longbar_evolve
  longbar_cnn_train
  longbar_host
  longbar_review
  longbar_screen
  longbar_server
  longbar_train
  longbar_video
  longbar_window
  longbar_web
  CLI11::CLI11)
set_target_properties(longbar PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Nearly every command uses the JSON library, which takes seconds in each file, so they are compiled a dozen at a time.
set_target_properties(longbar PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)

# CLI11 is slow to compile, so one file alone includes it, and that file is not optimised.
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_OPTIONS -O0
  COMPILE_DEFINITIONS LONGBAR_VERSION="${PROJECT_VERSION}")
