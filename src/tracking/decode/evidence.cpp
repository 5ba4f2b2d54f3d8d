#include "tracking/decode/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/notation.hpp"
#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr int kMaxSmearCells = 8;
constexpr int kHopelessCells = 40;
constexpr Column kSpawnRows = row_bit(0) | row_bit(1);

std::optional<Placement> piece_in(const Board& cells) {
    if (cells.cell_count() != 4) return std::nullopt;
    Cells found;
    int count = 0;
    for_each_cell(cells, [&](int cell) { found[count++] = {cell / kColumns, cell % kColumns}; });
    return placement_of(found);
}

// The lit cells right under a piece in the air, if they have its width and lie on the stack.
Board ghost_under(const Board& moving, const Board& extra, const Board& stack) {
    const Column lower = (rows_of(moving) & (0 - rows_of(moving))) - 1;
    const Board ghost = both(extra, whole_rows(lower));
    const bool alike = columns_of(ghost) == columns_of(moving) && ghost.cell_count() <= moving.cell_count() + 2;
    return alike && is_supported(ghost, stack) ? ghost : Board{};
}

}  // namespace

Evidence::Evidence(const FieldReading& reading) : FieldReading(reading), hidden(covered) {
    lit = without(lit, covered);
    weights.fill(1);
    for_each_cell(covered, [&](int cell) { weights[cell] = 0; });
}

float Evidence::weight_of(const Board& cells) const {
    float sum = 0;
    for_each_cell(cells, [&](int cell) { sum += weights[cell]; });
    return sum;
}

Board Evidence::doubtful(const Board& cells) const {
    constexpr float kProof = 0.6F;
    Board doubts;
    for_each_cell(cells, [&](int cell) {
        if (weights[cell] < kProof) add_cell(doubts, cell);
    });
    return doubts;
}

FrameFit Evidence::fit(const Board& stack, const Board& mask) const {
    const Board wrong = without(differing(lit, stack), either(hidden, mask));
    const Board extra = without(wrong, stack);
    const int count = extra.cell_count();
    FrameFit fit{.errors = weight_of(wrong)};
    if (count == 0 || count > kHopelessCells) return fit;
    fit.at_top = count < 4 && ((rows_of(extra) & ~kSpawnRows) == 0 || rows_of(extra) == (kSpawnRows | row_bit(2)));
    float explained = 0;
    for (const Board& cluster : fit.at_top ? std::vector{extra} : clusters_of(extra)) {
        const int size = cluster.cell_count();
        const bool airborne = size >= 2 && !is_supported(cluster, stack);
        const float ghost = airborne && size < count ? weight_of(ghost_under(cluster, extra, stack)) : 0;
        const float weight = weight_of(cluster) * static_cast<float>(std::min(size, kMaxSmearCells)) / size + ghost;
        if (weight < explained || (weight == explained && !airborne)) continue;
        explained = weight;
        fit = {fit.errors, 0, cluster, piece_in(cluster), fit.at_top, airborne, ghost > 0};
    }
    fit.errors = std::max(fit.errors - explained, 0.0F);
    if (fit.errors > 0)
        fit.strays = weight_of(without(aloft(either(lit, either(stack, hidden))), either(fit.moving, hidden)));
    if (!fit.piece && fit.moving.cell_count() > 4) {
        Board surest;
        const float mean = weight_of(fit.moving) / static_cast<float>(fit.moving.cell_count());
        for_each_cell(fit.moving, [&](int cell) {
            if (weights[cell] > 0.7F * mean) add_cell(surest, cell);
        });
        fit.piece = piece_in(surest);
    }
    return fit;
}

// Full rows empty from the centre outward. The field is then redrawn from the top, so each row is old or new.
FrameFit Evidence::fit_wipe(const Board& filled, const Board& stack, const Board& mask) const {
    const auto by_row = [&](const Board& supposed) {
        std::array<float, kRows> errors{};
        for_each_cell(without(differing(lit, supposed), mask),
                      [&](int cell) { errors[cell / kColumns] += weights[cell]; });
        return errors;
    };
    std::array<float, kRows> least = by_row(stack);
    const Column full = filled.full_rows() & ~stack.full_rows();
    Board wiped = filled;
    for (int step = 0; step <= kColumns / 2; ++step) {
        if (step > 0) wiped.columns[kColumns / 2 - step] &= ~full;
        if (step > 0) wiped.columns[kColumns / 2 + step - 1] &= ~full;
        std::ranges::transform(least, by_row(wiped), least.begin(), [](float a, float b) { return std::min(a, b); });
    }
    return {.errors = std::accumulate(least.begin(), least.end(), 0.0F),
            .strays = weight_of(without(aloft(either(lit, either(filled, hidden))), hidden)),
            .wiping = weight_of(both(without(filled, lit), whole_rows(full))) > 1};
}

double resemblance(const Evidence& seen, const Board& stack) {
    constexpr double kCellsThatTell = 40;
    constexpr double kWorthAfterWrongCell = 0.7;
    const double size = std::min(without(stack, seen.hidden).cell_count() / kCellsThatTell, 1.0);
    const FrameFit fit = seen.fit(stack);
    return size * std::pow(kWorthAfterWrongCell, fit.errors + std::clamp(fit.moving.cell_count() - 4, 0, 4));
}

}  // namespace longbar
