longbar_library(nes PORTABLE
  SOURCES console.cpp falling.cpp pilot.cpp reach.cpp trace.cpp
  LINKS longbar_core)
