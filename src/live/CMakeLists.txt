longbar_library(live PORTABLE
  SOURCES live_game.cpp
  LINKS longbar_arena longbar_screen)
