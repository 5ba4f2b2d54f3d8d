// The CNN's speeds on one core, in CPU time: training, and one forward pass beside oneDNN's own.

#include <benchmark/benchmark.h>

#include <oneapi/dnnl/dnnl.hpp>

#include "host/shipped_players.hpp"
#include "net/cnn_forward.hpp"
#include "train/cnn/backprop.hpp"
#include "train/cnn/optimizer.hpp"

namespace longbar {
namespace {

constexpr int kBatch = 64;

CnnModel model_of(const char* layers) { return random_cnn(*parse_architecture(layers, CnnInput::Article), Random(1)); }

std::vector<TrainingSample> real_samples() {
    Executor executor;
    return teach({**load_player("dt10")}, {}, CnnInput::Article, 1, Random(1), executor);
}

void training(benchmark::State& state, const char* layers, bool bf16) {
    if (bf16 && !cpu_has_bf16()) return state.SkipWithError("this CPU has no bf16");
    CnnModel model = model_of(layers);
    CnnBackprop backprop(model, kBatch, bf16);
    CnnOptimizer optimizer(model.parameters.size());
    const std::vector<TrainingSample> examples = real_samples();
    std::int64_t step = 0;
    while (state.KeepRunning()) {
        backprop.forward(std::span(examples).subspan(step * kBatch % kSamplesPerTable, kBatch));
        optimizer.update(model, backprop.backward(), ++step, 0.0005F, false);
    }
    state.SetItemsProcessed(step * kBatch);
}

void forward(benchmark::State& state, const char* layers) {
    const CnnForward network(model_of(layers));
    const std::vector<TrainingSample> examples = real_samples();
    for (std::size_t pass = 0; state.KeepRunning(); ++pass) {
        benchmark::DoNotOptimize(network.logits(examples[pass % examples.size()].picture));
    }
}

#if DNNL_VERSION_MAJOR == 2
// oneDNN at its best: every layer has the layouts that it asks for, and no time goes in converting between them.
void forward_by_onednn(benchmark::State& state, const char* layers) {
    using dnnl::memory;
    constexpr auto kInference = dnnl::prop_kind::forward_inference;
    const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
    const auto any = [](const memory::dims& sizes) {
        return memory::desc(sizes, memory::data_type::f32, memory::format_tag::any);
    };
    const auto image = [&](int count, Extent each) { return any({count, each.channels, each.rows, each.columns}); };
    dnnl::post_ops after;
    after.append_eltwise(1, dnnl::algorithm::eltwise_relu, 0, 0);
    dnnl::primitive_attr relu;
    relu.set_post_ops(after);

    std::vector<std::pair<dnnl::primitive, std::unordered_map<int, memory>>> steps;
    const auto add = [&](const dnnl::primitive_desc& described) {
        auto& arguments = steps.emplace_back(described, std::unordered_map<int, memory>{}).second;
        for (const int role : {DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_BIAS, DNNL_ARG_DST}) {
            const memory::desc layout = described.query_md(dnnl::query::exec_arg_md, role);
            if (layout.is_zero()) continue;
            const memory& buffer = arguments[role] = memory(layout, engine);
            std::fill_n(static_cast<float*>(buffer.get_data_handle()), layout.get_size() / sizeof(float), 0.01F);
        }
    };
    const Architecture net = model_of(layers).net;
    for (const Layer& layer : net.layers) {
        const memory::dims pad{layer.pad_rows, layer.pad_columns};
        if (layer.kind == LayerKind::Conv) {
            add(dnnl::convolution_forward::primitive_desc({kInference,
                                                           dnnl::algorithm::convolution_auto,
                                                           image(1, layer.in),
                                                           image(layer.filters, layer.window),
                                                           any({layer.filters}),
                                                           image(1, layer.out),
                                                           {1, 1},
                                                           pad,
                                                           pad},
                                                          relu, engine));
        } else if (layer.kind == LayerKind::Pool) {
            add(dnnl::pooling_forward::primitive_desc({kInference,
                                                       dnnl::algorithm::pooling_max,
                                                       steps.back().second[DNNL_ARG_DST].get_desc(),
                                                       image(1, layer.out),
                                                       {2, 2},
                                                       {2, 2},
                                                       pad,
                                                       pad},
                                                      engine));
        } else {
            add(dnnl::inner_product_forward::primitive_desc(
                {kInference, any({1, layer.in.size()}), any({layer.filters, layer.in.size()}), any({layer.filters}),
                 any({1, layer.filters})},
                relu, engine));
        }
    }
    dnnl::stream stream(engine);
    while (state.KeepRunning()) {
        for (const auto& [primitive, arguments] : steps) primitive.execute(stream, arguments);
        stream.wait();
    }
}
BENCHMARK_CAPTURE(forward_by_onednn, reference, "reference")->Unit(benchmark::kMicrosecond);
#endif

BENCHMARK_CAPTURE(forward, reference, "reference")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(forward, columns, "columns")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(training, reference_fp32, "reference", false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(training, reference_bf16, "reference", true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(training, columns_fp32, "columns", false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(training, columns_bf16, "columns", true)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace longbar

int main(int argc, char** argv) {
    longbar::use_training_threads(1);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
