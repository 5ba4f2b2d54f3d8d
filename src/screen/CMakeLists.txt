longbar_library(screen PORTABLE
  SOURCES
    lettering.cpp picture.cpp replay.cpp scene.cpp scene_painter.cpp
    activity.cpp annotation.cpp cells.cpp digits.cpp finder.cpp frame.cpp glyphs.cpp grid.cpp layout.cpp layout_file.cpp
    next_box.cpp regions.cpp row_gauge.cpp spectator.cpp still.cpp
  LINKS longbar_nes longbar_records nlohmann_json::nlohmann_json)
