#include "emulator/overrun.hpp"

#include <algorithm>

// All numbers here are cycles of the NTSC console's processor.
namespace longbar {

namespace {

struct Stretch {
    int first;
    int last;

    bool holds(int cycle) const { return cycle >= first && cycle <= last; }
};

// How much work fits between two interrupts. A frame has 29,780.5 cycles, of which chance takes a few: the instruction
// that the first interrupt met, the sprite copy's alignment and the generator's new bit.
constexpr Stretch kFrame{29'772, 29'782};

// After the score, the frame draws the piece and the preview, passes eight jump tables and plays the music.
// These stretches count from the start of that, for a flat T with the preview shown.
constexpr Stretch kPieceLoop{69, 499};
constexpr Stretch kPreviewLoop{1061, 1409};
constexpr int kPreviewCycles = 394;
constexpr std::array kJumps{1474, 1534, 1636, 1696, 1797, 1857, 1976, 2036};
constexpr Stretch kMusicEnds{2081 + 450, 2081 + 4500};

// From a jump's start: its address is in the bytes that the interrupt overwrites, but for a moment in the registers.
constexpr std::array<Stretch, 2> kAddressExposed{{{11, 29}, {35, 40}}};

// From the interrupt to the scoring. A tetris takes up to kFlashCycles more, by the frame counter.
int picture_cycles(const Console& console) {
    constexpr int kRedraw = 6756;
    constexpr int kWipe = 5982;
    constexpr int kLastQuickRow = 10;
    if (console.cleared_rows == 0) return kRedraw;
    int cycles = kWipe + (console.cleared_rows == kRowsInAClear ? 16 : 0);
    for (int row = 1; row < kRows; ++row) {
        if ((console.wiped_rows & row_bit(row)) != 0) cycles += row <= kLastQuickRow ? 95 : 97;
    }
    return cycles;
}
constexpr int kFlashCycles = 5;

// The music is fast while one row holds a block. That row is searched from the left.
std::optional<int> alarm_column(const Console& console) {
    constexpr int kAlarmRow = 5;
    for (int column = 0; column < kColumns; ++column) {
        if (console.field[field_index({kAlarmRow, column})] != 0) return column;
    }
    return std::nullopt;
}

int tempo_cycles(const Console& console, bool was_fast) {
    const auto column = alarm_column(console);
    return column ? 46 + 16 * *column + (was_fast ? 0 : 41) : 195 + (was_fast ? 38 : 0);
}

int line_count_cycles(const Console& before, const Console& after, const Trimmings& trimmings) {
    const int rows = before.cleared_rows;
    if (rows == 0) return 0;
    const bool tally_carries = ((trimmings.clears_by_size[rows - 1] + 1) & 0x0F) > 9;
    return 37 + 28 * rows + (tally_carries ? 11 : 0) + (after.lines / 10 != before.lines / 10 ? 79 : 0) +
           (after.lines / 100 != before.lines / 100 ? 12 : 0) + (after.level != before.level ? 18 : 0);
}

constexpr std::uint8_t two_digits(std::int64_t number) { return number / 10 % 10 * 16 + number % 10; }

// The game's score, of two decimal digits a byte. It is added to in binary, and each carry that mends it takes time.
// At 999,999 every addition carries all the way and is taken back, which is the slowest case.
class TimedScore {
public:
    explicit TimedScore(std::int64_t score)
        : ones_(two_digits(score)), hundreds_(two_digits(score / 100)), myriads_(two_digits(score / 10'000)) {}

    int cycles() const { return cycles_; }

    void add_push_down(int points) {
        cycles_ += 37;
        ones_ += points;
        mend_digit(ones_);
        if (ones_ >= kHundred) ones_ &= 0xF0;
        carry(ones_, hundreds_, 11);
    }

    void add(int points) {
        cycles_ += 83;
        ones_ += two_digits(points);
        carry(ones_, hundreds_, 11);
        hundreds_ += two_digits(points / 100);
        mend_digit(hundreds_);
        carry(hundreds_, myriads_, 14);
        mend_digit(myriads_);
        if (myriads_ < kHundred) return;
        cycles_ += 10;
        ones_ = hundreds_ = myriads_ = two_digits(kMaxoutScore);
    }

private:
    static constexpr std::uint8_t kHundred = 0xA0;

    void mend_digit(std::uint8_t& digits) {
        if ((digits & 0x0F) <= 9) return;
        cycles_ += 9;
        digits += 6;
    }

    void carry(std::uint8_t& from, std::uint8_t& into, int cycles) {
        if (from < kHundred) return;
        cycles_ += cycles;
        from -= kHundred;
        ++into;
    }

    std::uint8_t ones_;
    std::uint8_t hundreds_;
    std::uint8_t myriads_;
    int cycles_ = 53;
};

int score_cycles(const Console& before, int new_level) {
    TimedScore score(before.shown_score());
    if (before.push >= 2) score.add_push_down(before.push - 1);
    for (int level = 0; level <= new_level; ++level) score.add(clear_points(before.cleared_rows, 0));
    return score.cycles();
}

// The table of shapes runs over a page's edge within the flat Z, and each look past the edge takes a cycle more.
int extra_piece_cycles(const Console& console) {
    if (console.falling_hidden) return 12;
    const Orientation orientation = console.falling.orientation;
    if (orientation <= spawn_orientation(Piece::Z)) return orientation == spawn_orientation(Piece::Z) ? 8 : 0;
    const auto is_above_the_top = [](Cell cell) { return cell.row < 0; };
    return 12 - static_cast<int>(std::ranges::count_if(console.falling.cells(), is_above_the_top));
}

// Notes what an interrupt does that comes so long after the score is done. True for a crash.
bool note_interrupt(int cycle, int extra_piece_cycles, bool preview_hidden, OverrunForecast& forecast) {
    const auto note = [&](Overrun overrun) { forecast.possible.set(static_cast<std::size_t>(overrun)); };
    const int past_piece = cycle - extra_piece_cycles;
    const int past_preview = past_piece + (preview_hidden ? kPreviewCycles : 0);
    for (const int jump : kJumps) {
        if (std::ranges::none_of(kAddressExposed, [&](Stretch each) { return each.holds(past_preview - jump); }))
            continue;
        note(Overrun::Crash);
        return true;
    }
    // Either loop may end by chance, and is then mere lag.
    if (cycle >= kPieceLoop.first && past_piece <= kPieceLoop.last) note(Overrun::Confetti);
    if (!preview_hidden && kPreviewLoop.holds(past_piece)) note(Overrun::Confetti);
    if (past_preview <= kMusicEnds.last) note(Overrun::Lag);
    if (past_preview > kMusicEnds.first) note(Overrun::None);
    return false;
}

OverrunForecast forecast_of_frame(const Console& before, const Console& after, const Trimmings& trimmings) {
    const int scored = picture_cycles(before) + tempo_cycles(before, trimmings.fast_music) +
                       line_count_cycles(before, after, trimmings) + score_cycles(before, after.level);
    const int first = kFrame.first - (before.cleared_rows == kRowsInAClear ? kFlashCycles : 0);
    OverrunForecast forecast;
    int crashes = 0;
    for (int cycle = first; cycle <= kFrame.last; ++cycle) {
        if (note_interrupt(cycle - scored, extra_piece_cycles(before), trimmings.preview_hidden, forecast)) ++crashes;
    }
    forecast.crash_chance = static_cast<double>(crashes) / (kFrame.last - first + 1);
    return forecast;
}

}  // namespace

std::string_view name_of(Overrun overrun) {
    return std::array<std::string_view, 4>{"none", "lag", "confetti", "jump"}[static_cast<int>(overrun)];
}

bool calls_for_fast_music(const Console& console) { return alarm_column(console).has_value(); }

OverrunForecast foresee_overrun(const Console& console, Trimmings trimmings) {
    constexpr int kLongestEntryDelay = 40;
    Console after = console;
    after.paused = false;
    for (int frame = 0; frame < kLongestEntryDelay; ++frame) {
        if (after.state < PlayState::Lock || after.state > PlayState::Score) break;
        const Console before = after;
        after.step(0);
        if (before.state == PlayState::Lock) trimmings.fast_music = calls_for_fast_music(after);
        if (after.state == PlayState::GoalCheck) return forecast_of_frame(before, after, trimmings);
    }
    return {.possible = 1U << static_cast<int>(Overrun::None)};
}

OverrunForecast foresee_overrun(const Console& console, Trimmings trimmings, Placement placement, int push) {
    Console landed = console;
    landed.falling = placement;
    landed.falling_hidden = false;
    landed.state = PlayState::Lock;
    landed.push = push;
    return foresee_overrun(landed, trimmings);
}

}  // namespace longbar
