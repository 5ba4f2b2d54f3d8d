longbar_library(net PORTABLE
  SOURCES perceptron.cpp tensor_file.cpp value_net.cpp
    cnn_encoding.cpp cnn_forward.cpp cnn_layers.cpp cnn_model.cpp
  LINKS longbar_core hwy::hwy nlohmann_json::nlohmann_json)
