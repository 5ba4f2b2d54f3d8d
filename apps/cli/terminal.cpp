#include "cli/terminal.hpp"

#include <cstdlib>
#include <thread>

#include "cli/output.hpp"
#include "core/text.hpp"
#include "host/interrupt.hpp"

namespace longbar::cli {

namespace {

using namespace std::chrono_literals;

constexpr auto kPictureInterval = 16ms;
constexpr double kFastestPacedSpeed = 512;
constexpr double kSlowestSpeed = 1.0 / 16;

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

// In the 6x6x6 cube of the 256 colours that nearly every terminal has.
std::string colour_code(Rgb colour) {
    const auto step = [](int value) { return value < 75 ? 0 : (value - 35) / 40; };
    return fmt::format("\x1b[38;5;{}m", 16 + 36 * step(colour.red) + 6 * step(colour.green) + step(colour.blue));
}

std::string draw_block(std::uint8_t kind, int level, bool colour, std::string_view empty) {
    if (kind == 0) return colour ? fmt::format("\x1b[38;5;238m{}\x1b[0m", empty) : std::string(empty);
    return colour ? colour_code(block_colour(kind, level)) + "█▉\x1b[0m" : "[]";
}

std::vector<std::string> draw_panel(const Scene& scene, bool colour) {
    std::vector<std::string> panel{fmt::format("SCORE  {}", with_commas(scene.score)),
                                   fmt::format("LINES  {}", with_commas(scene.lines)),
                                   fmt::format("LEVEL  {}", scene.level), ""};
    if (!scene.next) return panel;
    Scene preview;
    preview.draw(spawn_placement(*scene.next));
    for (int row = 0; row < 2; ++row) {
        std::string line = row == 0 ? "NEXT   " : "       ";
        for (int column = 3; column < 7; ++column)
            line += draw_block(preview.block(row, column), scene.level, colour, "  ");
        panel.push_back(line);
    }
    panel.emplace_back();
    return panel;
}

}  // namespace

bool has_terminal() { return output_is_terminal() && environment("TERM") != "dumb"; }

bool has_colour() { return has_terminal() && environment("NO_COLOR").empty(); }

std::vector<std::string> draw_scene(const Scene& scene, int height, const std::vector<std::string>& notes,
                                    bool colour) {
    std::vector<std::string> lines{"╭────────────────────╮"};
    for (int row = kRows - height; row < kRows; ++row) {
        std::string line = "│";
        for (int column = 0; column < kColumns; ++column) {
            line += draw_block(scene.block(row, column), scene.level, colour, " ·");
        }
        lines.push_back(line + "│");
    }
    lines.emplace_back("╰────────────────────╯");
    std::vector<std::string> panel = draw_panel(scene, colour);
    panel.insert(panel.end(), notes.begin(), notes.end());
    lines.resize(std::max(lines.size(), panel.size() + 1), std::string(2 * kColumns + 2, ' '));
    for (std::size_t line = 0; line < panel.size(); ++line) lines[line + 1] += "  " + panel[line];
    return lines;
}

LiveView::LiveView(double steps_per_second, double speed, int height)
    : steps_per_second_(steps_per_second), speed_(speed), height_(height) {
    catch_interrupts();
    print("\x1b[?25l");
}

LiveView::~LiveView() { print("\x1b[0m\x1b[?25h"); }

bool LiveView::pace() {
    if (speed_ > 0) {
        const std::chrono::duration<double> step(1 / (steps_per_second_ * speed_));
        step_due_ = std::max(step_due_, Clock::now() - 100ms) + std::chrono::duration_cast<Clock::duration>(step);
        // The pause begins once a picture has said so.
        while (((paused_ && pause_shown_) || step_due_ - Clock::now() > 2ms) && !quit_ && !interrupted()) {
            std::this_thread::sleep_for(2ms);
            read_keys();
        }
    }
    if (Clock::now() < picture_due_ && paused_ == pause_shown_) return false;
    picture_due_ = Clock::now() + kPictureInterval;
    read_keys();
    return true;
}

void LiveView::read_keys() {
    while (const std::optional<char> key = keys_.next()) {
        if (key == 'q' || key == 'Q') quit_ = true;
        if (key == ' ') paused_ = !paused_;
        if (key == '+' || key == '=') speed_ = speed_ >= kFastestPacedSpeed ? 0 : speed_ * 2;
        if (key == '-' || (paused_ && speed_ == 0)) {
            speed_ = speed_ == 0 ? kFastestPacedSpeed : std::max(speed_ / 2, kSlowestSpeed);
        }
    }
}

void LiveView::show(const Scene& scene, std::vector<std::string> notes) {
    notes.emplace_back();
    pause_shown_ = paused_;
    notes.push_back(paused_ ? "PAUSED" : speed_ > 0 ? fmt::format("speed {:g}x", speed_) : "flat out");
    if (keys_.active()) notes.emplace_back("+ faster   - slower   space pause   q stop");
    std::vector<std::string> lines = draw_scene(scene, height_, notes, has_colour());
    // A picture taller than the terminal would scroll, and could not be redrawn.
    const int excess = static_cast<int>(lines.size()) - std::max(terminal_rows() - 1, 1);
    if (excess > 0) lines.erase(lines.begin(), lines.begin() + excess);

    std::string picture = lines_drawn_ > 0 ? fmt::format("\x1b[{}F", lines_drawn_) : "";
    for (const std::string& line : lines) picture += line + "\x1b[K\n";
    print("\x1b[?7l" + picture + "\x1b[J\x1b[?7h");
    lines_drawn_ = static_cast<int>(lines.size());
}

}  // namespace longbar::cli
