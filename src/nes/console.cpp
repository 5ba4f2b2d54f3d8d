#include "nes/console.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace longbar {

namespace {

using namespace button;

constexpr int kWipeSteps = 5;
constexpr int kWipeStepFrames = 4;
constexpr int kRowsTested = 4;
constexpr int kRowsRedrawnEachFrame = 4;
constexpr int kSoftDropDue = 3;  // its clock runs from 1, so a row takes two frames

bool fits(const Console& console, Placement placement) {
    return std::ranges::all_of(placement.cells(), [&](Cell cell) {
        return cell.column >= 0 && cell.column < kColumns && cell.row < kRows && console.field[field_index(cell)] == 0;
    });
}

bool try_move(Console& console, Placement placement) {
    if (!fits(console, placement)) return false;
    console.falling = placement;
    return true;
}

std::uint8_t first_row_touched(const Console& console) { return std::max(console.falling.y - 2, 0); }

void update_picture(Console& console) {
    if (console.state == PlayState::Wipe) {
        if (console.frame_counter % kWipeStepFrames == 0 && ++console.step_in_state == kWipeSteps)
            console.state = PlayState::Score;
        console.redraw = 0;
    } else if (console.redraw < kRows) {
        console.redraw += kRowsRedrawnEachFrame;
        if (console.redraw >= kRows) console.redraw = Console::kRedrawIdle;
    }
}

void shift(Console& console, Buttons pressed) {
    if ((console.held & kDown) != 0 || (console.held & kSideways) == 0) return;
    const Timing& timing = console.timing();
    if ((pressed & kSideways) != 0) {
        console.das = 0;
    } else if (++console.das >= timing.full_charge) {
        console.das = timing.repeat_charge;
    } else {
        return;
    }
    if (!try_move(console, console.falling.moved((console.held & kRight) != 0 ? 1 : -1, 0)))
        console.das = timing.full_charge;
}

void rotate(Console& console, Buttons pressed) {
    if ((pressed & (kA | kB)) != 0) try_move(console, console.falling.turned((pressed & kA) != 0 ? 1 : -1));
}

// Runs the soft drop's clock, and says whether it forces a fall.
bool soft_drop(Console& console, Buttons pressed) {
    if (console.soft == 0) {
        if ((pressed & kDirections) == kDown && (console.held & kSideways) == 0) console.soft = 1;
    } else if ((console.held & kDirections) != kDown) {
        console.soft = 0;
        console.push = 0;
    } else if (++console.soft >= kSoftDropDue) {
        console.soft = 1;
        ++console.push;
        return true;
    }
    return false;
}

void drop(Console& console, Buttons pressed) {
    if (console.soft < 0) {
        if ((pressed & kDown) == 0) {
            ++console.soft;
            return;
        }
        console.soft = 0;
    }
    if (!soft_drop(console, pressed) && console.fall < console.gravity().frames) return;
    console.fall = 0;
    if (!try_move(console, console.falling.moved(0, 1))) {
        console.state = PlayState::Lock;
        console.redraw = std::min(console.redraw, first_row_touched(console));
    }
}

void control(Console& console, Buttons pressed) {
    shift(console, pressed);
    rotate(console, pressed);
    drop(console, pressed);
    if (console.gravity().rows == 1) return;
    // TetrisGYM's double speed: shifts and turns come once a frame, and the drop three times. The second is always
    // due, and the third only runs the soft drop's clock.
    console.fall = 1;
    drop(console, pressed);
    if ((console.held & kDown) != 0 && console.soft >= 0) drop(console, pressed);
}

void lock(Console& console) {
    if (!fits(console, console.falling)) {
        console.state = PlayState::GameOver;
    } else if (console.redraw == Console::kRedrawIdle) {
        for (const Cell cell : console.falling.cells()) {
            console.field[field_index(cell)] = block_kind(console.falling.piece());
        }
        console.redraw = first_row_touched(console);
        console.step_in_state = 0;
        console.state = PlayState::TestRows;
    }
}

void remove_row(Console& console, int row) {
    // The game copies the cells above the row, counting them in one byte. For row 0 the count wraps round.
    const int moved = row == 0 ? static_cast<int>(console.field.size()) - kColumns : row * kColumns;
    std::copy_backward(console.field.begin(), console.field.begin() + moved, console.field.begin() + moved + kColumns);
    std::fill_n(console.field.begin(), kColumns, 0);
}

void test_row(Console& console) {
    if (console.redraw != Console::kRedrawIdle) return;
    const int row = first_row_touched(console) + console.step_in_state;
    const auto cells = std::span(console.field).subspan(row * kColumns, kColumns);
    if (std::ranges::find(cells, 0) == cells.end()) {
        remove_row(console, row);
        ++console.cleared_rows;
        if (row < kRows) console.wiped_rows |= row_bit(row);
        console.falling_hidden = true;
    }
    if (++console.step_in_state == kRowsTested) {
        console.redraw = 0;
        console.step_in_state = 0;
        console.state = console.cleared_rows > 0 ? PlayState::Wipe : PlayState::Score;
    }
}

// The game adds push-down points in binary to two decimal digits, and mends the sum only in part.
std::int64_t with_push_down(std::int64_t score, int points) {
    const int digits = static_cast<int>(score % 100);
    int sum = (digits / 10 * 16 + digits % 10 + points) & 0xFF;
    if ((sum & 0x0F) > 9) sum += 6;
    if (sum >= 0xA0) sum &= 0xF0;
    return score - digits + (sum >> 4) * 10 + (sum & 0x0F);
}

void count_score(Console& console) {
    console.level = level_after(console.level, console.lines, console.cleared_rows);
    console.lines += console.cleared_rows;
    if (console.push >= 2) console.score = with_push_down(console.score, console.push - 1);
    console.score += clear_points(console.cleared_rows, console.level);
    console.push = 0;
    console.cleared_rows = 0;
    console.wiped_rows = 0;
    console.state = PlayState::GoalCheck;
}

Piece deal(Console& console) { return console.gym ? console.gym->draw() : console.generator.draw(); }

void spawn(Console& console) {
    if (console.redraw != Console::kRedrawIdle) return;
    console.falling = spawn_placement(console.next);
    console.falling_hidden = false;
    console.next = deal(console);
    console.fall = 0;
    console.soft = 0;
    console.state = PlayState::Control;
}

void run_state(Console& console, Buttons pressed) {
    ++console.fall;
    switch (console.state) {
        case PlayState::Control: control(console, pressed); break;
        case PlayState::Lock: lock(console); break;
        case PlayState::TestRows: test_row(console); break;
        case PlayState::Score: count_score(console); break;
        case PlayState::GoalCheck: console.state = PlayState::Garbage; break;
        case PlayState::Garbage: console.state = PlayState::Spawn; break;
        case PlayState::Spawn: spawn(console); break;
        case PlayState::Wipe:
        case PlayState::GameOver: break;
    }
}

}  // namespace

