#include "train/cnn/primitives.hpp"

#include <oneapi/dnnl/dnnl.hpp>

// Declared here because omp.h belongs to the compiler, and clang-tidy does not find that of g++.
extern "C" void omp_set_num_threads(int threads);

namespace longbar {

namespace {

using dnnl::memory;
using Tag = memory::format_tag;
using Type = memory::data_type;

const dnnl::engine& engine() {
    static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
    return cpu;
}

// Version 3 of oneDNN dropped the separate descriptors.
template <class Primitive, class... Shapes>
auto describe_forward(const dnnl::primitive_attr& attributes, const Shapes&... shapes) {
    constexpr auto kKind = dnnl::prop_kind::forward_training;
#if DNNL_VERSION_MAJOR >= 3
    return typename Primitive::primitive_desc(engine(), kKind, shapes..., attributes);
#else
    return typename Primitive::primitive_desc(typename Primitive::desc(kKind, shapes...), attributes, engine());
#endif
}

template <class Primitive, class Forward, class... Shapes>
auto describe_backward(const Forward& forward, const Shapes&... shapes) {
#if DNNL_VERSION_MAJOR >= 3
    return typename Primitive::primitive_desc(engine(), shapes..., forward);
#else
    return typename Primitive::primitive_desc(typename Primitive::desc(shapes...), engine(), forward);
#endif
}

dnnl::primitive_attr attributes_of(bool relu) {
    dnnl::post_ops after;
#if DNNL_VERSION_MAJOR >= 3
    if (relu) after.append_eltwise(dnnl::algorithm::eltwise_relu, 0, 0);
#else
    if (relu) after.append_eltwise(1, dnnl::algorithm::eltwise_relu, 0, 0);
#endif
    dnnl::primitive_attr attributes;
    attributes.set_post_ops(after);
    return attributes;
}

// A buffer's shape as we keep it, and as a primitive is asked to read and to write it.
struct Layout {
    Layout(const memory::dims& sizes, Tag order, bool bf16, bool any_order = false)
        : plain(sizes, Type::f32, order),
          read(sizes, bf16 ? Type::bf16 : Type::f32, any_order ? Tag::any : order),
          written(sizes, Type::f32, any_order ? Tag::any : order) {}

