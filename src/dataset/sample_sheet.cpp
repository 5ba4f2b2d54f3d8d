#include "dataset/sample_sheet.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "draw/lettering.hpp"

namespace longbar {

namespace {

constexpr int kCell = 8;
constexpr int kTileSide = kPictureSide * kCell;
constexpr int kCaption = 18;
constexpr int kSpace = 14;
constexpr int kShownPlacements = 4;
constexpr int kShownVersions = 5;

constexpr Rgb kPaper{34, 38, 50};
constexpr Rgb kMargin{16, 18, 24};
constexpr Rgb kWhite{236, 238, 244};
constexpr Rgb kSecondPlane{70, 150, 230};
constexpr Rgb kLabel{255, 170, 40};

Rect cell_at(int row, int column) { return Rect{1.0F * column, 1.0F * row, 1, 1}.scaled(kCell); }

Picture tile_of(const CnnPicture& seen, Placement label) {
    Picture tile(kTileSide, kTileSide, kMargin);
    tile.fill(Rect{kPictureMargin, 0, kColumns, kRows}.scaled(kCell), {});
    for (int row = 0; row < kPictureSide; ++row) {
        for (int column = 0; column < kPictureSide; ++column) {
            if (seen.lit(0, row, column)) tile.fill(cell_at(row, column).grown(-0.5F), kWhite);
            if (seen.lit(1, row, column)) tile.fill(cell_at(row, column).grown(-1.5F), kSecondPlane);
        }
    }
    for (const Cell cell : label.cells()) tile.outline(cell_at(cell.row, cell.column + kPictureMargin), kLabel, 1);
    return tile;
}

std::string caption_of(const Sample& sample) {
    if (sample.rows == 0) return sample.mirrored ? "mirror" : "input";
    const std::string_view change = sample.rows < 0 ? "removed" : "inserted";
    return sample.mirrored ? fmt::format("mirror {:+}", sample.rows)
                           : fmt::format("{} {}", std::abs(sample.rows), change);
}

}  // namespace

Picture draw_samples(const Dataset& dataset, CnnInput input, std::uint64_t seed) {
    const std::vector<Sample> samples = training_samples(dataset).all;
    const int versions = dataset.augment == kNoAugment ? 1 : kShownVersions;
    Picture sheet(kSpace + (1 + versions) * (kTileSide + kSpace),
                  kSpace + kShownPlacements * (kCaption + kTileSide + kSpace), kPaper);
    const auto place = [&](int row, int column, const Picture& tile, const std::string& caption) {
        const int x = kSpace + column * (kTileSide + kSpace);
        const int y = kSpace + row * (kCaption + kTileSide + kSpace);
        draw_text(sheet, caption, x, y, 11, kWhite);
        sheet.paste(tile, x, y + kCaption);
    };
    Random random(seed);
    for (int row = 0; row < kShownPlacements; ++row) {
        const Sample& chosen = samples[random.below(static_cast<int>(samples.size()))];
        std::vector<Sample> family;
        std::ranges::copy_if(samples, std::back_inserter(family), [&](Sample s) { return s.turn == chosen.turn; });
        CnnPicture recorded;
        std::ranges::copy(chosen.turn->board.columns, recorded.planes[0].begin() + kPictureMargin);
        place(row, 0, tile_of(recorded, chosen.turn->placement),
              fmt::format("{} action {}", letter_of(chosen.turn->placement.piece()), chosen.action()));
        for (int version = 0; version < versions; ++version) {
            const Sample& sample = family[version * (family.size() - 1) / std::max(versions - 1, 1)];
            place(row, 1 + version, tile_of(picture_of(sample.situation(), input), sample.placement()),
                  caption_of(sample));
        }
    }
    return sheet;
}

}  // namespace longbar
