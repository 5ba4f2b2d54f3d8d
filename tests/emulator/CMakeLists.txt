file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(emulator_tests ${sources})
target_link_libraries(emulator_tests PRIVATE longbar_emulator longbar_video)
longbar_discover_tests(emulator)

set(fake_core "")
if(LONGBAR_LIBRETRO)
  # The libraries may not be position-independent, so the core compiles what it needs of them again. What it does not
  # call is dropped, and what it lacks is an error here and not when it is loaded.
  add_library(fake_core MODULE fake_core/fake_core.cpp fake_nes.cpp
    ../../src/core/board.cpp ../../src/core/piece_source.cpp ../../src/emulator/overrun.cpp ../../src/emulator/ram.cpp
    ../../src/nes/console.cpp)
  set_target_properties(fake_core PROPERTIES CXX_VISIBILITY_PRESET hidden)
  target_compile_options(fake_core PRIVATE -ffunction-sections)
  target_link_options(fake_core PRIVATE LINKER:--gc-sections LINKER:--no-undefined)
  target_include_directories(fake_core PRIVATE .. ../../src ${LIBRETRO_INCLUDE_DIR})
  target_link_libraries(fake_core PRIVATE fmt::fmt tl::expected)
  add_dependencies(emulator_tests fake_core)
  set(fake_core $<TARGET_FILE:fake_core>)
endif()
target_compile_definitions(emulator_tests PRIVATE LONGBAR_FAKE_CORE="${fake_core}")
