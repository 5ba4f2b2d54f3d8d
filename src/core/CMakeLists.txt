longbar_library(core PORTABLE
  SOURCES board.cpp drops.cpp notation.cpp piece_source.cpp range.cpp rules.cpp situation.cpp text.cpp
  LINKS fmt::fmt tl::expected)
