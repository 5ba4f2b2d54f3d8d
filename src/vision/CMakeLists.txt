# The weights become string literals, which compile for every target, WebAssembly included.
set(weights "#include \"vision/networks.hpp\"\n")
foreach(name cells glyphs)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/weights/${name}.safetensors)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} bytes HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
  string(APPEND weights "std::string_view longbar::${name}_file() { return {\"${bytes}\", ${size}}; }\n")
endforeach()
file(CONFIGURE OUTPUT weights.cpp CONTENT "${weights}" @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/weights.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
longbar_library(vision PORTABLE SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/weights.cpp
  LINKS longbar_draw longbar_net longbar_tracking nlohmann_json::nlohmann_json)
