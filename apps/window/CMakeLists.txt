if(LONGBAR_WINDOW)
  pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)
  set(window_source sdl_window.cpp)
else()
  set(window_source without_sdl.cpp)
endif()

longbar_library(window
  SOURCES pace.cpp window_game.cpp window_painter.cpp ${window_source}
  LINKS longbar_arena)
if(LONGBAR_WINDOW) # its flags would keep every other file from using the precompiled headers
  target_link_libraries(longbar_window PRIVATE $<LINK_ONLY:PkgConfig::SDL2>)
  include_in_one_file(sdl_window.cpp ${SDL2_INCLUDE_DIRS})
endif()
target_include_directories(longbar_window PUBLIC ${PROJECT_SOURCE_DIR}/apps)
