# What a system or a processor needs of the whole build, fetched libraries included.
if(MSVC)
  message(FATAL_ERROR "Longbar is not built with Microsoft's compiler. docs/install.md has the ways onto Windows.")
endif()

if(WIN32)
  enable_language(RC)
  add_compile_definitions(NOMINMAX NOGDI WIN32_LEAN_AND_MEAN _FILE_OFFSET_BITS=64)
  # GCC does not align wide vectors on the Windows stack (its bug 54412), so no instruction may count on that.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move,-mbig-obj>)
  string(APPEND CMAKE_EXE_LINKER_FLAGS " -Wl,--stack,8388608") # as on Linux
endif()

# Every such processor has NEON, and the kernels cannot use vectors of unknown size.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  add_compile_definitions(HWY_COMPILE_ONLY_STATIC)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
endif()

# On Windows a program must ask for UTF-8, and for *.ngf in its arguments to be expanded.
function(longbar_program target)
  if(WIN32)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/host/windows/program.rc)
    target_link_options(${target} PRIVATE -l:CRT_glob.o $<$<CONFIG:Release>:-s>)
  endif()
endfunction()
