add_library(longbar_web STATIC)
target_include_directories(longbar_web PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(longbar_web PUBLIC longbar_core)

if(NOT LONGBAR_PAGE)
  longbar_embed(longbar_web page_files)
  return()
endif()

find_program(ESBUILD esbuild REQUIRED)
find_file(CHART_JS chart.mjs PATHS /usr/share/javascript/chart.js /usr/local/share/javascript/chart.js REQUIRED
  DOC "Chart.js 3 as an ES module")

set(site ${CMAKE_CURRENT_BINARY_DIR}/site)
set(bundles ${site}/main.js ${site}/worker.js ${site}/report.js ${site}/main.css ${site}/report.css)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* style/*)
add_custom_command(OUTPUT ${bundles}
  COMMAND ${ESBUILD} src/main.ts src/worker.ts src/coach/report.ts style/main.css style/report.css
    --bundle --loader:.html=text --minify --target=es2021 --alias:chart.js=${CHART_JS} --entry-names=[name] --outdir=${site}
    --log-level=warning
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${sources}
  COMMENT "Bundling the page"
  VERBATIM)

include(engine/engine.cmake)
longbar_embed(longbar_web page_files ${bundles} ${site}/engine.wasm
  ${CMAKE_CURRENT_SOURCE_DIR}/static/index.html ${CMAKE_CURRENT_SOURCE_DIR}/static/icon.svg)
