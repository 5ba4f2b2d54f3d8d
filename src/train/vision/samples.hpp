#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/random.hpp"
#include "vision/geometry/warp.hpp"

namespace longbar {

struct Label {
    int kind = 0;
    std::optional<Point> offset;  // of a block, in cells
};

// A small drawn picture, from which samples are cut at random.
class SampleSource {
public:
    virtual ~SampleSource() = default;

    // Nothing where the right answer is in doubt.
    virtual std::optional<Label> cut(Random& random, std::span<float> inputs) const = 0;
};

std::unique_ptr<SampleSource> draw_cells(Random& random);
std::unique_ptr<SampleSource> draw_line_of_text(Random& random);

}  // namespace longbar
