longbar_library(arena PORTABLE
  SOURCES arena.cpp checkpoint.cpp drop_game.cpp game.cpp lifespan.cpp signature.cpp splitting.cpp statistics.cpp
    move_match.cpp recorded_moves.cpp
  LINKS longbar_players longbar_records)
