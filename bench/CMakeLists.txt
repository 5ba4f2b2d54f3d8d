foreach(name ratings forecasts corrections cnn_teacher)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(${name} PRIVATE Longbar)
endforeach()

file(GLOB coach_sources CONFIGURE_DEPENDS coach/*.cpp)
add_executable(coach EXCLUDE_FROM_ALL ${coach_sources})
target_link_libraries(coach PRIVATE longbar_api longbar_host)

add_executable(practice EXCLUDE_FROM_ALL practice.cpp)
target_link_libraries(practice PRIVATE longbar_api longbar_host)

if(LONGBAR_TESTS AND LONGBAR_CNN_TRAINING)
  find_package(benchmark REQUIRED)
  add_executable(cnn_bench EXCLUDE_FROM_ALL cnn_bench.cpp)
  target_link_libraries(cnn_bench PRIVATE longbar_train benchmark::benchmark ${DNNL_LIBRARY})
endif()

add_subdirectory(vision)
