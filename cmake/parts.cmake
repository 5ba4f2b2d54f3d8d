# The optional parts. Each needs a large library; without it, a stand-in tells the user how to get the part.
# scripts/packages.sh has their packages, and scripts/parts.sh knows which commands need them.
set(built_parts "")
set(lacking_parts "")

macro(longbar_part name gives)
  if(LONGBAR_LIBRARIES_ONLY)
    option(LONGBAR_${name} "${gives}" OFF)
  else()
    option(LONGBAR_${name} "${gives}" ON)
  endif()
  if(LONGBAR_${name})
    list(APPEND built_parts ${name})
  else()
    list(APPEND lacking_parts "${gives} (LONGBAR_${name})")
  endif()
endmacro()

longbar_part(VIDEO "videos and pictures")
longbar_part(CNN_TRAINING "training and exporting CNNs")
longbar_part(PAGE "the browser page and the HTML review")
longbar_part(WINDOW "the desktop window")
longbar_part(LIBRETRO "the built-in emulator")
longbar_part(MPI "runs under mpirun")

if(LONGBAR_VIDEO OR LONGBAR_CNN_TRAINING OR LONGBAR_WINDOW)
  find_package(PkgConfig REQUIRED)
endif()
