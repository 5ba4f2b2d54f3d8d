longbar_library(draw PORTABLE
  SOURCES lettering.cpp picture.cpp replay.cpp scene.cpp scene_painter.cpp
  LINKS longbar_nes longbar_records)
