longbar_library(records PORTABLE
  SOURCES counters.cpp csv.cpp follower.cpp formats.cpp game_record.cpp games_file.cpp glance.cpp ngf.cpp
    record_csv.cpp stay.cpp
  LINKS longbar_core)
