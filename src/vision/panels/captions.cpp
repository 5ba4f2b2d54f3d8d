#include "vision/panels/captions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "vision/geometry/rects.hpp"

namespace longbar {

namespace {

using enum Caption;

constexpr std::pair<std::string_view, Caption> kCaptions[] = {
    {"SCORE", Score},   {"LINES", Lines},      {"LINE", Lines},       {"LEVEL", Level},      {"LVL", Level},
    {"LV", Level},      {"TOP", Other},        {"HIGH", Other},       {"BEST", Other},       {"PB", Other},
    {"PACE", Other},    {"RUNWAY", Other},     {"PROJECTION", Other}, {"TRANSITION", Other}, {"TARGET", Other},
    {"LEAD", Other},    {"DIFF", Other},       {"TOTAL", Other},      {"EFF", Other},        {"EFFICIENCY", Other},
    {"TRT", Other},     {"RATE", Other},       {"TETRIS", Other},     {"BRN", Other},        {"BURN", Other},
    {"DRT", Other},     {"DROUGHT", Other},    {"DAS", Other},        {"HZ", Other},         {"SEED", Other},
    {"TIME", Other},    {"ROUND", Other},      {"MATCH", Other},      {"GAME", Other},       {"RESULT", Other},
    {"RANKING", Other}, {"STATISTICS", Other}, {"HEIGHT", Other},
};

// How badly the glyphs spell a text: about 1 for each that is wrong, missing or one too many.
float misspelling(std::span<const Glyph> glyphs, std::string_view text) {
    std::vector<float> costs(text.size() + 1);
    std::iota(costs.begin(), costs.end(), 0.0F);
    for (const Glyph& glyph : glyphs) {
        float diagonal = costs[0]++;
        for (std::size_t i = 0; i < text.size(); ++i) {
            const float doubt = std::min(-std::log(glyph.chance_of(text[i] == 'O' ? '0' : text[i]) + 1e-6F) / 6, 1.0F);
            diagonal = std::exchange(costs[i + 1], std::min({diagonal + doubt, costs[i] + 1, costs[i + 1] + 1}));
        }
    }
    return costs.back();
}

bool is_coloured(const FlatFrame& screen, Rect rect) {
    constexpr int kSamples = 4 * 32;
    std::array<float, kSamples> lumas;
    screen.luma(rect, 32, lumas);
    const auto [luma, blue, red] = screen.mean_colour(rect);
    return length_of({blue, red}) > 6 + 0.42F * (luma - std::ranges::min(lumas));
}

// From a word down or on to a number, in heights of the larger; nothing if it stands in neither way.
std::optional<float> lead_to(Rect word, Rect number) {
    const float height = std::max(word.height, number.height);
    const float across = -shared_width(word, number) / height;
    const float down = (number.y - word.bottom()) / height;
    if (down > -0.2F && down < 1.9F && across < 0.3F) return std::max(down, 0.0F);
    const bool in_line = shared_height(word, number) > 0.6F * std::min(word.height, number.height);
    if (in_line && word.x < number.x && across < 7) return std::max(across, 0.0F) / 3 + 0.2F;
    return std::nullopt;
}

}  // namespace

Caption caption_in(const Word& word) {
    Caption best = None;
    float least = 1;
    for (const auto& [text, caption] : kCaptions) {
        const float allowed = text.size() <= 3 ? 0.2F * text.size() : 0.3F * text.size() - 0.3F;
        const float share = misspelling(word.glyphs, text) / allowed;
        if (share < least) std::tie(least, best) = std::pair(share, caption);
    }
    return best;
}

std::vector<CaptionedNumber> captioned_numbers(const FlatFrame& screen, std::span<const Word> words) {
    std::vector<Caption> captions(words.size());
    std::ranges::transform(words, captions.begin(), caption_in);
    // A name in round letters passes for a number, but for a letter or two.
    const auto is_long = [](const Word& word) {
        return word.is_number() && word.glyphs.size() >= (word.is_legible() ? 4 : 6) &&
               word.text().find_first_not_of("0123456789?", 1) == std::string::npos;
    };
    // Whether another number is nearer to the word than this one is, and so has taken it.
    const auto is_taken = [&](const Word& word, const Word& number, float lead) {
        return std::ranges::any_of(words, [&](const Word& other) {
            const bool same_line =
                shared_height(other.rect, number.rect) > 0 && shared_height(word.rect, number.rect) <= 0;
            return &other != &word && !same_line && other.is_number() && other.glyphs.size() > 1 &&
                   lead_to(word.rect, other.rect).value_or(lead) < lead;
        });
    };
    std::vector<CaptionedNumber> numbers;
    for (const Word& number : words) {
        if (!number.is_number() || captions[&number - words.data()] != None) continue;
        CaptionedNumber& found = numbers.emplace_back(CaptionedNumber{number, None, is_coloured(screen, number.rect)});
        float nearest = 9;
        for (const Word& word : words) {
            const std::optional<float> lead = lead_to(word.rect, number.rect);
            const bool follows = word.rect.x > number.rect.x && shared_height(word.rect, number.rect) > 0 &&
                                 shared_width(word.rect, number.rect) > -number.rect.height;
            if (follows && !word.is_number() && word.glyphs.size() >= 2) found.named = true;
            if (&word == &number || !lead || *lead > nearest) continue;
            const bool over_its_lead = is_long(word) && is_long(number) && word.rect.bottom() < middle_y(number.rect) &&
                                       *lead < 1.3F && word.rect.height < 1.6F * number.rect.height;
            const Caption caption = over_its_lead ? Other : captions[&word - words.data()];
            if (caption == None && !word.is_number() && word.glyphs.size() >= 2 && word.is_legible() && *lead < 0.9F)
                found.named = true;
            if (caption == None || (!over_its_lead && is_taken(word, number, *lead))) continue;
            std::tie(nearest, found.caption) = std::pair(*lead, caption);
        }
    }
    return numbers;
}

}  // namespace longbar
