include(CMakePackageConfigHelpers)

set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/longbar)

# Installs the headers of src/ that `file` includes, and theirs in turn.
function(install_included_by file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} headers REGEX "^#include \"")
  list(TRANSFORM headers REPLACE "^#include \"([^\"]+)\".*" "\\1")
  foreach(header IN LISTS headers)
    get_property(seen DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS)
    if(NOT src/${header} IN_LIST seen)
      get_filename_component(folder ${header} DIRECTORY)
      install(FILES src/${header} DESTINATION ${header_folder}/${folder} COMPONENT library)
      install_included_by(src/${header})
    endif()
  endforeach()
endfunction()

install(FILES include/longbar/longbar.hpp DESTINATION ${header_folder} COMPONENT library)
install_included_by(include/longbar/longbar.hpp)

add_library(Longbar INTERFACE)
target_link_libraries(Longbar INTERFACE longbar_arena longbar_host)
target_compile_features(Longbar INTERFACE cxx_std_20)
target_include_directories(Longbar INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> $<INSTALL_INTERFACE:${header_folder}>)

set(libraries core nes records tracking import draw net players runs arena host)
list(TRANSFORM libraries PREPEND longbar_)
install(TARGETS Longbar ${libraries} ${fetched_targets} EXPORT Longbar COMPONENT library)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Longbar)
install(EXPORT Longbar NAMESPACE Longbar:: FILE LongbarTargets.cmake DESTINATION ${package_folder} COMPONENT library)
configure_file(cmake/LongbarConfig.cmake.in LongbarConfig.cmake @ONLY)
write_basic_package_version_file(LongbarConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/LongbarConfig.cmake ${PROJECT_BINARY_DIR}/LongbarConfigVersion.cmake
  DESTINATION ${package_folder} COMPONENT library)
