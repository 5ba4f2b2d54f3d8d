file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
longbar_library(vision PORTABLE SOURCES ${sources} LINKS longbar_draw longbar_tracking hwy::hwy nlohmann_json::nlohmann_json)
