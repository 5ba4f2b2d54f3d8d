set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

# The models, the page and the Lua sources are inside the program.
install(TARGETS longbar)
install(DIRECTORY models/ DESTINATION ${CMAKE_INSTALL_DATADIR}/longbar/models)
install(DIRECTORY apps/lua/ DESTINATION ${CMAKE_INSTALL_DATADIR}/longbar/lua
  FILES_MATCHING PATTERN *.lua PATTERN parts EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE NOTICE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/longbar)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/longbar RENAME copyright) # where Debian looks
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/longbar)

# The program writes these as it is installed, so they need no step of the build.
set(manual "COMMAND_ERROR_IS_FATAL ANY COMMAND \"$<TARGET_FILE:longbar>\" manual")
install(CODE "execute_process(${manual} --out \"${PROJECT_BINARY_DIR}/longbar.1\")")
install(CODE "execute_process(${manual} --bash --out \"${PROJECT_BINARY_DIR}/longbar.bash\")")
install(FILES ${PROJECT_BINARY_DIR}/longbar.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/longbar.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME longbar)

set(parts_note "This build has every part.")
if(lacking_parts)
  list(JOIN lacking_parts "\n  " lacking_lines)
  set(parts_note "This build lacks:\n  ${lacking_lines}\nLONGBAR_PARTS=all ./run --version builds every part.")
  install(CODE "message([[${parts_note}]])")
endif()
file(CONFIGURE OUTPUT parts.txt CONTENT "${parts_note}\n")
install(FILES ${PROJECT_BINARY_DIR}/parts.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/longbar)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME longbar)
set(CPACK_PACKAGE_CONTACT "The Longbar project")
set(CPACK_PACKAGE_DESCRIPTION "${parts_note}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libexpected-dev, libfmt-dev, libhwy-dev, libuv1-dev, nlohmann-json3-dev, zlib1g-dev")
if(LONGBAR_MPI)
  string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", libopenmpi-dev, openmpi-bin")
endif()
if(LONGBAR_LIBRETRO)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libretro-nestopia)
endif()
include(CPack)
