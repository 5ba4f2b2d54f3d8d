set(system posix)
if(WIN32)
  set(system windows)
endif()
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp ${system}/*.cpp)
longbar_library(host
  SOURCES ${sources}
  LINKS longbar_import longbar_players longbar_runs Threads::Threads ZLIB::ZLIB)
target_link_libraries(longbar_host PRIVATE ${uv_LINKS})
target_include_directories(longbar_host SYSTEM PRIVATE ${uv_HEADERS})
set_source_files_properties(posix/libretro_cores.cpp PROPERTIES
  COMPILE_DEFINITIONS LONGBAR_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")

file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.json ${PROJECT_SOURCE_DIR}/models/*.safetensors)
longbar_embed(longbar_host shipped_models ${models})

if(LONGBAR_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  target_link_libraries(longbar_host PRIVATE $<LINK_ONLY:MPI::MPI_CXX>)
  set_source_files_properties(mpi_cluster.cpp PROPERTIES
    COMPILE_DEFINITIONS "LONGBAR_MPI;${MPI_CXX_COMPILE_DEFINITIONS}")
  include_in_one_file(mpi_cluster.cpp ${MPI_CXX_INCLUDE_DIRS})
endif()
