#include "vision/next_box.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/board.hpp"
#include "vision/rects.hpp"
#include "vision/regions.hpp"

namespace longbar {

namespace {

// Pieces are centred to half a cell, so the middle two rows of the box are sampled in half cells.
constexpr int kAcross = 8;
constexpr int kDown = 4;
constexpr float kFaintestPiece = 20;
constexpr float kLegible = 0.8F;
constexpr float kConvincing = 0.88F;

// Where a cell of a piece begins, in half cells.
Cell corner_of(Piece piece, Cell cell) {
    const Cells& cells = offsets_of(spawn_orientation(piece));
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::column);
    return {kDown / 2 + 2 * cell.row - (cells.back().row + 1),
            kAcross / 2 + 2 * cell.column - (left.column + right.column + 1)};
}

// In eighths of a cell from the corner of the sampled rows.
Rect sample_of(Rect box, Cell half_cell, Rect eighths) {
    return part_of(
        box, 32, 32,
        {4.0F * half_cell.column + eighths.x, 8 + 4.0F * half_cell.row + eighths.y, eighths.width, eighths.height});
}

struct Match {
    Piece piece = Piece::T;
    float score = 0;  // the share of the samples that agree
};

Match match_at(const Frame& frame, Rect box) {
    std::array<float, kAcross * kDown> samples;
    for (int i = 0; i < kAcross * kDown; ++i)
        samples[i] = frame.glow(sample_of(box, {i / kAcross, i % kAcross}, {-0.25F, -0.25F, 3.5F, 3.5F}));
    auto sorted = samples;
    std::ranges::sort(sorted);
    const float black = sorted[4];
    const float body = sorted[20] - black;  // sixteen are lit, and the brightest of those hold the glints
    Match best;
    if (body < kFaintestPiece) return best;
    for (const Piece piece : kPieces) {
        std::array<float, kAcross * kDown> expected{};
        for (const Cell cell : offsets_of(spawn_orientation(piece))) {
            const Cell corner = corner_of(piece, cell);
            for (const int step : {0, 1, kAcross, kAcross + 1})
                expected[corner.row * kAcross + corner.column + step] = 1;
        }
        float error = 0;
        for (int i = 0; i < kAcross * kDown; ++i)
            error += std::abs(std::clamp((samples[i] - black) / body, 0.0F, 1.0F) - expected[i]);
        if (const float score = 1 - error / samples.size(); score > best.score) best = {piece, score};
    }
    return best;
}

// Four even blocks with darker lines between them, on a dark ground: not a letter or an icon.
bool is_made_of_blocks(const Frame& frame, Rect box, Piece piece) {
    float bodies = 0;
    float lines = 0;
    for (const Cell cell : offsets_of(spawn_orientation(piece))) {
        const auto glow = [&](Rect part) { return frame.glow(sample_of(box, corner_of(piece, cell), part)); };
        const float body = glow({1, 1, 5, 5});
        const float line = std::max({glow({7, 1, 1, 5}), glow({-1, 1, 1, 5}), glow({1, 7, 5, 1}), glow({1, -1, 5, 1})});
        if (glow({2.5F, 2.5F, 2.5F, 2.5F}) < 0.6F * body || line > 1.1F * body) return false;
        bodies += body / 4;
        lines += line / 4;
    }
    const float around =
        std::min(frame.glow(part_of(box, 32, 32, {4, 25, 24, 2})), frame.glow(part_of(box, 32, 32, {4, 4, 24, 2})));
    return lines < 0.92F * bodies && around < std::min(0.5F * bodies, 70.0F);
}

std::optional<Rect> fitted(const Frame& frame, Rect guess, int reach) {
    const auto score = [&](Rect box) { return match_at(frame, box).score; };
    const Rect near = best_shift(guess, guess.width / 20, guess.height / 20, reach, score);
    if (score(near) < kLegible) return std::nullopt;
    const Fit fit = climbed(near, guess.width / 50, guess.height / 50, score);
    return fit.score >= kConvincing ? std::optional(fit.rect) : std::nullopt;
}

// Joins the patches that could be blocks of one piece.
std::vector<Rect> groups_of_blocks(std::vector<Rect> patches, float cell_width, float cell_height) {
    constexpr std::size_t kMaxPatches = 1500;
    std::erase_if(patches, [&](Rect patch) {
        return patch.width < 0.25F * cell_width || patch.height < 0.25F * cell_height || patch.width > 8 * cell_width ||
               patch.height > 4 * cell_height || patch.width > 5.5F * patch.height * cell_width / cell_height;
    });
    patches.resize(std::min(patches.size(), kMaxPatches));
    std::vector<Rect> groups;
    while (!patches.empty()) {
        std::vector<Rect> members{patches.back()};
        patches.pop_back();
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Rect near =
                members[i].grown(0.7F * std::min({members[i].width, members[i].height, 0.6F * cell_width}));
            const auto touched =
                std::ranges::partition(patches, [&](Rect other) { return shared_area(near, other) == 0; });
            members.insert(members.end(), touched.begin(), touched.end());
            patches.erase(touched.begin(), touched.end());
        }
        if (members.size() <= 4) groups.push_back(std::accumulate(members.begin(), members.end(), members[0], joined));
    }
    return groups;
}

Rect centred(Rect around, float width, float height) {
    return {middle_x(around) - width / 2, middle_y(around) - height / 2, width, height};
}

}  // namespace

std::optional<Piece> read_next(const Frame& frame, Rect box) {
    const Match match = match_at(frame, box);
    return match.score >= kLegible ? std::optional(match.piece) : std::nullopt;
}

std::optional<Rect> fit_next_box(const Frame& frame, Rect guess) { return fitted(frame, guess, 2); }

std::vector<Rect> find_next_boxes(const Frame& frame, Rect field) {
    const float cell_width = field.width / kColumns;
    const float cell_height = field.height / kRows;
    std::vector<Rect> found;
    const auto consider = [&](Rect guess) {
        const float size = guess.width / 4 / cell_width;
        const float stretch = guess.height / 4 / cell_height / size;
        const bool known = std::ranges::any_of(found, [&](Rect other) { return overlap(other, guess); });
        if (known || size < 0.4F || size > 2 || stretch < 0.7F || stretch > 1.4F) return;
        const std::optional<Rect> box = fitted(frame, guess, 0);
        if (box && is_made_of_blocks(frame, *box, match_at(frame, *box).piece)) found.push_back(*box);
    };
    const Thumbnail glow(frame, Thumbnail::Of::Glow, kSearchRows);
    for (const int threshold : {40, 75, 130}) {
        for (const Rect patch : groups_of_blocks(bright_patches(glow, threshold), cell_width, cell_height)) {
            for (const auto& [columns, rows] : {std::pair(3.0F, 2.0F), {2, 2}, {4, 1}}) {
                const Rect cells = part_of(patch, columns - 0.125F, rows - 0.125F, {0, 0, columns, rows});
                consider(centred(cells, cells.width * 4 / columns, cells.height * 4 / rows));
            }
        }
    }

    return found;
}

}  // namespace longbar