Console Console::start(const Rules& rules, std::uint64_t seed, const GameStart& from) {
    constexpr int kRngPeriod = 32'767;
    Random random = Random::stream(seed, 0);
    Console console{.level = from.level(rules),
                    .lines = from.lines,
                    .score = from.score,
                    .soft = static_cast<std::int8_t>(-rules.timing().first_piece_frames),
                    .killscreen = rules.killscreen,
                    .region = rules.region};
    for (int frames = random.below(kRngPeriod); frames > 0; --frames) console.generator.step();
    console.generator.spawn_count = random.below(256);
    console.frame_counter = random.below(256);
    if (from.gym_seed) console.gym = GymGenerator::of(*from.gym_seed);
    console.falling = spawn_placement(from.piece.value_or(deal(console)));
    console.generator.step();
    console.next = from.next.value_or(deal(console));
    if (!from.is_under_way()) return console;

    for (int cell = 0; cell < kCells; ++cell)
        console.field[cell] = from.board.filled(cell / kColumns, cell % kColumns) ? 1 : 0;
    console.soft = 0;
    console.redraw = kRedrawIdle;
    console.das = rules.timing().full_charge;
    return console;
}

void Console::step(Buttons buttons) {
    if (!paused) update_picture(*this);
    ++frame_counter;
    generator.step();
    const Buttons pressed = buttons & ~held;
    held = buttons;
    if (paused) {
        paused = pressed != kStart;
        if (!paused) redraw = 0;
        return;
    }
    if (!stalled) run_state(*this, pressed);
    stalled = !stalled && held == (kSideways | kDown);
    if (!stalled && (pressed & kStart) != 0 && !game_over()) paused = true;
}

Board Console::board() const {
    Board board;
    for (int row = -kHiddenRows; row < kRows; ++row) {
        for (int column = 0; column < kColumns; ++column) {
            if (field[field_index({row, column})] != 0) board.fill(row, column);
        }
    }
    return board;
}

Situation Console::situation(const Rules& rules) const {
    return {.board = board(),
            .piece = falling.piece(),
            .next = rules.preview ? std::optional(next) : std::nullopt,
            .level = level,
            .lines = lines,
            .das_charge = static_cast<std::uint8_t>(rules.limits.das ? std::min<int>(das, timing().full_charge) : 0),
            .rules = rules,
            .score = score};
}

}  // namespace longbar
