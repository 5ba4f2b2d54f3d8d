#include "tracking/decode/piece_path.hpp"

#include <algorithm>
#include <cmath>

#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr int kFewestRowsTimed = 4;

// Every place of the piece that shows nothing but some of these cells.
std::vector<Placement> places_within(const Board& cells, Piece piece, const Board& stack, const Board& covered) {
    std::vector<Placement> places;
    const int top = kRows - cells.max_height();
    const int bottom = lowest_row_of(cells);
    for (int turns = 0; turns < orientation_count(piece); ++turns) {
        for (int x = 0; x < kColumns; ++x) {
            for (int y = std::max(top - 1, 0); cells.columns[x] != 0 && y <= bottom; ++y) {
                const Placement place = spawn_placement(piece).turned(turns).moved(x - spawn_placement(piece).x, y);
                if (stack.fits(place) && is_within(cells_of(place), either(cells, covered))) places.push_back(place);
            }
        }
    }
    return places;
}

// A blended or interlaced picture shows the piece in two places a frame apart, and this is the later one.
std::optional<Placement> latest_place(const Board& cells, const std::vector<Placement>& places, Placement before) {
    const auto alone = [&](Placement place) { return is_within(cells, cells_of(place)); };
    if (const auto count = std::ranges::count_if(places, alone); count > 0) {
        return count == 1 ? std::optional(*std::ranges::find_if(places, alone)) : std::nullopt;
    }
    std::optional<Placement> latest;
    for (const Placement first : places) {
        for (const Placement second : places) {
            const bool in_order =
                second.y >= first.y && inputs_between(before, second) >= inputs_between(before, first);
            const bool one_step = second.y - first.y <= 2 && std::abs(second.x - first.x) <= 1;
            if (!in_order || !one_step || !is_within(cells, either(cells_of(first), cells_of(second)))) continue;
            if (latest && latest != second) return std::nullopt;
            latest = second;
        }
    }
    return latest;
}

// From the first sight in a lower row than the last input, to the last sight before the landing.
std::optional<FreeFall> free_fall(std::span<const PathPoint> sights, Placement landing) {
    const auto straight = [&](const PathPoint& sight) { return inputs_between(sight.placement, landing) == 0; };
    while (!sights.empty() && sights.back().placement.y >= landing.y) sights = sights.first(sights.size() - 1);
    const auto count = std::find_if_not(sights.rbegin(), sights.rend(), straight) - sights.rbegin();
    if (count < 3) return std::nullopt;
    const PathPoint& first = sights[sights.size() - count + 1];
    const FreeFall fall{sights.back().placement.y - first.placement.y, sights.back().seconds - first.seconds};
    return fall.rows >= kFewestRowsTimed ? std::optional(fall) : std::nullopt;
}

}  // namespace

double in_milliseconds(double seconds) { return std::round(1000 * seconds) / 1000; }

PiecePath path_of(const PieceTrack& track, Placement placement) {
    if (track.interrupted) return {};
    std::vector<PathPoint> sights;
    for (const auto& [cells, seconds] : track.flight) {
        const Placement before = sights.empty() ? spawn_placement(placement.piece()) : sights.back().placement;
        const auto place =
            latest_place(cells, places_within(cells, placement.piece(), track.stack, track.hidden), before);
        if (!place || place->y < before.y || place->y > placement.y || (!sights.empty() && place == before)) continue;
        sights.push_back({*place, static_cast<float>(in_milliseconds(seconds - track.spawn->seconds))});
    }
    if (sights.empty()) return {};
    PiecePath path{.fall = free_fall(sights, placement)};
    if (sights.back().placement != placement) {
        sights.push_back(
            {placement, static_cast<float>(in_milliseconds(track.last_seen.seconds - track.spawn->seconds))});
    }
    for (const PathPoint& sight : sights) {
        const bool is_news = path.points.empty() || inputs_between(path.points.back().placement, sight.placement) > 0;
        if (is_news || &sight == &sights.back()) path.points.push_back(sight);
    }
    return path;
}

}  // namespace longbar
