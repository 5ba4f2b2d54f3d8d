longbar_library(records PORTABLE
  SOURCES csv.cpp game_mode.cpp game_record.cpp games_file.cpp games_read.cpp record_csv.cpp
  LINKS longbar_core)
