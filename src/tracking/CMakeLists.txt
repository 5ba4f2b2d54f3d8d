longbar_library(tracking PORTABLE
  SOURCES any_format.cpp counters.cpp follower.cpp ngf.cpp piece_track.cpp stack_fit.cpp
  LINKS longbar_records)
