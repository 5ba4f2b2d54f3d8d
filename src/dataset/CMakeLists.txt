longbar_library(dataset PORTABLE
  SOURCES augment.cpp dataset.cpp sample_sheet.cpp
  LINKS longbar_draw longbar_net longbar_records)
