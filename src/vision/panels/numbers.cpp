#include "vision/panels/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

constexpr float kCapital = 7 / 8.0F;  // of a tile
constexpr float kBeyondDoubt = 0.85F;

// The odds of a letter against a digit, where a counter may have one, and where it may not. They are even in the first
// place of a score whose lines could have brought a million.
constexpr int kFewestLinesOfAMillion = 100;
constexpr float kRareLetter = 0.15F;
constexpr float kStrayLetter = 0.02F;

// Letters count on from 9, up to the base.
std::optional<int> digit_of(const Glyph& glyph, int base, float letter_odds) {
    float total = 0;
    float most = 0;
    std::optional<int> best;
    for (std::size_t i = 0; i < kGlyphs.size(); ++i) {
        const char shape = kGlyphs[i];
        const bool letter = shape >= 'A' && shape <= 'Z';
        const int value = letter ? shape - 'A' + 10 : shape >= '0' && shape <= '9' ? shape - '0' : base;
        const float odds = glyph.chances[i] * (!letter        ? (value < base ? 1 : 0.3F)
                                               : value < base ? letter_odds
                                                              : kStrayLetter);
        total += odds;
        if (value < base && odds > most) std::tie(most, best) = std::pair(odds, value);
    }
    return most > kBeyondDoubt * total ? best : std::nullopt;
}

// TetrisGYM writes the thousands of the lines over the dash, so that they join the caption.
void drop_caption(Word& word, float left) {
    constexpr int kShortestCaption = 4;
    const auto first = std::ranges::find_if(word.glyphs, [left](const Glyph& glyph) { return glyph.x > left; });
    const Word before{.glyphs = {word.glyphs.begin(), first}};
    if (std::ssize(before.glyphs) >= kShortestCaption && !before.is_number()) word.drop_left_of(left);
}

// A comma that was missed leaves the thousands standing apart.
bool may_be_one_number(const Word& before, const Word& word) {
    constexpr float kWidestGap = 1.6F;  // glyphs
    return word.glyphs.size() == 3 && before.is_number() && before.glyphs.back().room == word.glyphs[0].room &&
           word.rect.x - before.rect.right() < kWidestGap * word.rect.width / 3;
}

}  // namespace

TextLine NumberBox::line() const {
    return {{rect.x, rect.y, rect.width, rect.height * kCapital},
            stretch > 0 ? stretch : rect.width / digits / rect.height};
}

NumberBox box_of(const Word& word, float stretch) {
    const Rect rect{word.rect.x, word.rect.y, word.rect.width, word.rect.height / kCapital};
    return {rect, static_cast<int>(word.glyphs.size()), word.glyphs.size() > 1 && word.text().starts_with('0'), true,
            stretch};
}

std::optional<int> value_of(const Word& word, Counter counter, std::optional<int> lines) {
    const std::size_t count = word.glyphs.size();
    const bool level = counter == Counter::Level;
    const std::size_t most = level ? 3 : counter == Counter::Lines ? 4 : 8;
    if (word.marked || count > most || (word.grouped && counter != Counter::Score)) return std::nullopt;
    const bool runs_on = !word.grouped && count == (counter == Counter::Lines ? 3 : 6);
    const float letter_odds = counter == Counter::Score && lines >= kFewestLinesOfAMillion ? 1 : kRareLetter;
    int value = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const auto digit = digit_of(word.glyphs[i],
                                    level && count == 2 ? 16
                                    : runs_on && i == 0 ? 36
                                                        : 10,
                                    letter_odds);
        if (!digit) return std::nullopt;
        value = value * (level ? 16 : 10) + *digit;
    }
    return value;
}

std::optional<Word> word_in(const FlatFrame& screen, const NumberBox& box) {
    TextLine line = box.line();
    const Rect home = line.band;
    const float pitch = line.stretch * box.rect.height;
    for (const float margin : {2.2F, 9.0F}) {
        line.band = centred(home, home.width + 2 * margin * pitch, home.height);
        const std::vector<Word> words = read_words(screen, line);
        const auto inside = [&](const Word& word) { return shared_width(word.rect, home) > 0.4F * pitch; };
        // Two words are the halves of a number with an illegible digit.
        if (std::ranges::count_if(words, inside) != 1) return std::nullopt;
        const auto found = std::ranges::find_if(words, inside);
        const bool has_grown = std::ssize(found->glyphs) > box.digits;  // as a score does, and the lines do not
        if (has_grown && found != words.begin() && may_be_one_number(found[-1], *found)) return std::nullopt;
        Word word = *found;
        if (box.padded) drop_caption(word, home.x - pitch);
        if (box.padded && std::ssize(word.glyphs) == box.digits) word.marked = false;  // by a scrap of its panel
        if (std::min(word.rect.x - line.band.x, line.band.right() - word.rect.right()) > 1.1F * pitch && !word.marked)
            return word;
    }
    return std::nullopt;
}

std::optional<int> read_number(const FlatFrame& screen, const NumberBox& box, Counter counter,
                               std::optional<int> lines) {
    const std::optional<Word> word = word_in(screen, box);
    const int fewest = counter == Counter::Score ? (box.padded ? 6 : 1) : counter == Counter::Lines ? 3 : 2;
    if (!word || std::ssize(word->glyphs) < std::min(fewest, box.digits)) return std::nullopt;
    return value_of(*word, counter, lines);
}

std::optional<int> read_number_carefully(const FlatFrame& screen, const NumberBox& box, Counter counter,
                                         std::optional<int> lines) {
    std::vector<int> values;
    for (const Rect change : {Rect{0, 0, 1, 1}, Rect{0.1F, -0.04F, 1, 1.04F}, Rect{-0.1F, 0.04F, 1, 1}}) {
        NumberBox other = box;
        other.rect = {box.rect.x + change.x * box.rect.height, box.rect.y + change.y * box.rect.height, box.rect.width,
                      box.rect.height * change.height};
        const std::optional<Word> word = word_in(screen, other);
        const int more = word ? static_cast<int>(word->glyphs.size()) - box.digits : -1;
        if (box.bare ? more != 0 : !word || (box.padded && more < 0)) continue;
        if (const auto value = value_of(*word, counter, lines); value) values.push_back(*value);
    }
    const bool agreed = values.size() >= 2 && std::ranges::min(values) == std::ranges::max(values);
    return agreed ? std::optional(values[0]) : std::nullopt;
}

}  // namespace longbar
