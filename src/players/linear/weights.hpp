#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"
#include "players/linear/features.hpp"

namespace longbar {

struct Term {
    int feature = 0;  // an index into all_features()
    double weight = 0;

    bool operator==(const Term&) const = default;
};

// What a weights file holds.
struct LinearWeights {
    std::string features;     // as parse_features reads it
    std::vector<Term> terms;  // one for each of those features, in that order
    std::string origin;       // the publication or the command that the weights come from

    bool operator==(const LinearWeights&) const = default;
};

// By the first bytes alone, so that a damaged one still counts.
bool looks_like_weights(std::string_view bytes);

Result<LinearWeights> parse_weights(std::string_view bytes);
std::string format_weights(const LinearWeights& weights);

inline constexpr int kMaxWholeWeight = 32'767;

// The weights as players use them. `scale` is the greatest power of ten that keeps every weight / parts * scale within
// kMaxWholeWeight, and a whole weight is that product, rounded half away from zero.
struct WholeWeights {
    PerFeature<std::int16_t> of{};  // 0 for a feature that is not used
    double scale = 1;

    WholeWeights() = default;
    explicit WholeWeights(std::span<const Term> terms);

    // With only the features of the move itself.
    WholeWeights of_move() const;
};

}  // namespace longbar
