longbar_library(train
  SOURCES value_job.cpp value_learner.cpp value_self_play.cpp value_trainer.cpp
  LINKS longbar_arena longbar_host)

option(LONGBAR_CNN_TRAINING "Train CNNs through oneDNN, and export them through ONNX's library" ON)

if(LONGBAR_CNN_TRAINING)
  # By file, because oneDNN's own CMake package asks for OpenCL's headers, which the CPU does not need.
  find_library(DNNL_LIBRARY dnnl REQUIRED)
  find_path(DNNL_INCLUDE_DIR oneapi/dnnl/dnnl.hpp REQUIRED)
  find_library(ONNX_PROTO_LIBRARY onnx_proto REQUIRED)
  find_package(OpenMP REQUIRED)
  pkg_check_modules(PROTOBUF REQUIRED IMPORTED_TARGET protobuf)
  set(trainer_sources
    cnn_backprop.cpp cnn_course.cpp cnn_optimizer.cpp cnn_primitives.cpp cnn_trainer.cpp onnx_export.cpp)
else()
  set(trainer_sources without_onednn.cpp)
endif()

longbar_library(cnn_train
  SOURCES cnn_curve.cpp cnn_job.cpp cnn_lessons.cpp dataset.cpp dataset_files.cpp npz_writer.cpp sample_sheet.cpp
    ${trainer_sources}
  LINKS longbar_arena longbar_host longbar_screen longbar_video)

if(LONGBAR_CNN_TRAINING)
  target_include_directories(longbar_cnn_train SYSTEM PRIVATE ${DNNL_INCLUDE_DIR})
  target_link_libraries(longbar_cnn_train PRIVATE
    ${DNNL_LIBRARY} ${ONNX_PROTO_LIBRARY} OpenMP::OpenMP_CXX PkgConfig::PROTOBUF)
  set_source_files_properties(onnx_export.cpp PROPERTIES COMPILE_DEFINITIONS "ONNX_ML=1;ONNX_NAMESPACE=onnx")
  # Without these, a square root or a comparison keeps a loop from being vectorised.
  set_source_files_properties(cnn_backprop.cpp cnn_optimizer.cpp PROPERTIES
    COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
endif()
