set(host_source without_libretro.cpp)
if(LONGBAR_LIBRETRO)
  find_path(LIBRETRO_INCLUDE_DIR libretro.h PATHS /usr/include PATH_SUFFIXES libretro-common libretro REQUIRED)
  set(host_source libretro.cpp)
  include_in_one_file(libretro.cpp ${LIBRETRO_INCLUDE_DIR})
endif()

longbar_library(emulator
  SOURCES bridge.cpp dodger.cpp driver.cpp game_image.cpp loopback.cpp lua_script.cpp menus.cpp overrun.cpp protocol.cpp
    ram.cpp rom_game.cpp ${host_source}
  LINKS longbar_arena longbar_host longbar_draw)

# Asio is slow to compile, and what it does here takes no time. Windows's completion ports cannot wait on a listener.
target_link_libraries(longbar_emulator PRIVATE ${asio_LINKS})
include_in_one_file(loopback.cpp ${asio_HEADERS})
set_source_files_properties(loopback.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS $<$<PLATFORM_ID:Windows>:ASIO_DISABLE_IOCP>)

file(GLOB parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/lua/parts/*.lua)
longbar_embed(longbar_emulator lua_parts ${parts})
