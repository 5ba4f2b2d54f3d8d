longbar_library(jobs GLUE
  SOURCES arena.cpp dataset.cpp evolve.cpp export.cpp match.cpp play.cpp rate.cpp read_games.cpp review.cpp
    train_cnn.cpp train_value.cpp
  LINKS longbar_api longbar_emulator longbar_train longbar_video)
