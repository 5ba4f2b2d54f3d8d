# The small libraries that every build needs. The system's are used; one that it lacks is fetched at a pinned version.
# Without a network, -DFETCHCONTENT_SOURCE_DIR_<NAME>=FOLDER gives its unpacked source.
# A build for another machine takes none of the system's, and has them all from Debian's sources in LONGBAR_SOURCES.
include(FetchContent)
include(GNUInstallDirs)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

set(fetched_targets "")

if(LONGBAR_SOURCES)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/debian_sources ${LONGBAR_SOURCES} COMMAND_ERROR_IS_FATAL ANY)
endif()

# Makes a call such as find_package(), where the system's libraries may be used.
macro(on_system find)
  if(NOT LONGBAR_SOURCES AND NOT CMAKE_CROSSCOMPILING)
    cmake_language(CALL ${find} ${ARGN})
  endif()
endmacro()

# Sets `root` to a library's unpacked source.
function(source_of name github sha256)
  set(root ${LONGBAR_SOURCES}/${name})
  if(NOT LONGBAR_SOURCES)
    message(STATUS "${name} is not installed, so it comes from github.com/${github}")
    FetchContent_Declare(${name} URL https://github.com/${github} URL_HASH SHA256=${sha256} SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
    FetchContent_GetProperties(${name} SOURCE_DIR root)
  endif()
  set(root ${root} PARENT_SCOPE)
endfunction()

# Makes TARGET of a fetched library. Its own build would bring tests and installs, so it is used only for one that has
# more than a few files: BUILT names the target there.
function(longbar_fetch name)
  cmake_parse_arguments(ARG "" "TARGET;GITHUB;SHA256;HEADERS;INSTALL;BUILT" "SOURCES" ${ARGN})
  source_of(${name} "${ARG_GITHUB}" "${ARG_SHA256}")
  set(headers ${root}/${ARG_HEADERS})

  set(target fetched_${name})
  if(ARG_BUILT)
    set(target ${ARG_BUILT})
    set(CMAKE_UNITY_BUILD OFF)
    add_subdirectory(${root} ${PROJECT_BINARY_DIR}/fetched_${name} EXCLUDE_FROM_ALL)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME longbar_${name})
    target_compile_options(${target} PRIVATE -w)
  elseif(ARG_SOURCES)
    list(TRANSFORM ARG_SOURCES PREPEND ${root}/)
    file(GLOB sources ${ARG_SOURCES}) # not every version has them all
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PRIVATE ${headers})
    target_compile_options(${target} PRIVATE -w)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME longbar_${name} UNITY_BUILD OFF)
  else()
    add_library(${target} INTERFACE)
  endif()
  target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${headers}>)
  add_library(${ARG_TARGET} ALIAS ${target})

  if(ARG_INSTALL) # the public headers include it
    set(folder ${CMAKE_INSTALL_INCLUDEDIR}/longbar/third_party)
    install(DIRECTORY ${headers}/${ARG_INSTALL} DESTINATION ${folder} COMPONENT library)
    target_include_directories(${target} SYSTEM INTERFACE $<INSTALL_INTERFACE:${folder}>)
  endif()
  set(fetched_targets ${fetched_targets} ${target} PARENT_SCOPE)
  set(CMAKE_INCLUDE_PATH ${CMAKE_INCLUDE_PATH} ${headers} PARENT_SCOPE) # for find_path
endfunction()

find_package(Threads REQUIRED)

on_system(find_package fmt 9 QUIET)
if(NOT fmt_FOUND)
  longbar_fetch(fmt TARGET fmt::fmt HEADERS include INSTALL fmt SOURCES src/format.cc
    GITHUB fmtlib/fmt/archive/10.1.1.tar.gz
    SHA256 78b8c0a72b1c35e4443a7e308df52498252d1cefc2b08c9a97bc9ee6cfe61f8b)
endif()

on_system(find_package tl-expected QUIET)
if(NOT tl-expected_FOUND)
  longbar_fetch(expected TARGET tl::expected HEADERS include INSTALL tl
    GITHUB TartanLlama/expected/archive/v1.1.0.tar.gz
    SHA256 1db357f46dd2b24447156aaf970c4c40a793ef12a8a9c2ad9e096d9801368df6)
endif()

on_system(find_package hwy 1.0 QUIET)
if(NOT hwy_FOUND)
  longbar_fetch(hwy TARGET hwy::hwy HEADERS .
    SOURCES hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc
    GITHUB google/highway/archive/refs/tags/1.2.0.tar.gz
    SHA256 7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343)
