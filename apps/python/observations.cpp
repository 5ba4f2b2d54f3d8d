#include "observations.hpp"

#include <algorithm>
#include <cstring>

#include "cells.hpp"
#include "positions.hpp"

namespace longbar::python {

namespace {

constexpr std::array kCounterNames{"piece", "next", "level", "charge"};

// A flat observation has each counter as a share of these, up to 1.
constexpr float kFlatLevels = 40;
constexpr float kFlatLines = 400;
constexpr int kFlatCounters = 3;

// A picture has 21 squares each way: the field between its walls, and beside it the piece and under that the next.
constexpr int kSquares = kRows + 1;
constexpr int kSquarePixels = sizeof(std::uint32_t);
constexpr int kPixels = kSquares * kSquarePixels;
constexpr std::uint8_t kWallShade = 64;
constexpr std::uint8_t kStackShade = 160;
constexpr std::uint8_t kPieceShade = 255;

}  // namespace

Observations::Observations(Look look, const Rules& rules, bool frames, std::size_t count)
    : look_(look), rows_(rules.height), frames_(frames), alone_(count == kAlone), count_(alone_ ? 1 : count) {
    const std::size_t rows = rows_;
    if (look == Look::Dict) {
        cells_ = new_array<std::uint8_t>({count, rows, kColumns});
        if (frames) falling_ = new_array<std::uint8_t>({count, rows, kColumns});
        counters_ = alone_ ? new_array<std::int64_t>({kCounterNames.size()})
                           : new_array<std::int64_t>({kCounterNames.size(), count});
        lines_ = new_array<std::int64_t>({count, 1});
    } else if (look == Look::Flat) {
        flat_size_ = (frames ? 2 : 1) * rows * kColumns + kPieceCount;
        if (rules.set != RuleSet::Research) flat_size_ += kPieceCount + kFlatCounters;
        flat_ = new_array<float>({count, flat_size_});
    } else if (look == Look::Pixels) {
        cells_ = new_array<std::uint8_t>({count, kPixels, kPixels, 1});
    }
}

void Observations::write(std::size_t game, const Situation& now, std::optional<Placement> falling) const {
    if (look_ == Look::Dict) write_dict(game, now, falling);
    if (look_ == Look::Flat) write_flat(game, now, falling);
    if (look_ == Look::Pixels) write_pixels(game, now, falling);
}

void Observations::write_dict(std::size_t game, const Situation& now, std::optional<Placement> falling) const {
    write_cells(now.board, rows_, cells_.data() + game * rows_ * kColumns);
    if (frames_) {
        std::uint8_t* cells = falling_.data() + game * rows_ * kColumns;
        std::fill_n(cells, rows_ * kColumns, 0);
        if (falling) mark_cells(*falling, rows_, cells);
    }
    const std::array<int, kCounterNames.size()> counters{index_of(now.piece), index_or_unseen(now.next), now.level,
                                                         now.das_charge};
    for (std::size_t row = 0; row < counters.size(); ++row) counters_.data()[row * count_ + game] = counters[row];
    lines_.data()[game] = now.lines;
}

void Observations::write_flat(std::size_t game, const Situation& now, std::optional<Placement> falling) const {
    float* const first = flat_.data() + game * flat_size_;
    std::array<std::uint8_t, kCells> cells;
    write_cells(now.board, rows_, cells.data());
    float* out = first;
    for (int row = 0; row < rows_; ++row, out += kColumns) std::copy_n(&cells[row * kColumns], kColumns, out);
    std::fill(out, first + flat_size_, 0.0F);
    if (falling) mark_cells(*falling, rows_, out);
    if (frames_) out += rows_ * kColumns;
    out[index_of(now.piece)] = 1;
    if (now.rules.set == RuleSet::Research) return;
    if (now.next) out[kPieceCount + index_of(*now.next)] = 1;
    out += 2 * kPieceCount;
    out[0] = std::min(static_cast<float>(now.level) / kFlatLevels, 1.0F);
    out[1] = std::min(static_cast<float>(now.lines) / kFlatLines, 1.0F);
    out[2] = static_cast<float>(now.das_charge) / static_cast<float>(now.rules.timing().full_charge);
}

void Observations::write_pixels(std::size_t game, const Situation& now, std::optional<Placement> falling) const {
    constexpr std::uint32_t kEachPixel = 0x01010101;
    std::array<std::array<std::uint32_t, kSquares>, kSquares> squares{};
    for (auto& row : squares) std::fill_n(row.begin(), kColumns + 2, kWallShade * kEachPixel);
    std::array<std::uint8_t, kCells> cells;
    write_cells(now.board, rows_, cells.data());
    for (int row = 0; row < rows_; ++row) {
        for (int x = 0; x < kColumns; ++x) {
            squares[kRows - rows_ + row][x + 1] = cells[row * kColumns + x] * (kStackShade * kEachPixel);
        }
    }
    const auto draw = [&](Placement placement) {
        for (const Cell cell : placement.cells()) {
            if (cell.row >= 0) squares[cell.row][cell.column + 1] = kPieceShade * kEachPixel;
        }
    };
    if (falling) draw(*falling);
    draw(spawn_placement(now.piece).moved(kColumns, 2));
    if (now.next) draw(spawn_placement(*now.next).moved(kColumns, 7));
    std::uint8_t* out = cells_.data() + game * kPixels * kPixels;
    for (int y = 0; y < kPixels; ++y) std::memcpy(out + y * kPixels, squares[y / kSquarePixels].data(), kPixels);
}

nb::object Observations::finished() const {
    if (look_ == Look::None) return nb::none();
    if (look_ == Look::Flat) return flat_;
    if (look_ == Look::Pixels) return cells_;
    nb::dict parts;
    parts["board"] = cells_;
    for (std::size_t row = 0; row < kCounterNames.size(); ++row) parts[kCounterNames[row]] = counters_[row];
    parts["lines"] = lines_;
    if (frames_) parts["falling"] = falling_;
    return parts;
}

void bind_observations(nb::module_& module) {
    nb::enum_<Look>(module, "Look")
        .value("DICT", Look::Dict)
        .value("FLAT", Look::Flat)
        .value("PIXELS", Look::Pixels)
        .value("NONE", Look::None);
    module.def("observe", [](const Positions& positions, Look look) {
        const Observations seen(look, positions.rules(), false, positions.situations.size());
        for (std::size_t game = 0; game < positions.situations.size(); ++game) {
            seen.write(game, positions.situations[game], std::nullopt);
        }
        return seen.finished();
    });
}

}  // namespace longbar::python