    memory::desc plain;
    memory::desc read;
    memory::desc written;
};

struct Operand {
    int role;
    const Layout& layout;
    float* values;
};

void add_step(Steps& steps, const dnnl::primitive& primitive, const std::unordered_map<int, memory>& arguments) {
    steps.emplace_back([=, stream = dnnl::stream(engine())]() mutable {
        primitive.execute(stream, arguments);
        stream.wait();
    });
}

void add_copy(Steps& steps, const memory& from, const memory& to) {
    if (from != to) add_step(steps, dnnl::reorder(from, to), {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}});
}

void add_primitive(Steps& steps, const dnnl::primitive_desc& described, std::initializer_list<Operand> inputs,
                   std::initializer_list<Operand> outputs) {
    std::unordered_map<int, memory> arguments;
    const auto bind = [&](const Operand& operand) {
        const memory ours(operand.layout.plain, engine(), operand.values);
        const memory::desc wanted = described.query_md(dnnl::query::exec_arg_md, operand.role);
        arguments[operand.role] = wanted == operand.layout.plain ? ours : memory(wanted, engine());
        return ours;
    };
    for (const Operand& input : inputs) {
        const memory ours = bind(input);
        add_copy(steps, ours, arguments[input.role]);
    }
    Steps after;
    for (const Operand& output : outputs) {
        const memory ours = bind(output);
        add_copy(after, arguments[output.role], ours);
    }
    add_step(steps, dnnl::primitive(described), arguments);
    steps.insert(steps.end(), after.begin(), after.end());
}

struct Layouts {
    Layout source;
    Layout weight;
    Layout bias;
    Layout result;
};

// `describe_*` take the shapes in oneDNN's order, and add what a convolution needs besides.
void add_passes(const ProductPlan& plan, const Layouts& layouts, Steps& forward, Steps& backward, auto describe,
                auto describe_weights, auto describe_data) {
    const auto& [source, weight, bias, result] = layouts;
    const auto described = describe(source.read, weight.read, bias.plain, result.written);
    const Operand in{DNNL_ARG_SRC, source, plan.source.values};
    const Operand weights{DNNL_ARG_WEIGHTS, weight, plan.weight.values};
    const Operand out_gradients{DNNL_ARG_DIFF_DST, result, plan.result.gradients};
    add_primitive(forward, described, {in, weights, {DNNL_ARG_BIAS, bias, plan.bias.values}},
                  {{DNNL_ARG_DST, result, plan.result.values}});
    add_primitive(
        backward, describe_weights(described, source.read, weight.written, bias.plain, result.read),
        {in, out_gradients},
        {{DNNL_ARG_DIFF_WEIGHTS, weight, plan.weight.gradients}, {DNNL_ARG_DIFF_BIAS, bias, plan.bias.gradients}});
    if (plan.source.gradients == nullptr) return;
    add_primitive(backward, describe_data(described, source.written, weight.read, result.read),
                  {weights, out_gradients}, {{DNNL_ARG_DIFF_SRC, source, plan.source.gradients}});
}

void add_matrix_product(const ProductPlan& plan, Steps& forward, Steps& backward) {
    const int rows = plan.batch * plan.in.pixels();
    const Layouts layouts{{{rows, plan.in.channels}, Tag::nc, plan.bf16},
                          {{plan.out.channels, plan.in.channels}, Tag::io, plan.bf16, plan.bf16},
                          {{plan.out.channels}, Tag::x, false},
                          {{rows, plan.out.channels}, Tag::nc, plan.bf16}};
    add_passes(
        plan, layouts, forward, backward,
        [&](const auto&... all) {
            return describe_forward<dnnl::inner_product_forward>(attributes_of(plan.relu), all...);
        },
        [](const auto&... all) { return describe_backward<dnnl::inner_product_backward_weights>(all...); },
        [](const auto&... all) { return describe_backward<dnnl::inner_product_backward_data>(all...); });
}

// Our values lie column by column, so oneDNN is told that columns are its rows.
void add_convolution(const ProductPlan& plan, Steps& forward, Steps& backward) {
    const auto sizes = [](int count, Extent each) {
        return memory::dims{count, each.channels, each.columns, each.rows};
    };
    const Layouts layouts{{sizes(plan.batch, plan.in), Tag::nhwc, plan.bf16},
                          {sizes(plan.out.channels, plan.window), Tag::hwio, plan.bf16, true},
                          {{plan.out.channels}, Tag::x, false},
                          {sizes(plan.batch, plan.out), Tag::nhwc, plan.bf16}};
    constexpr auto kDirect = dnnl::algorithm::convolution_direct;
    const memory::dims stride{1, 1};
    const memory::dims pad{plan.pad_columns, plan.pad_rows};
    add_passes(
        plan, layouts, forward, backward,
        [&](const auto&... all) {
            return describe_forward<dnnl::convolution_forward>(attributes_of(plan.relu), kDirect, all..., stride, pad,
                                                               pad);
        },
        [&](const auto& hint, const auto&... all) {
            return describe_backward<dnnl::convolution_backward_weights>(hint, kDirect, all..., stride, pad, pad);
        },
        [&](const auto& hint, const auto&... all) {
            return describe_backward<dnnl::convolution_backward_data>(hint, kDirect, all..., stride, pad, pad);
        });
}

}  // namespace

void add_product(const ProductPlan& plan, Steps& forward, Steps& backward) {
    (plan.window.pixels() == 1 ? add_matrix_product : add_convolution)(plan, forward, backward);
}

void use_training_threads(int threads) { omp_set_num_threads(threads); }

bool cpu_has_bf16() {
    // Each instruction set's number holds the bits of those that it extends.
    constexpr auto kNeeded = static_cast<unsigned>(dnnl::cpu_isa::avx512_core_bf16);
    return (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & kNeeded) == kNeeded;
}

void multiply_matrices(Factor a, Factor b, int rows, int inner, int columns, float scale, float keep, float* c) {
    const dnnl::status status =
        dnnl::sgemm(a.transposed ? 'T' : 'N', b.transposed ? 'T' : 'N', rows, columns, inner, scale, a.values,
                    a.transposed ? rows : inner, b.values, b.transposed ? inner : columns, keep, c, columns);
    dnnl::error::wrap_c_api(static_cast<dnnl_status_t>(status), "could not multiply matrices");
}

}  // namespace longbar
