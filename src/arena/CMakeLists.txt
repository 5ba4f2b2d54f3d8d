longbar_library(arena PORTABLE
  SOURCES arena.cpp drop_game.cpp game.cpp live_game.cpp move_match.cpp recorded_moves.cpp signature.cpp statistics.cpp
    lifespan/lifespan.cpp lifespan/splitting.cpp
  LINKS longbar_players longbar_records longbar_runs)
