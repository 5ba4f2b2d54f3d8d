# The PORTABLE folders of src/ and this one, compiled a second time, to WebAssembly.
find_program(WASM_CXX NAMES clang++-19 clang++ REQUIRED)

file(GLOB engine_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/libraries.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Never built for this machine: it tells clang-tidy and editors how to read these files.
add_library(longbar_engine OBJECT EXCLUDE_FROM_ALL ${engine_sources})
target_link_libraries(longbar_engine PRIVATE longbar_api longbar_media)
target_compile_options(longbar_engine PRIVATE -Wno-attributes)

# The compiler gets links to the header-only libraries: the rest of /usr/include is for the wrong machine.
set(objects_folder ${CMAKE_CURRENT_BINARY_DIR}/wasm)
file(MAKE_DIRECTORY ${objects_folder}/include ${site})
foreach(header fmt/format.h hwy/highway.h nlohmann/json.hpp tl/expected.hpp utf8/unchecked.h)
  get_filename_component(folder ${header} DIRECTORY)
  find_path(${folder}_HEADERS ${header} REQUIRED)
  file(CREATE_LINK ${${folder}_HEADERS}/${folder} ${objects_folder}/include/${folder} SYMBOLIC)
endforeach()

set(wasm_compiler ${WASM_CXX} --target=wasm32-wasi -msimd128 -mbulk-memory -mnontrapping-fptoint -fno-exceptions)
set(wasm_flags -std=c++20 -w -DNDEBUG -ffp-contract=off -DHWY_COMPILE_ONLY_STATIC
  -I${PROJECT_SOURCE_DIR}/src -isystem ${objects_folder}/include)

# Reading the libraries' headers is most of the work, so it is done once for each level of optimisation.
foreach(level O2 Oz)
  set(precompiled ${objects_folder}/libraries_${level}.pch)
  add_custom_command(OUTPUT ${precompiled}
    COMMAND ${wasm_compiler} ${wasm_flags} -${level} -fpch-instantiate-templates -MD -MF ${precompiled}.d
      -x c++-header ${CMAKE_CURRENT_LIST_DIR}/libraries.hpp -o ${precompiled}
    DEPFILE ${precompiled}.d
    COMMENT "Precompiling headers for WebAssembly"
    VERBATIM)
endforeach()

set(objects "")
function(compile_to_wasm source)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
  string(MAKE_C_IDENTIFIER ${name} stem)
  set(object ${objects_folder}/${stem}.o)
  set(level O2)
  if(name MATCHES "^src/(api|review|practice|evolve|records|runs)/|tensor_file|^apps/.*calls|longbar_(api|engine|review|practice|evolve|records|runs|net)") # glue and JSON; the page must load quickly
    set(level Oz)
  endif()
  set(precompiled ${objects_folder}/libraries_${level}.pch)
  add_custom_command(OUTPUT ${object}
    COMMAND ${wasm_compiler} ${wasm_flags} -${level} -include-pch ${precompiled}
      -MD -MF ${object}.d -c ${source} -o ${object}
    DEPENDS ${source} ${precompiled}
    DEPFILE ${object}.d
    COMMENT "Compiling ${name} to WebAssembly"
    VERBATIM)
  set(objects ${objects} ${object} PARENT_SCOPE)
endfunction()

# All that the engine links to, but for what the page never calls. A unity build takes each library as one file.
string(CONCAT unused "^(dataset/.*|nes/trace|arena/(lifespan/.*|move_match)"
  "|api/(arena|evaluate|lifespan|match|recorded_series|run_identity))\\.cpp$")
set(libraries longbar_engine)
set(visited "")
while(libraries)
  list(POP_FRONT libraries library)
  if(NOT library MATCHES "^longbar_" OR library IN_LIST visited)
    continue()
  endif()
  list(APPEND visited ${library})
  get_target_property(links ${library} LINK_LIBRARIES)
  list(APPEND libraries ${links})
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(files ${library} SOURCES)
  list(FILTER files INCLUDE REGEX "\\.cpp$")
  set(includes "")
  foreach(file IN LISTS files)
    get_filename_component(source ${file} ABSOLUTE BASE_DIR ${folder})
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/src ${source})
    get_source_file_property(apart ${source} TARGET_DIRECTORY ${library} SKIP_UNITY_BUILD_INCLUSION)
    if(name MATCHES ${unused})
      continue()
    elseif(apart OR NOT CMAKE_UNITY_BUILD)
      compile_to_wasm(${source})
    else()
      string(APPEND includes "#include \"${name}\"\n")
    endif()
  endforeach()
  if(includes)
    file(CONFIGURE OUTPUT ${objects_folder}/${library}.cpp CONTENT "${includes}")
    compile_to_wasm(${objects_folder}/${library}.cpp)
  endif()
endwhile()

add_custom_command(OUTPUT ${site}/engine.wasm
  COMMAND ${wasm_compiler} -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=1048576
    ${objects} -o ${site}/engine.wasm
  DEPENDS ${objects}
  COMMENT "Linking engine.wasm"
  VERBATIM)
