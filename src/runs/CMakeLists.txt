longbar_library(runs PORTABLE
  SOURCES checkpoint.cpp curve.cpp long_run.cpp
  LINKS longbar_net)
