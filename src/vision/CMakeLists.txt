longbar_library(vision PORTABLE
  SOURCES activity.cpp annotation.cpp cells.cpp digits.cpp finder.cpp frame.cpp glyphs.cpp grid.cpp layout.cpp
    layout_file.cpp next_box.cpp regions.cpp row_gauge.cpp still.cpp video_reader.cpp
  LINKS longbar_draw longbar_tracking nlohmann_json::nlohmann_json)
