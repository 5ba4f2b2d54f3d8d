#include "vision/fields/wall_tracker.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

constexpr int kReach = 5;  // samples, each way
constexpr float kFaintestWall = 10;
constexpr float kMatch = 0.85F;

// Luma along the way out, from `first` samples beyond the field's edge.
void sample_outward(const FlatFrame& screen, Point at, Point outward, int first, std::span<float> samples) {
    const Point along = Point{outward.y, -outward.x} * 0.4F;
    const Point from = at + outward * (first / 8.0F);
    const Point to = from + outward * (static_cast<float>(samples.size()) / 8);
    screen.luma_along({from - along, to - along, to + along, from + along}, samples);
}

// Returns the deviation that it had.
float normalise(std::span<float> samples) {
    const float mean = std::accumulate(samples.begin(), samples.end(), 0.0F) / samples.size();
    for (float& sample : samples) sample -= mean;
    const float length = std::sqrt(std::inner_product(samples.begin(), samples.end(), samples.begin(), 1e-3F));
    for (float& sample : samples) sample /= length;
    return length / std::sqrt(static_cast<float>(samples.size()));
}

}  // namespace

WallTracker::WallTracker(const FlatFrame& screen, Rect field) : field_(field), warp_(screen.warp) {
    const Rect tile = tile_at(field, 0);
    const auto add = [&](Point at, Point outward) {
        Station station{at, outward};
        sample_outward(screen, at, outward, 0, station.profile);
        if (normalise(station.profile) > kFaintestWall) stations_.push_back(station);
    };
    for (int row = 1; row < kRows; row += 2) {
        add({field.x, field.y + row * tile.height}, {-tile.width, 0});
        add({field.right() - tile.width / 8, field.y + row * tile.height}, {tile.width, 0});
    }
    for (int column = 1; column < kColumns; ++column) {
        add({field.x + column * tile.width, field.y}, {0, -tile.height});
        add({field.x + column * tile.width, field.bottom() - tile.height / 8}, {0, tile.height});
    }
}

std::optional<float> WallTracker::move_of(const FlatFrame& screen, const Station& station) {
    std::array<float, kDepth + 2 * kReach> samples;
    sample_outward(screen, station.at, station.outward, -kReach, samples);
    std::array<float, 2 * kReach + 1> matches;
    for (std::size_t shift = 0; shift < matches.size(); ++shift) {
        float sum = 0;
        float squares = 0;
        float product = 0;
        for (int i = 0; i < kDepth; ++i) {
            sum += samples[shift + i];
            squares += samples[shift + i] * samples[shift + i];
            product += samples[shift + i] * station.profile[i];
        }
        matches[shift] =
            product / std::sqrt(std::max(squares - sum * sum / kDepth, kDepth * kFaintestWall * kFaintestWall / 2));
    }
    const auto best = std::max_element(matches.begin() + 1, matches.end() - 1);
    const float bend = 2 * best[0] - best[-1] - best[1];
    if (*best < kMatch || *best < std::max(best[-1], best[1]) || bend < 0.01F) return std::nullopt;
    return (static_cast<float>(best - matches.begin() - kReach) + (best[1] - best[-1]) / bend / 2) / 8;
}

std::optional<WallTracker::Drift> WallTracker::measure(const Frame& frame) const {
    constexpr float kCornerWeight = 0.02F;  // of one station's
    constexpr float kOutlier = 0.08F;       // cells
    std::vector<std::pair<const Station*, float>> moves;
    for (const Station& station : stations_) {
        if (const auto move = move_of({frame, warp_}, station); move) moves.emplace_back(&station, *move);
    }
    if (!has_walls() || 2 * moves.size() < stations_.size()) return std::nullopt;
    const Rect tile = tile_at(field_, 0);
    Warp move;
    float agreeing = 0;
    for (int round = 0; round < 3; ++round) {
        WarpFit fit(field_);
        for (const Point corner : corners_of(field_)) {
            fit.add(corner, {1 / tile.width, 0}, 0, kCornerWeight);
            fit.add(corner, {0, 1 / tile.height}, 0, kCornerWeight);
        }
        agreeing = 0;
        for (const auto& [station, cells] : moves) {
            const float length = length_of(station->outward);
            const Point direction = station->outward * (1 / (length * length));
            const Point expected = move(station->at) - station->at;
            const float miss =
                round == 0 ? 0 : (cells - expected.x * direction.x - expected.y * direction.y) / kOutlier;
            fit.add(station->at, direction, cells, 1 / (1 + miss * miss));
            agreeing += 1 / (1 + miss * miss);
        }
        move = fit.solve();
    }
    if (agreeing < 0.4F * stations_.size()) return std::nullopt;
    return Drift{warp_.after(move).after(warp_.inverse()), farthest_move(move, field_) / tile.width};
}

}  // namespace longbar
