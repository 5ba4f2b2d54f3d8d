#include "vision/digits.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/rules.hpp"
#include "vision/glyphs.hpp"
#include "vision/regions.hpp"

namespace longbar {

namespace {

constexpr float kLegible = 0.62F;      // the least match of one digit
constexpr float kPromising = 0.5F;     // the mean match of a box that is worth moving about
constexpr float kLikely = 0.8F;        // of a number where one is expected
constexpr float kConvincing = 0.875F;  // and of one anywhere else; words reach 0.85
constexpr int kDigitSearchRows = 760;  // digits are finer than blocks
constexpr std::size_t kMaxWords = 150;

Rect tile_of(NumberBox box, int digit) {
    return part_of(box.rect, box.digits, 1, {static_cast<float>(digit), 0, 1, 1});
}

// The level's second digit and the score's first may run on to F.
int base_of(NumberBox box, int digit) {
    return (box.digits == kLevelDigits && digit == 1) || (box.digits == kScoreDigits && digit == 0) ? 16 : 10;
}

std::optional<int> read_number(const Frame& frame, NumberBox box, int radix) {
    int number = 0;
    for (int digit = 0; digit < box.digits; ++digit) {
        const Glyph glyph = read_glyph(frame, tile_of(box, digit), base_of(box, digit));
        if (glyph.match < kLegible) return std::nullopt;
        number = number * radix + glyph.value;
    }
    return number;
}

float mean_match(const Frame& frame, NumberBox box) {
    float total = 0;
    for (int digit = 0; digit < box.digits; ++digit)
        total += read_glyph(frame, tile_of(box, digit), base_of(box, digit)).match;
    return total / static_cast<float>(box.digits);
}

// `reach` is in steps of a fifth of a tile.
Fit fitted(const Frame& frame, NumberBox guess, int reach) {
    const auto score = [&](Rect rect) { return mean_match(frame, {rect, guess.digits}); };
    const Rect tile = tile_of(guess, 0);
    const Rect near = best_shift(guess.rect, tile.width / 5, tile.height / 5, reach, score);
    if (score(near) < kPromising) return {};
    const Fit fit = climbed(near, tile.width / 10, tile.height / 10, score);
    return fit.score >= kLikely && read_number(frame, {fit.rect, guess.digits}, 10) ? fit : Fit{};
}

struct Word {
    Rect rect;
    float last_width = 0;
    int patches = 1;
};

// Joins patches that stand side by side at one height.
std::vector<Word> words_of(std::vector<Rect> patches, float tallest) {
    std::erase_if(patches, [&](Rect patch) {
        return patch.height > tallest || patch.height < 5 || patch.width < 0.3F * patch.height;
    });
    std::ranges::sort(patches, {}, &Rect::x);
    std::vector<Word> words;
    for (const Rect patch : patches) {
        const auto word = std::find_if(words.rbegin(), words.rend(), [&](const Word& before) {
            const float gap = patch.x - before.rect.right();
            const float tile = std::clamp(std::min(patch.width, before.last_width), patch.height, 2.5F * patch.height);
            return gap > -0.2F * tile && gap < 0.65F * tile &&
                   std::abs(patch.y - before.rect.y) < 0.25F * patch.height &&
                   std::abs(patch.bottom() - before.rect.bottom()) < 0.25F * patch.height;
        });
        if (word == words.rend()) {
            words.push_back({patch, patch.width});
        } else {
            *word = {joined(word->rect, patch), patch.width, word->patches + 1};
        }
    }
    std::erase_if(words, [](const Word& word) {
        return word.rect.width < 1.2F * word.rect.height || word.patches > kScoreDigits + 1;
    });
    std::ranges::stable_sort(words, std::greater{}, [](const Word& word) { return word.rect.height; });
    words.resize(std::min(words.size(), kMaxWords));
    return words;
}

// Blurred digits run together, so a word may have more digits than patches.
std::optional<NumberBox> number_in(const Frame& frame, const Word& word) {
    std::optional<NumberBox> best;
    float best_score = kConvincing;
    for (const int digits : {kLevelDigits, kLinesDigits, kScoreDigits, kScoreDigits + 1}) {
        const Rect rect{word.rect.x, word.rect.y, word.rect.width * digits / (digits - 0.125F),
                        word.rect.height * 8 / 7};
        const float stretch = rect.width / digits / rect.height;
        if (digits < word.patches || stretch < 0.6F || stretch > 2.8F) continue;
        const Fit fit = fitted(frame, {rect, digits}, 0);
        if (fit.score > best_score) std::tie(best, best_score) = std::pair(NumberBox{fit.rect, digits}, fit.score);
    }
    return best;
}

}  // namespace

std::optional<int> read_lines(const Frame& frame, NumberBox box) { return read_number(frame, box, 10); }

std::optional<int> read_level_digits(const Frame& frame, NumberBox box) { return read_number(frame, box, 16); }

std::optional<int> read_score(const Frame& frame, NumberBox box) {
    const std::optional<int> score = read_number(frame, box, 10);
    if (!score || box.digits != kScoreDigits || *score > kMaxoutScore) return score;
    // A wall beside the score could pass for a 1, but it goes on below the line.
    const Rect tile = tile_of(box, kScoreDigits);
    const Glyph seventh = read_glyph(frame, tile, 10);
    const bool stands_free = frame.luma(part_of(tile, 8, 8, {0, 8, 8, 2})) < 0.4F * frame.luma(tile);
    return seventh.match > kLikely && stands_free ? *score * 10 + seventh.value : score;
}

std::optional<NumberBox> fit_number(const Frame& frame, NumberBox guess) {
    const Fit fit = fitted(frame, guess, 2);
    return fit.score > 0 ? std::optional(NumberBox{fit.rect, guess.digits}) : std::nullopt;
}

std::vector<NumberBox> find_numbers(const Frame& frame) {
    const Thumbnail luma(frame, Thumbnail::Of::Luma, kDigitSearchRows);
    std::vector<NumberBox> numbers;
    for (const int threshold : {120, 170, 75}) {
        for (const Word& word : words_of(bright_patches(luma, threshold), frame.bounds().height / 8)) {
            const auto covers = [&](NumberBox known) {
                return shared_area(known.rect, word.rect) > 0.7F * area_of(word.rect);
            };
            if (std::ranges::any_of(numbers, covers)) continue;
            const std::optional<NumberBox> number = number_in(frame, word);
            if (!number) continue;
            std::erase_if(numbers, [&](NumberBox part) { return overlap(part.rect, number->rect); });
            numbers.push_back(*number);
        }
    }
    return numbers;
}

}  // namespace longbar