endif()

on_system(find_package nlohmann_json 3.11 QUIET)
if(NOT nlohmann_json_FOUND)
  longbar_fetch(json TARGET nlohmann_json::nlohmann_json HEADERS include
    GITHUB nlohmann/json/archive/v3.11.3.tar.gz
    SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
endif()

set(zlib_source GITHUB madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
  SHA256 9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
on_system(find_package ZLIB QUIET)
if(NOT ZLIB_FOUND)
  enable_language(C)
  longbar_fetch(zlib TARGET ZLIB::ZLIB HEADERS .
    SOURCES adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c ${zlib_source})
endif()

# By file, because each version's CMake package names its target differently.
on_system(find_path utf8_HEADERS utf8/unchecked.h PATH_SUFFIXES utf8cpp)
if(NOT utf8_HEADERS)
  longbar_fetch(utfcpp TARGET utf8cpp::utf8cpp HEADERS source
    GITHUB nemtrif/utfcpp/archive/v4.0.5.tar.gz
    SHA256 ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf)
  find_path(utf8_HEADERS utf8/unchecked.h REQUIRED)
endif()

# Debian has no CMake package for these three, so they too are found by file. NAME_LINKS is what to link to.
on_system(find_path uv_HEADERS uv.h)
on_system(find_library uv_LIBRARY uv)
set(uv_LINKS ${uv_LIBRARY})
if(NOT uv_HEADERS OR NOT uv_LIBRARY)
  enable_language(C)
  set(LIBUV_BUILD_SHARED OFF CACHE BOOL "")
  longbar_fetch(libuv TARGET libuv::static HEADERS include BUILT uv_a
    GITHUB libuv/libuv/archive/refs/tags/v1.51.0.tar.gz
    SHA256 27e55cf7083913bfb6826ca78cde9de7647cded648d35f24163f2d31bb9f51cd)
  set(uv_HEADERS "")
  set(uv_LINKS uv_a)
endif()

if(NOT LONGBAR_LIBRARIES_ONLY)
  on_system(find_path asio_HEADERS asio/io_context.hpp)
  if(NOT asio_HEADERS)
    longbar_fetch(asio TARGET asio::asio HEADERS asio/include
      GITHUB chriskohlhoff/asio/archive/refs/tags/asio-1-30-2.tar.gz
      SHA256 755bd7f85a4b269c67ae0ea254907c078d408cce8e1a352ad2ed664d233780e8)
    set(asio_HEADERS "")
    set(asio_LINKS asio::asio $<$<PLATFORM_ID:Windows>:ws2_32>)
  endif()

  on_system(find_path minizip_HEADERS minizip/zip.h)
  on_system(find_library minizip_LIBRARY minizip)
  set(minizip_LINKS ${minizip_LIBRARY})
  if(NOT minizip_HEADERS OR NOT minizip_LIBRARY)
    enable_language(C)
    longbar_fetch(minizip TARGET minizip::minizip HEADERS contrib
      SOURCES contrib/minizip/ioapi.c contrib/minizip/zip.c ${zlib_source})
    target_link_libraries(fetched_minizip PUBLIC ZLIB::ZLIB)
    target_compile_definitions(fetched_minizip PRIVATE NOCRYPT)
    set(minizip_HEADERS "")
    set(minizip_LINKS minizip::minizip)
  endif()

  on_system(find_package CLI11 2 QUIET)
  if(NOT CLI11_FOUND)
    longbar_fetch(cli11 TARGET CLI11::CLI11 HEADERS include
      GITHUB CLIUtils/CLI11/archive/v2.3.2.tar.gz
      SHA256 aac0ab42108131ac5d3344a9db0fdf25c4db652296641955720a4fbe52334e22)
  endif()
endif()

if(LONGBAR_PAGE AND LONGBAR_SOURCES)
  longbar_fetch(httplib TARGET httplib::httplib HEADERS .)
  target_link_libraries(fetched_httplib INTERFACE $<$<PLATFORM_ID:Windows>:ws2_32>)
elseif(LONGBAR_PAGE)
  find_package(httplib CONFIG QUIET)
  if(NOT httplib_FOUND) # Debian has no CMake package of it, and conda-forge no file for pkg-config
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
    add_library(httplib::httplib ALIAS PkgConfig::HTTPLIB)
  endif()
endif()
