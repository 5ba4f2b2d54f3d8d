# longbar_embed(TARGET FUNCTION FILE...) compiles files into TARGET, so that the program needs nothing beside it.
# It defines `std::span<const EmbeddedFile> longbar::FUNCTION()`; see src/host/embedded.hpp.
function(longbar_embed target function)
  if(APPLE)
    set(section ".const")
  elseif(WIN32)
    set(section ".section .rdata,\"dr\"")
  else()
    set(section ".section .rodata")
  endif()
  list(JOIN ARGN "\n" lines)
  file(CONFIGURE OUTPUT ${function}.list CONTENT "${lines}") # for LONGBAR_PAGE_FROM

  set(blobs "")
  set(entries "")
  set(count 0)
  foreach(path IN LISTS ARGN)
    get_filename_component(name "${path}" NAME)
    set(symbol "longbar_${function}_${count}")
    string(APPEND blobs "asm(R\"(${section}\n.balign 64\n.globl ${symbol}, ${symbol}_end\n"
                        "${symbol}: .incbin \"${path}\"\n${symbol}_end:\n"
                        ".text)\");\nextern const char ${symbol}[] asm(\"${symbol}\"), ${symbol}_end[] asm(\"${symbol}_end\");\n")
    string(APPEND entries "{\"${name}\", {${symbol}, ${symbol}_end}},\n")
    math(EXPR count "${count} + 1")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT "#include <array>
#include \"host/embedded.hpp\"
@blobs@
namespace longbar {
std::span<const EmbeddedFile> @function@() {
static const std::array<EmbeddedFile, @count@> files{{@entries@}};
return files;
}
}
")
  # ccache does not look inside .incbin, and would give back old files. No version of it caches with -save-temps.
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${ARGN}"
    COMPILE_OPTIONS -save-temps=obj SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${source}")
endfunction()
