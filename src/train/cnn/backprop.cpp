#include "train/cnn/backprop.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

namespace {

constexpr int kFewChannels = 8;  // below this, oneDNN's direct convolutions leave most of a vector idle
constexpr std::size_t kLineBytes = 64;

// A step that does `work(sample)` for each sample of the batch.
template <class Work>
std::function<void()> for_each_sample(int batch, Work work) {
    return [=] {
#pragma omp parallel for
        for (std::ptrdiff_t sample = 0; sample < batch; ++sample) work(sample);
    };
}

// Calls run(place among the unfolded windows, place in the input, length) for each unbroken part of each window.
template <class Run>
void for_each_run(const Layer& layer, Run run) {
    const int channels = layer.in.channels;
    int window = 0;
    for (int left = -layer.pad_columns; left < layer.out.columns - layer.pad_columns; ++left) {
        for (int top = -layer.pad_rows; top < layer.out.rows - layer.pad_rows; ++top, window += layer.window.size()) {
            const int first = std::max(top, 0);
            const int length = (std::min(top + layer.window.rows, layer.in.rows) - first) * channels;
            const int end = std::min(left + layer.window.columns, layer.in.columns);
            for (int column = std::max(left, 0); column < end; ++column) {
                run(window + ((column - left) * layer.window.rows + first - top) * channels,
                    (column * layer.in.rows + first) * channels, length);
            }
        }
    }
}

// The padding is never written, and stays zero.
void unfold(const Layer& layer, const float* in, float* windows) {
    for_each_run(layer, [&](int window, int input, int length) {
#pragma omp simd
        for (int i = 0; i < length; ++i) windows[window + i] = in[input + i];
    });
}

void fold(const Layer& layer, const float* windows, float* in) {
    std::fill_n(in, layer.in.size(), 0.0F);
    for_each_run(layer, [&](int window, int input, int length) {
#pragma omp simd
        for (int i = 0; i < length; ++i) in[input + i] += windows[window + i];
    });
}

// Calls visit(place in the output, places of the two columns in the input) for each pixel of a pool.
template <class Visit>
void for_each_square(const Layer& layer, Visit visit) {
    for (int pixel = 0; pixel < layer.out.pixels(); ++pixel) {
        const int left = 2 * (pixel / layer.out.rows * layer.in.rows + pixel % layer.out.rows) * layer.in.channels;
        visit(pixel * layer.in.channels, left, left + layer.in.rows * layer.in.channels);
    }
}

float larger(float a, float b) { return a > b ? a : b; }

void pool(const Layer& layer, const float* in, float* out) {
    const int channels = layer.in.channels;
    for_each_square(layer, [&](int pixel, int left, int right) {
#pragma omp simd
        for (int c = 0; c < channels; ++c) {
            out[pixel + c] =
                larger(larger(in[left + c], in[left + channels + c]), larger(in[right + c], in[right + channels + c]));
        }
    });
}

// Blank parts of a picture tie, so the first of the largest takes the gradient and leaves none for the others.
void unpool(const Layer& layer, Flow in, Flow out) {
    const int channels = layer.in.channels;
    for_each_square(layer, [&](int pixel, int left, int right) {
        for (const int corner : {left, left + channels, right, right + channels}) {
#pragma omp simd
            for (int c = 0; c < channels; ++c) {
                const float rest = out.gradients[pixel + c];
                const float taken = in.values[corner + c] == out.values[pixel + c] ? rest : 0.0F;
                in.gradients[corner + c] = taken;
                out.gradients[pixel + c] = rest - taken;
            }
        }
    });
}

void undo_relu(int size, Flow out) {
#pragma omp simd
    for (int i = 0; i < size; ++i) {
        const float gradient = out.gradients[i];
        out.gradients[i] = out.values[i] > 0 ? gradient : 0.0F;
    }
}

void apply_context(const Layer& layer, const float* in, const float* gains, const float* place, float* out) {
    const int channels = layer.in.channels;
    const float least = layer.relu ? 0 : -INFINITY;
    for (int pixel = 0; pixel < layer.in.size(); pixel += channels) {
#pragma omp simd
        for (int c = 0; c < channels; ++c) {
            out[pixel + c] = larger(least, in[pixel + c] * (1 + gains[c]) + gains[channels + c] + place[pixel + c]);
        }
    }
}

void gather_gain_gradients(const Layer& layer, const float* in, const float* out_gradients, float* gain_gradients) {
    const int channels = layer.in.channels;
    std::fill_n(gain_gradients, 2 * channels, 0.0F);
    for (int pixel = 0; pixel < layer.in.size(); pixel += channels) {
#pragma omp simd
        for (int c = 0; c < channels; ++c) {
            gain_gradients[c] += out_gradients[pixel + c] * in[pixel + c];
            gain_gradients[channels + c] += out_gradients[pixel + c];
        }
    }
}

void add_gained_gradients(const Layer& layer, const float* gains, const float* out_gradients, float* in_gradients) {
    const int channels = layer.in.channels;
    for (int pixel = 0; pixel < layer.in.size(); pixel += channels) {
#pragma omp simd
        for (int c = 0; c < channels; ++c) in_gradients[pixel + c] += out_gradients[pixel + c] * (1 + gains[c]);
    }
}

void sum_over_batch(int batch, int size, const float* values, float* sums) {
    std::fill_n(sums, size, 0.0F);
    for (int sample = 0; sample < batch; ++sample, values += size) {
#pragma omp simd
        for (int i = 0; i < size; ++i) sums[i] += values[i];
    }
}

Flow part_of(Flow flow, std::ptrdiff_t sample, Extent extent) {
    return {flow.values + sample * extent.size(), flow.gradients + sample * extent.size()};
}

int best_of(const PerAction& values) { return static_cast<int>(std::ranges::max_element(values) - values.begin()); }

}  // namespace

