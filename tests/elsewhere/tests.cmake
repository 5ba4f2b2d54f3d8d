# What the presets for other machines run: the engine's tests, with the bench signature among them.
foreach(folder core nes records tracking net players arena host)
  longbar_tests(${folder} longbar_${folder})
endforeach()

if(WIN32) # these tests need bash and Lua, so the Linux build's programs run them
  set(under_wine ${CMAKE_CURRENT_LIST_DIR}/under_wine $<TARGET_FILE:longbar>)
  set(linux_tests ${PROJECT_SOURCE_DIR}/build/tests)
  add_test(NAME cli.all COMMAND ${under_wine} ${linux_tests}/cli_tests)
  add_test(NAME emulator.commands COMMAND ${under_wine} ${linux_tests}/emulator/emulator_tests "BridgeCommand.*:LuaCommand.*")
  set_tests_properties(cli.all emulator.commands PROPERTIES SKIP_RETURN_CODE 77)
endif()
