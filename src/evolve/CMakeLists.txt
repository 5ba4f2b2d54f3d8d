longbar_library(evolve PORTABLE
  SOURCES cma.cpp evolution.cpp genetic.cpp trial.cpp
  LINKS longbar_arena)
