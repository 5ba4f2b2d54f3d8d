include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The models, the page and the Lua sources are inside the program.
install(TARGETS longbar)
install(DIRECTORY models/ DESTINATION ${CMAKE_INSTALL_DATADIR}/longbar/models)
install(DIRECTORY apps/lua/ DESTINATION ${CMAKE_INSTALL_DATADIR}/longbar/lua FILES_MATCHING PATTERN *.lua PATTERN parts EXCLUDE)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/longbar)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/longbar)

add_custom_command(OUTPUT longbar.1 longbar.bash
  COMMAND longbar manual --out longbar.1
  COMMAND longbar manual --bash --out longbar.bash
  DEPENDS longbar)
add_custom_target(manual ALL DEPENDS longbar.1 longbar.bash)
install(FILES ${PROJECT_BINARY_DIR}/longbar.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/longbar.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME longbar)

# The public headers. Programs are written against them, so they stay compatible; all others may change.
set(public_core board drops executor move notation piece piece_source random result rules scoring situation)
set(public_nes console falling pilot poses reach)
set(public_records game_record)
set(public_players bot make_player opening player)
set(public_arena arena game statistics)
set(public_host files record_files shipped_players thread_pool)
foreach(folder core nes records tracking draw net players runs arena host)
  list(TRANSFORM public_${folder} REPLACE ".+" "src/${folder}/\\0.hpp")
  install(FILES ${public_${folder}} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/longbar/${folder})
  install(TARGETS longbar_${folder} EXPORT Longbar)
endforeach()

# A released name.
add_library(longbar_screen INTERFACE)
target_link_libraries(longbar_screen INTERFACE longbar_draw)
install(TARGETS longbar_screen EXPORT Longbar)

add_library(Longbar INTERFACE)
target_link_libraries(Longbar INTERFACE longbar_arena longbar_host)
target_compile_features(Longbar INTERFACE cxx_std_20)
install(TARGETS Longbar EXPORT Longbar INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/longbar)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Longbar)
install(EXPORT Longbar NAMESPACE Longbar:: FILE LongbarTargets.cmake DESTINATION ${package_folder})
configure_file(cmake/LongbarConfig.cmake.in LongbarConfig.cmake @ONLY)
write_basic_package_version_file(LongbarConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/LongbarConfig.cmake ${PROJECT_BINARY_DIR}/LongbarConfigVersion.cmake
  DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME longbar)
set(CPACK_PACKAGE_CONTACT "The Longbar project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libretro-nestopia")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "openmpi-bin, libexpected-dev, libfmt-dev, libhwy-dev, libopenmpi-dev, nlohmann-json3-dev, zlib1g-dev")
include(CPack)
