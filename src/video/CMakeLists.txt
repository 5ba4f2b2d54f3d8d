# These alone include FFmpeg's headers.
set(codec_sources decoder.cpp demuxer.cpp encoder.cpp)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
if(LONGBAR_VIDEO)
  list(REMOVE_ITEM sources without_ffmpeg.cpp)
else()
  list(REMOVE_ITEM sources ${codec_sources})
endif()
longbar_library(video SOURCES ${sources} LINKS longbar_host longbar_media)

if(LONGBAR_VIDEO)
  pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET GLOBAL libavformat libavcodec libavutil libswscale)
  target_link_libraries(longbar_video PRIVATE PkgConfig::FFMPEG)
endif()