BatchTotals& BatchTotals::operator+=(const BatchTotals& other) {
    return *this = {loss + other.loss, right + other.right, count + other.count};
}

CnnBackprop::CnnBackprop(CnnModel& model, int batch, bool bf16)
    : model_(model), batch_(batch), bf16_(bf16), gradients_(model.parameters.size()) {
    Flow in = pictures_ = new_flow(model.net.layers.front().in.size(), false);
    for (const Layer& layer : model.net.layers) {
        const Flow out = new_flow(layer.out.size(), layer.filters > 0 || in.gradients != nullptr);
        Steps backward;
        if (layer.relu) {
            backward.push_back(for_each_sample(
                batch, [=, &layer](auto sample) { undo_relu(layer.out.size(), part_of(out, sample, layer.out)); }));
        }
        if (layer.kind == LayerKind::Context) {
            add_context(layer, in, out, backward);
        } else if (layer.kind != LayerKind::Pool) {
            add_weighted(layer, in, out, layer.relu, backward);
        } else {
            forward_.push_back(for_each_sample(batch, [=, &layer](auto sample) {
                pool(layer, in.values + sample * layer.in.size(), out.values + sample * layer.out.size());
            }));
            backward.push_back(for_each_sample(batch, [=, &layer](auto sample) {
                if (in.gradients) unpool(layer, part_of(in, sample, layer.in), part_of(out, sample, layer.out));
            }));
        }
        backward_.insert(backward_.begin(), backward.begin(), backward.end());
        in = out;
    }
    logits_ = in;
}

Flow CnnBackprop::new_flow(int size_each, bool with_gradients) {
    const auto buffer = [&] {
        auto& values = buffers_.emplace_back(static_cast<std::size_t>(batch_) * size_each + kLineBytes / sizeof(float));
        void* start = values.data();
        std::size_t space = values.size() * sizeof(float);
        return static_cast<float*>(std::align(kLineBytes, sizeof(float), start, space));
    };
    return {buffer(), with_gradients ? buffer() : nullptr};
}

Flow CnnBackprop::parameters(Slice slice) { return {&model_.parameters[slice.start], &gradients_[slice.start]}; }

