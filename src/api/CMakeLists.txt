longbar_library(api PORTABLE GLUE
  SOURCES arena.cpp evolve.cpp flags.cpp game_settings.cpp lifespan.cpp match.cpp play.cpp rate.cpp review.cpp
  LINKS longbar_dataset longbar_evolve longbar_review nlohmann_json::nlohmann_json)
