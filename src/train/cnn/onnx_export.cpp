#include "train/cnn/onnx_export.hpp"

#include <onnx/onnx_pb.h>

namespace longbar {

namespace {

using Numbers = std::vector<std::int64_t>;

// Builds a graph node by node. Each node's output is named after its layer and its operator.
class GraphWriter {
public:
    explicit GraphWriter(onnx::GraphProto& graph) : graph_(graph) {}

    void constant(const std::string& name, const Tensor& tensor) {
        onnx::TensorProto& stored = *graph_.add_initializer();
        stored.set_name(name);
        stored.set_data_type(tensor.dtype == "F32" ? onnx::TensorProto::FLOAT : onnx::TensorProto::INT64);
        for (const std::int64_t size : tensor.shape) stored.add_dims(size);
        stored.set_raw_data(tensor.bytes);
    }

    std::string layer(const Layer& layer, std::string in) {
        layer_ = layer.name;
        std::string out = linear_part(layer, std::move(in));
        return layer.relu ? node("Relu", {out}) : out;
    }

    void finish(const std::string& in) {
        node("Flatten", {in}, "logits");
        node("Softmax", {"logits"}, "probabilities");
    }

private:
    std::string node(const std::string& type, const std::vector<std::string>& inputs, const std::string& output = "") {
        last_ = graph_.add_node();
        last_->set_op_type(type);
        last_->set_name(fmt::format("{}.{}.{}", layer_, type, graph_.node_size()));
        for (const std::string& input : inputs) last_->add_input(input);
        last_->add_output(output.empty() ? last_->name() : output);
        return last_->output(0);
    }

    onnx::AttributeProto& attribute(const std::string& name, onnx::AttributeProto::AttributeType type) {
        onnx::AttributeProto& added = *last_->add_attribute();
        added.set_name(name);
        added.set_type(type);
        return added;
    }

    void set(const std::string& name, std::int64_t value) { attribute(name, onnx::AttributeProto::INT).set_i(value); }

    void set_list(const std::string& name, const Numbers& values) {
        attribute(name, onnx::AttributeProto::INTS).mutable_ints()->Add(values.begin(), values.end());
    }

    // The result is a picture of one pixel, so that any layer can follow.
    std::string dense(const Layer& layer, const std::string& in) {
        const std::string product = node("Gemm", {node("Flatten", {in}), layer_ + ".weight", layer_ + ".bias"});
        set("transB", 1);
        TensorFile shape;
        shape.put<std::int64_t>("", {4}, Numbers{-1, layer.filters, 1, 1});
        constant(layer_ + ".shape", shape.tensors[""]);
        return node("Reshape", {product, layer_ + ".shape"});
    }

    std::string context(const Layer& layer, const std::string& in) {
        const std::string gain = node("Split", {dense(layer, in)});
        const std::string shift = layer_ + ".shift";
        last_->add_output(shift);
        set("axis", 1);
        return node("Sum", {node("Mul", {in, gain}), in, shift, layer_ + ".place"});
    }

    std::string linear_part(const Layer& layer, std::string in) {
        if (layer.kind == LayerKind::Dense) return dense(layer, in);
        if (layer.kind == LayerKind::Context) return context(layer, in);
        if (layer.kind == LayerKind::Pool) {
            in = node("MaxPool", {in});
            set_list("kernel_shape", {2, 2});
            set_list("strides", {2, 2});
        } else {
            in = node("Conv", {in, layer_ + ".weight", layer_ + ".bias"});
            set_list("kernel_shape", {layer.window.rows, layer.window.columns});
            set_list("pads", {layer.pad_rows, layer.pad_columns, layer.pad_rows, layer.pad_columns});
        }
        return in;
    }

    onnx::GraphProto& graph_;
    onnx::NodeProto* last_ = nullptr;
    std::string layer_;
};

void declare(onnx::ValueInfoProto& value, const std::string& name, const Numbers& sizes_of_one) {
    value.set_name(name);
    onnx::TypeProto::Tensor& type = *value.mutable_type()->mutable_tensor_type();
    type.set_elem_type(onnx::TensorProto::FLOAT);
    type.mutable_shape()->add_dim()->set_dim_param("N");
    for (const std::int64_t size : sizes_of_one) type.mutable_shape()->add_dim()->set_dim_value(size);
}

}  // namespace

Result<std::string> format_onnx(const CnnModel& model) {
    onnx::ModelProto file;
    file.set_ir_version(8);
    file.add_opset_import()->set_version(13);
    file.set_producer_name("Longbar");
    file.set_doc_string(model.history);
    onnx::GraphProto& graph = *file.mutable_graph();
    graph.set_name(model.net.text);
    declare(*graph.add_input(), "picture", {plane_count(model.net.input), kPictureSide, kPictureSide});
    declare(*graph.add_output(), "logits", {kActions});
    declare(*graph.add_output(), "probabilities", {kActions});

    GraphWriter writer(graph);
    for (const auto& [name, tensor] : to_tensor_file(model).tensors) writer.constant(name, tensor);
    std::string values = "picture";
    for (const Layer& layer : model.net.layers) values = writer.layer(layer, values);
    writer.finish(values);
    return file.SerializeAsString();
}

}  // namespace longbar
