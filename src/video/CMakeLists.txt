option(LONGBAR_VIDEO "Read and write videos and pictures, through FFmpeg's libraries" ON)

if(LONGBAR_VIDEO)
  pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswscale)
  set(codec_sources decoder.cpp demuxer.cpp encoder.cpp)
  set(codec_links PkgConfig::FFMPEG)
else()
  set(codec_sources without_ffmpeg.cpp)
endif()

longbar_library(video
  SOURCES film.cpp games_in.cpp scraper.cpp ${codec_sources}
  LINKS longbar_host longbar_vision ${codec_links})
