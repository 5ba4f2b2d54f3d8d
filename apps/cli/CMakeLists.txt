file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(longbar ${sources})
target_link_libraries(longbar PRIVATE longbar_jobs longbar_server longbar_window longbar_web CLI11::CLI11)
set_target_properties(longbar PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
longbar_glue(longbar)
longbar_program(longbar)

# CLI11 is slow to compile, so one file alone includes it.
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS LONGBAR_VERSION="${PROJECT_VERSION}")
