longbar_library(train LINKS longbar_api longbar_host)
include(value/sources.cmake)
include(cnn/sources.cmake)
