# 64-bit Windows, by Debian's MinGW-w64. Tests run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/../../scripts/wine)

# Static, so that no DLL is needed but Windows's own. GNU's tools would take minutes over our many sections.
find_program(CMAKE_AR NAMES llvm-ar-19 llvm-ar REQUIRED)
find_program(CMAKE_RANLIB NAMES llvm-ranlib-19 llvm-ranlib REQUIRED)
find_path(LLD_FOLDER ld.lld PATHS /usr/lib/llvm-19/bin /usr/bin NO_DEFAULT_PATH REQUIRED)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -fno-use-linker-plugin -B${LLD_FOLDER}")
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -specs=${CMAKE_CURRENT_LIST_DIR}/lld.specs") # this GCC ignores -fuse-ld
set(CMAKE_MODULE_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
