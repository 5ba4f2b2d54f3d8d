#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "net/cnn_layers.hpp"

namespace longbar {

// Work on buffers that never move, to be run in order.
using Steps = std::vector<std::function<void()>>;

// Values of a batch, or parameters, with the loss's gradient for each. A null gradient is not wanted.
struct Flow {
    float* values = nullptr;
    float* gradients = nullptr;
};

// One layer's matrix applied to a batch. With a window of one pixel it is a plain product, of a row for each pixel.
struct ProductPlan {
    int batch = 0;
    Extent in;
    Extent window;
    Extent out;
    int pad_rows = 0;
    int pad_columns = 0;
    bool relu = false;
    bool bf16 = false;
    Flow source;
    Flow weight;
    Flow bias;
    Flow result;  // its gradients are those from before the ReLU
};

// Appends oneDNN's primitives for the product and for its gradients. All buffers hold fp32 in the order of Extent:
// whatever other order or type a primitive prefers, it gets a converted copy. Throws where oneDNN has no primitive.
void add_product(const ProductPlan& plan, Steps& forward, Steps& backward);

// For the work that the calling thread starts from now on, in oneDNN and in our own loops.
void use_training_threads(int threads);

// Whether the CPU multiplies bf16 itself. Elsewhere it is slower than fp32, or missing.
bool cpu_has_bf16();

// c = scale a b + keep c, each stored row by row; a transposed factor is stored the other way round.
struct Factor {
    const float* values;
    bool transposed = false;
};
void multiply_matrices(Factor a, Factor b, int rows, int inner, int columns, float scale, float keep, float* c);

}  // namespace longbar
