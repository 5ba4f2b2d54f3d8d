longbar_library(train SOURCES adam.cpp LINKS longbar_api longbar_host)
include(value/sources.cmake)
include(cnn/sources.cmake)
add_subdirectory(vision)