void CnnBackprop::add_weighted(const Layer& layer, Flow in, Flow out, bool relu, Steps& backward) {
    ProductPlan plan{batch_,
                     layer.in,
                     layer.window,
                     layer.out,
                     layer.pad_rows,
                     layer.pad_columns,
                     relu,
                     bf16_,
                     in,
                     parameters(layer.weight),
                     parameters(layer.bias),
                     out};
    if (layer.kind != LayerKind::Conv) {
        plan.in = plan.window = {1, 1, layer.in.size()};
        plan.out = {1, 1, layer.filters};
    }
    if (plan.window.pixels() == 1 || (layer.out.rows > 1 && layer.in.channels >= kFewChannels)) {
        return add_product(plan, forward_, backward);
    }
    // Thin layers are faster as one matrix product over copies of their windows.
    plan.in = {layer.out.rows, layer.out.columns, layer.window.size()};
    plan.window = {1, 1, layer.window.size()};
    const int size = plan.in.size();
    const Flow windows = plan.source = new_flow(size, in.gradients != nullptr);
    forward_.push_back(for_each_sample(batch_, [=, &layer](auto sample) {
        unfold(layer, in.values + sample * layer.in.size(), windows.values + sample * size);
    }));
    add_product(plan, forward_, backward);
    if (in.gradients == nullptr) return;
    backward.push_back(for_each_sample(batch_, [=, &layer](auto sample) {
        fold(layer, windows.gradients + sample * size, in.gradients + sample * layer.in.size());
    }));
}

void CnnBackprop::add_context(const Layer& layer, Flow in, Flow out, Steps& backward) {
    const Flow gains = new_flow(layer.filters);
    const Flow place = parameters(layer.place);
    const int size = layer.in.size();
    backward.push_back(for_each_sample(batch_, [=, &layer](auto sample) {
        gather_gain_gradients(layer, in.values + sample * size, out.gradients + sample * size,
                              gains.gradients + sample * layer.filters);
    }));
    add_weighted(layer, in, gains, false, backward);
    forward_.push_back(for_each_sample(batch_, [=, &layer](auto sample) {
        apply_context(layer, in.values + sample * size, gains.values + sample * layer.filters, place.values,
                      out.values + sample * size);
    }));
    backward.push_back(for_each_sample(batch_, [=, &layer](auto sample) {
        add_gained_gradients(layer, gains.values + sample * layer.filters, out.gradients + sample * size,
                             in.gradients + sample * size);
    }));
    backward.emplace_back([=, batch = batch_] { sum_over_batch(batch, size, out.gradients, place.gradients); });
}

PerAction CnnBackprop::logits(int example) const {
    PerAction logits;
    for (int action = 0; action < kActions; ++action) {
        logits[action] = logits_.values[example * kActions + model_.net.output_index(action)];
    }
    return logits;
}

BatchTotals CnnBackprop::forward(std::span<const TrainingSample> examples) {
    const Extent picture = model_.net.layers.front().in;
    const int count = static_cast<int>(examples.size());
    for_each_sample(count, [&](auto example) {
        examples[example].picture.unpack(picture.channels, 1.0F, pictures_.values + example * picture.size());
    })();
    for (const auto& step : forward_) step();

    std::fill_n(logits_.gradients, batch_ * kActions, 0.0F);
    std::vector<BatchTotals> each(count);
    for_each_sample(count, [&](auto example) {
        constexpr float kLeastShare = 1e-20F;  // smaller gradients would turn denormal, and slow
        const PerAction& target = examples[example].target;
        const PerAction shares = softmax(logits(example));
        each[example] = {0, best_of(shares) == best_of(target), 1};
        for (int action = 0; action < kActions; ++action) {
            const float share = shares[action] + kLeastShare;
            if (target[action] > 0) each[example].loss -= target[action] * std::log(share);
            logits_.gradients[example * kActions + model_.net.output_index(action)] = (share - target[action]) / count;
        }
    })();
    BatchTotals totals;
    for (const BatchTotals& one : each) totals += one;
    return totals;
}

std::span<const float> CnnBackprop::backward() {
    for (const auto& step : backward_) step();
    return gradients_;
}

}  // namespace longbar
