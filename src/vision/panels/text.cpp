#include "vision/panels/text.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "net/perceptron.hpp"
#include "vision/geometry/rects.hpp"
#include "vision/geometry/regions.hpp"

namespace longbar {

namespace {

constexpr int kWindowStep = 2;  // samples
constexpr int kMaxColumns = 600;
constexpr std::size_t kMaxLines = 250;
constexpr float kSpace = 1.27F;  // pitches from one glyph to the next
constexpr float kJitter = 0.26F;
constexpr float kCrowded = 0.6F;
constexpr float kNarrowSpace = 1.75F;
constexpr float kWideSpace = 2.3F;

float digit_chance(const Glyph& glyph) { return std::accumulate(&glyph.chances[1], &glyph.chances[11], 0.0F); }
bool is_punctuation(const Glyph& glyph) {
    return std::string_view(",-+%:").find(glyph.likeliest()) != std::string_view::npos;
}

// A wall beside a number could pass for a 1, and a double one for an H, but it goes on above and below the line.
// Returns for each column how many walls there are up to it.
std::vector<int> remove_walls(std::span<float> strip, int columns) {
    constexpr int kAround = 8;      // columns
    constexpr float kWall = 0.22F;  // of the contrast around it
    std::vector<float> grounds(columns);
    std::vector<float> peaks(columns);
    for (int x = 0; x < columns; ++x) {
        grounds[x] = peaks[x] = strip[x];
        for (int y = 1; y < kWindowRows; ++y) {
            grounds[x] = std::min(grounds[x], strip[y * columns + x]);
            peaks[x] = std::max(peaks[x], strip[y * columns + x]);
        }
        for (int y = 0; y < kWindowRows; ++y) strip[y * columns + x] -= grounds[x];
    }
    std::vector<int> rooms(columns);
    for (int x = 1; x < columns; ++x) {
        const int from = std::max(x - kAround, 0);
        const int to = std::min(x + kAround, columns);
        const float paper = *std::min_element(grounds.begin() + from, grounds.begin() + to);
        const float ink = *std::max_element(peaks.begin() + from, peaks.begin() + to) - paper;
        const bool even = grounds[x] - paper > 0.5F * (peaks[x] - paper);
        rooms[x] = rooms[x - 1] + (even && grounds[x] - paper > kWall * ink ? 1 : 0);
    }
    return rooms;
}

// What each window sees in its middle, from the left.
std::vector<Glyph> slide_along(const FlatFrame& screen, TextLine line) {
    const float down = line.band.height / kTextRows;
    const float across = down * line.stretch;
    const int columns = static_cast<int>(std::min<float>(line.band.width / across, kMaxColumns)) + kWindowColumns;
    const float left = line.band.x - across * kWindowColumns / 2;
    std::vector<float> strip(columns * kWindowRows);
    screen.luma({left, line.band.y - 2 * down, columns * across, kWindowRows * down}, columns, strip);
    const std::vector<int> rooms = remove_walls(strip, columns);
    std::vector<Glyph> windows;
    std::vector<std::size_t> inked;
    std::vector<float> inputs((columns / kWindowStep + 1) * kGlyphInputs);
    for (int column = 0; column + kWindowColumns <= columns; column += kWindowStep) {
        const auto room = std::span(inputs).subspan(inked.size() * kGlyphInputs, kGlyphInputs);
        if (glyph_inputs(&strip[column], columns, room)) inked.push_back(windows.size());
        windows.push_back({line.band.x + column * across, rooms[column + kWindowColumns / 2], {1}});
    }
    std::vector<float> outputs = glyph_network().run(std::span(inputs).first(inked.size() * kGlyphInputs));
    for (std::size_t i = 0; i < inked.size(); ++i) {
        auto& chances = windows[inked[i]].chances;
        std::copy_n(&outputs[i * kGlyphOutputs], chances.size(), chances.begin());
        softmax(chances);
    }
    return windows;
}

// A glyph is a run of windows that see one, and the surest of them say which.
std::vector<Glyph> glyphs_in(const std::vector<Glyph>& windows) {
    constexpr float kTrace = 0.25F;
    constexpr std::size_t kLongestRun = 3;
    const auto ink = [&](std::size_t i) { return i < windows.size() ? 1 - windows[i].chances[0] : 0; };
    std::vector<Glyph> glyphs;
    for (std::size_t i = 0; i < windows.size(); ++i) {
        if (ink(i) < kTrace) continue;
        Glyph glyph{.room = windows[i + (ink(i + 1) > ink(i) ? 1 : 0)].room};
        float weights = 0;
        float inks = 0;
        for (const std::size_t first = i;; ++i) {
            const float weight = std::pow(std::ranges::max(std::span(windows[i].chances).subspan(1)), 6.0F) + 1e-9F;
            for (std::size_t k = 0; k < glyph.chances.size(); ++k) glyph.chances[k] += weight * windows[i].chances[k];
            glyph.x += ink(i) * windows[i].x;
            weights += weight;
            inks += ink(i);
            const bool valley = i > first && ink(i) < 0.8F * std::min(ink(i - 1), ink(i + 1));
            if (ink(i + 1) < kTrace || valley || i - first == kLongestRun) break;
        }
        glyph.x /= inks;
        for (float& chance : glyph.chances) chance /= weights;
        glyphs.push_back(glyph);
    }
    return glyphs;
}

float pitch_of(const std::vector<Glyph>& glyphs, TextLine line) {
    const float unit = line.band.height * line.stretch;
    std::vector<float> steps;
    for (std::size_t i = 1; i < glyphs.size(); ++i) {
        const float step = glyphs[i].x - glyphs[i - 1].x;
        if (!is_punctuation(glyphs[i]) && !is_punctuation(glyphs[i - 1]) && step > 0.5F * unit && step < 1.75F * unit)
            steps.push_back(step);
    }
    if (steps.empty()) return unit * 8 / 7;
    // A glyph's place is known only to a window's step, so the usual steps are averaged.
    std::ranges::sort(steps);
    std::erase_if(steps,
                  [usual = steps[(steps.size() - 1) / 2]](float step) { return std::abs(step / usual - 1) > kJitter; });
    return std::accumulate(steps.begin(), steps.end(), 0.0F) / static_cast<float>(steps.size());
}

// A label in small print, a bullet or an arrow may touch a number. Unlike a digit, it does not span the line's height.
void drop_small_print(const FlatFrame& screen, Word& word) {
    constexpr int kWide = 8;
    constexpr int kHighestSmallPrint = kTextRows * 7 / 10;
    if (word.glyphs.size() <= 2 || word.glyphs[0].likeliest() != '?' || !word.is_number()) return;
    const float pitch = word.rect.width / static_cast<float>(word.glyphs.size());
    std::array<float, kWide * kTextRows> lumas;
    screen.luma({word.glyphs[0].x - 0.5F * pitch, word.rect.y, 0.85F * pitch, word.rect.height}, kWide, lumas);
    const auto [paper, ink] = std::ranges::minmax(lumas);
    const auto is_inked = [faintest = std::lerp(paper, ink, 0.4F)](float luma) { return luma > faintest; };
    const auto first = std::ranges::find_if(lumas, is_inked) - lumas.begin();
    const auto last = lumas.rend() - std::find_if(lumas.rbegin(), lumas.rend(), is_inked) - 1;
    if (last / kWide - first / kWide < kHighestSmallPrint) word.drop_left_of(word.glyphs[1].x - pitch / 2);
}

bool is_mostly_digits(const Word& word) {
    const auto is_letter = [](const Glyph& glyph) { return digit_chance(glyph) < 0.3F && glyph.chance_of('?') < 0.5F; };
    return 2 * std::ranges::count_if(word.glyphs, is_letter) < std::ssize(word.glyphs);
}

// The halves of two neighbours may look like a third glyph, which then stands too close to them.
std::vector<Glyph> without_crowding(const std::vector<Glyph>& glyphs, float pitch) {
    const auto sureness = [](const Glyph& glyph) { return glyph.chance_of(glyph.likeliest()); };
    std::vector<Glyph> kept;
    for (const Glyph& glyph : glyphs) {
        const bool crowded = !kept.empty() && glyph.x - kept.back().x < kCrowded * pitch && !is_punctuation(glyph) &&
                             !is_punctuation(kept.back());
        if (!crowded) {
            kept.push_back(glyph);
        } else if (sureness(glyph) > sureness(kept.back())) {
            kept.back() = glyph;
        }
    }
    return kept;
}

// A word, and what stands between it and the one before.
struct Token {
    Word word;
    char before = ' ';
    float gap = 0;  // from glyph to glyph, in pitches
};

std::vector<Token> tokens_of(const std::vector<Glyph>& glyphs, TextLine line) {
    const float pitch = pitch_of(glyphs, line);
    std::vector<Token> tokens;
    const Glyph* mark = nullptr;
    for (const Glyph& glyph : without_crowding(glyphs, pitch)) {
        const bool apart = tokens.empty() || tokens.back().word.glyphs.back().room != glyph.room;
        const float gap = apart ? 99 : (glyph.x - tokens.back().word.glyphs.back().x) / pitch;
        if (is_punctuation(glyph)) {
            const bool trailing = glyph.likeliest() == '%' ||
                                  (glyph.likeliest() == ':' && gap < kSpace && tokens.back().word.is_number());
            if (trailing && gap < kWideSpace) tokens.back().word.marked = true;
            mark = &glyph;
            continue;
        }
        const Rect tile = centred({glyph.x, line.band.y, 0, line.band.height}, pitch, line.band.height);
        if (gap > kSpace || mark != nullptr) {
            const bool touches = mark != nullptr && mark->room == glyph.room && glyph.x - mark->x < 1.6F * pitch;
            tokens.push_back({{tile}, touches ? mark->likeliest() : ' ', gap});
        }
        tokens.back().word.rect = joined(tokens.back().word.rect, tile);
        tokens.back().word.glyphs.push_back(glyph);
        mark = nullptr;
    }
    return tokens;
}

// Patches that stand side by side at one height.
std::vector<Rect> rows_of_patches(std::vector<Rect> patches, float stretch, float shortest, float tallest) {
    std::erase_if(patches, [&](Rect patch) {
        return patch.height > tallest || patch.height < shortest || patch.width < 0.2F * patch.height ||
               patch.width > 14 * stretch * patch.height;
    });
    std::ranges::sort(patches, {}, &Rect::x);
    std::vector<Rect> rows;
    std::vector<Rect> open;
    for (const Rect patch : patches) {
        const auto passed =
            std::ranges::partition(open, [&](Rect row) { return patch.x - row.right() < 1.7F * stretch * row.height; });
        rows.insert(rows.end(), passed.begin(), passed.end());
        open.erase(passed.begin(), passed.end());
        const auto row = std::ranges::find_if(open, [&](Rect before) {
            return std::abs(patch.y - before.y) + std::abs(patch.bottom() - before.bottom()) <=
                   0.24F * patch.height + 0.5F;
        });
        if (row == open.end()) {
            open.push_back(patch);
        } else {
            *row = {row->x, (row->y + patch.y) / 2, std::max(patch.right(), row->right()) - row->x,
                    (row->height + patch.height) / 2};
        }
    }
    rows.insert(rows.end(), open.begin(), open.end());
    std::erase_if(rows, [&](Rect row) { return row.width < 0.6F * stretch * row.height; });
    std::ranges::stable_sort(rows, std::greater{}, [](Rect row) { return std::min(row.width / row.height, 4.0F); });
    rows.resize(std::min(rows.size(), kMaxLines));
    return rows;
}

// The number of glyphs, less those in doubt.
float legibility(const Word& word) {
    float total = 0;
    for (const Glyph& glyph : word.glyphs)
        total += glyph.likeliest() == '?' ? 0 : glyph.chance_of(glyph.likeliest()) - 0.3F;
    return total;
}

}  // namespace

char Glyph::likeliest() const {
    return kGlyphs[std::max_element(chances.begin() + 1, chances.end()) - chances.begin()];
}

// The first place of a counter may be a letter.
bool Word::is_number() const {
    float digits = 0;
    int letters = 0;
    for (const Glyph& glyph : std::span(glyphs).subspan(glyphs.size() > 2 ? 1 : 0)) {
        digits += digit_chance(glyph) - 0.55F;
        letters += digit_chance(glyph) < 0.1F ? 1 : 0;
    }
    return digits > 0 && letters <= (glyphs.size() >= 5 ? 1 : 0);
}

void Word::drop_left_of(float left) {
    std::erase_if(glyphs, [left](const Glyph& glyph) { return glyph.x <= left; });
    rect = {left, rect.y, rect.right() - left, rect.height};
}

bool Word::is_legible() const { return legibility(*this) > 0.55F * glyphs.size(); }

std::string Word::text() const {
    const bool number = is_number();
    std::string text;
    for (const Glyph& glyph : glyphs) {
        const auto digit = std::max_element(&glyph.chances[1], &glyph.chances[11]) - &glyph.chances[1];
        text += number && digit_chance(glyph) > 0.2F ? static_cast<char>('0' + digit) : glyph.likeliest();
    }
    return text;
}

TextLine fitted_to_ink(const FlatFrame& screen, TextLine line) {
    constexpr int kPerHeight = 12;
    constexpr int kSampledRows = 2 * kPerHeight;
    const Rect area = centred(line.band, line.band.width, 2 * line.band.height);
    const int columns = std::clamp(static_cast<int>(7 * area.width / line.band.height / line.stretch), 4, 64);
    std::vector<float> samples(columns * kSampledRows);
    screen.luma(area, columns, samples);
    std::array<float, kSampledRows> inks;
    for (int row = 0; row < kSampledRows; ++row) {
        const auto first = samples.begin() + row * columns;
        const auto bright = first + columns - 1 - columns / 8;
        std::nth_element(first, bright, first + columns);
        inks[row] = *bright;
    }
    const auto edge = [&](int expected, float sign) {
        const auto rise = [&](int at) { return std::max(sign * (inks[at] - inks[at - 1]), 0.0F); };
        const auto merit = [&](int at) {
            return (2 * rise(at) + rise(at - 1) + rise(at + 1)) * (1 - 0.08F * std::abs(at - expected));
        };
        int best = expected;
        for (int at = expected - 4; at <= expected + 4; ++at) best = merit(at) > merit(best) ? at : best;
        const float nudge = (rise(best + 1) - rise(best - 1)) / (rise(best - 1) + rise(best) + rise(best + 1) + 1);
        return area.y + (best + nudge) * area.height / kSampledRows;
    };
    const float top = edge(kPerHeight / 2, 1);
    line.band = {area.x, top, area.width, std::max(edge(kPerHeight * 3 / 2, -1) - top, line.band.height / 2)};
    return line;
}

std::vector<Word> read_words(const FlatFrame& screen, TextLine line) {
    std::vector<Word> words;
    for (Token& token : tokens_of(glyphs_in(slide_along(screen, line)), line)) {
        Word& word = token.word;
        drop_small_print(screen, word);
        Word* last = words.empty() ? nullptr : &words.back();
        const bool near = last != nullptr && token.gap < kWideSpace;
        const bool after_number = near && last->is_number();
        const bool is_group = after_number && word.is_number() && word.glyphs.size() == 3 &&
                              (last->grouped || last->glyphs.size() <= 3) &&
                              (token.before == ' ' || token.before == ',');
        if (is_group) {
            last->rect = joined(last->rect, word.rect);
            last->glyphs.insert(last->glyphs.end(), word.glyphs.begin(), word.glyphs.end());
            last->grouped = true;
            last->marked = last->marked || word.marked;
            continue;
        }
        // A group with an illegible digit must not leave the others to pass for a whole number.
        if (last != nullptr && token.gap < kNarrowSpace && token.before != '-' && is_mostly_digits(*last) &&
            is_mostly_digits(word) && (last->grouped || last->glyphs.size() <= 3) &&
            std::abs(std::ssize(word.glyphs) - 3) <= 1)
            last->marked = word.marked = true;
        word.dashed = token.before == '-';
        if (token.before == '+' || (after_number && (token.before == ',' || token.before == ':'))) word.marked = true;
        if (after_number && token.before == ',') last->marked = true;
        words.push_back(std::move(word));
    }
    return words;
}

std::vector<Word> find_words(const FlatFrame& screen, const Thumbnail& luma, float stretch, float tallest) {
    std::vector<Word> words;
    std::vector<Rect> tried;
    for (const int threshold : {125, 175, 70}) {
        for (const Rect row : rows_of_patches(bright_patches(luma, threshold), stretch, 4.5F * luma.scale, tallest)) {
            float known = 0;
            for (const Word& word : words) {
                if (shared_area(word.rect, row) > 0 && word.is_legible()) known += shared_area(word.rect, row);
            }
            const auto is_same = [&](Rect other) { return likeness(other, row) > 0.85F; };
            if (known > 0.7F * area_of(row) || std::ranges::any_of(tried, is_same)) continue;
            tried.push_back(row);
            TextLine line = fitted_to_ink(screen, {row, stretch});
            const float margin = 1.2F * stretch * row.height;
            line.band = centred(line.band, row.width + 2 * margin, line.band.height);
            for (Word& word : read_words(screen, line)) {
                const auto is_rival = [&](const Word& other) { return overlap(other.rect, word.rect); };
                float rivals = 0;
                for (const Word& other : words) rivals += is_rival(other) ? legibility(other) : 0;
                if (shared_width(word.rect, row) <= 0 || legibility(word) <= rivals + 0.05F) continue;
                std::erase_if(words, is_rival);
                words.push_back(std::move(word));
            }
        }
    }
    return words;
}

}  // namespace longbar
