# Fused multiply-add is off because it rounds differently, and one seed must give one result on every CPU.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized) # g++ 12 misreads std::string and std::optional
endif()
if(LONGBAR_WERROR)
  add_compile_options(-Werror)
endif()

# Glue fills in requests and prints results. It does no heavy work, and optimising it would double its build.
function(longbar_glue target)
  target_compile_options(${target} PRIVATE -O0)
  target_precompile_headers(${target} REUSE_FROM glue_headers)
endfunction()

# A file with code for several instruction sets includes itself, so a unity build must leave it alone.
function(keep_kernels_apart)
  file(GLOB_RECURSE sources *.cpp)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes_itself REGEX "^#include .hwy/foreach_target")
    if(includes_itself)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()

# Gives one file a library's headers. The compiler's own folders are left out: naming them breaks #include_next.
function(include_in_one_file source)
  set(folders ${ARGN})
  list(REMOVE_ITEM folders ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} "")
  set_source_files_properties(${source} PROPERTIES INCLUDE_DIRECTORIES "${folders}")
endfunction()

# longbar_library(NAME [PORTABLE] [GLUE] SOURCES ... LINKS ...) makes the target longbar_NAME from one folder of src/.
# PORTABLE code uses no exceptions, threads or files, so that it can also run in a browser.
function(longbar_library name)
  cmake_parse_arguments(ARG "PORTABLE;GLUE" "" "SOURCES;LINKS" ${ARGN})
  add_library(longbar_${name} STATIC ${ARG_SOURCES})
  keep_kernels_apart()
  target_include_directories(longbar_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(longbar_${name} PUBLIC ${ARG_LINKS})
  if(ARG_GLUE)
    longbar_glue(longbar_${name})
  elseif(ARG_PORTABLE)
    target_compile_options(longbar_${name} PRIVATE -fno-exceptions)
    target_precompile_headers(longbar_${name} REUSE_FROM portable_headers)
  else()
    target_precompile_headers(longbar_${name} REUSE_FROM host_headers)
  endif()
endfunction()
