target_sources(longbar_train PRIVATE
  cnn/curve.cpp cnn/dataset_files.cpp cnn/job.cpp cnn/npz_writer.cpp cnn/training_sample.cpp)
target_link_libraries(longbar_train PRIVATE ${minizip_LINKS})
include_in_one_file(cnn/npz_writer.cpp ${minizip_HEADERS})
if(NOT LONGBAR_CNN_TRAINING)
  target_sources(longbar_train PRIVATE cnn/without_onednn.cpp)
  return()
endif()

# By file, because oneDNN's own CMake package asks for OpenCL's headers, which the CPU does not need.
find_library(DNNL_LIBRARY dnnl REQUIRED)
find_path(DNNL_INCLUDE_DIR oneapi/dnnl/dnnl.hpp REQUIRED)
find_library(ONNX_PROTO_LIBRARY onnx_proto REQUIRED)
find_package(OpenMP REQUIRED)
pkg_check_modules(PROTOBUF REQUIRED IMPORTED_TARGET protobuf)

target_sources(longbar_train PRIVATE
  cnn/backprop.cpp cnn/batch_source.cpp cnn/onnx_export.cpp cnn/optimizer.cpp cnn/primitives.cpp cnn/trainer.cpp)
target_include_directories(longbar_train SYSTEM PRIVATE ${DNNL_INCLUDE_DIR})
target_link_libraries(longbar_train PRIVATE ${DNNL_LIBRARY} ${ONNX_PROTO_LIBRARY} OpenMP::OpenMP_CXX PkgConfig::PROTOBUF)
set_source_files_properties(cnn/onnx_export.cpp PROPERTIES COMPILE_DEFINITIONS "ONNX_ML=1;ONNX_NAMESPACE=onnx")
# Without these, a square root or a comparison keeps a loop from being vectorised.
set_source_files_properties(cnn/backprop.cpp cnn/optimizer.cpp PROPERTIES
  COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
