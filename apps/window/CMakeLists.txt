option(LONGBAR_WINDOW "Open desktop windows, through SDL2" ON)

if(LONGBAR_WINDOW)
  pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)
  set(window_source sdl_window.cpp)
  set(window_links PkgConfig::SDL2)
else()
  set(window_source without_sdl.cpp)
endif()

longbar_library(window
  SOURCES cabinet.cpp cabinet_painter.cpp pace.cpp ${window_source}
  LINKS longbar_live ${window_links})
target_include_directories(longbar_window PUBLIC ${PROJECT_SOURCE_DIR}/apps)
