add_library(longbar_web STATIC)
target_include_directories(longbar_web PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(longbar_web PUBLIC longbar_core)

if(NOT LONGBAR_PAGE)
  longbar_embed(longbar_web page_files)
  return()
endif()

if(LONGBAR_PAGE_FROM)
  file(STRINGS ${LONGBAR_PAGE_FROM}/apps/web/page_files.list built_files)
  longbar_embed(longbar_web page_files ${built_files})
  return()
endif()

find_program(NODE node REQUIRED)
find_program(NPM npm REQUIRED)

# The packages that the page is made of go into the build folder, without those of its tests and linters.
set(npm ${CMAKE_CURRENT_BINARY_DIR}/npm)
set(manifests ${CMAKE_CURRENT_SOURCE_DIR}/package.json ${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json)
file(MAKE_DIRECTORY ${npm})
add_custom_command(OUTPUT ${npm}/installed
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
  COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch installed
  WORKING_DIRECTORY ${npm}
  DEPENDS ${manifests}
  COMMENT "Installing the page's npm packages"
  VERBATIM)

set(site ${CMAKE_CURRENT_BINARY_DIR}/site)
set(bundles main.js worker.js video_worker.js report.js main.css report.css licences.txt single.html)
list(TRANSFORM bundles PREPEND ${site}/)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* style/* static/*)
add_custom_command(OUTPUT ${bundles}
  COMMAND node_modules/.bin/esbuild ${CMAKE_CURRENT_SOURCE_DIR}/bundle.ts --outfile=bundle.mjs --log-level=warning
  COMMAND ${NODE} bundle.mjs ${CMAKE_CURRENT_SOURCE_DIR} ${site}
  WORKING_DIRECTORY ${npm}
  DEPENDS bundle.ts ${sources} ${npm}/installed
  COMMENT "Bundling the page"
  VERBATIM)

include(engine/engine.cmake)

set(examples ${site}/example_game.json ${site}/example_match.json)
set(champion ${PROJECT_SOURCE_DIR}/models/champion.safetensors)
add_custom_command(OUTPUT ${examples}
  COMMAND node_modules/.bin/esbuild ${CMAKE_CURRENT_SOURCE_DIR}/example.ts --bundle --platform=node --format=esm
    --outfile=example.mjs --log-level=warning
  COMMAND ${NODE} example.mjs ${champion} ${site}
  WORKING_DIRECTORY ${npm}
  DEPENDS example.ts ${champion} ${site}/engine.wasm ${npm}/installed
  COMMENT "Playing and reviewing the page's examples"
  VERBATIM)

longbar_embed(longbar_web page_files ${bundles} ${examples} ${site}/engine.wasm
  ${CMAKE_CURRENT_SOURCE_DIR}/static/index.html ${CMAKE_CURRENT_SOURCE_DIR}/static/icon.svg)
