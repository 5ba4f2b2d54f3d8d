longbar_library(dataset PORTABLE
  SOURCES dataset.cpp sample_sheet.cpp
  LINKS longbar_draw longbar_net longbar_records)
