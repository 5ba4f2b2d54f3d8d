longbar_library(train LINKS longbar_arena longbar_dataset longbar_host)
include(value/sources.cmake)
include(cnn/sources.cmake)
