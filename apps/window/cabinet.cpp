#include "window/cabinet.hpp"

#include <algorithm>
#include <filesystem>

#include "arena/statistics.hpp"
#include "core/text.hpp"
#include "screen/lettering.hpp"

namespace longbar {

namespace {

constexpr double kPlacementsPerSecond = 8;
constexpr int kPicturesBetweenGames = 120;

constexpr Rect kPanel{10, 70, 76, 64};
constexpr float kNoteSize = 5;
constexpr std::size_t kNoteLetters = 14;
constexpr Rgb kInk{6, 7, 12};
constexpr Rgb kWhite{255, 255, 255};
constexpr Rgb kPale{168, 182, 218};

std::vector<std::string> help_for(RuleSet set) {
    std::vector<std::string> help(8);  // the lines behind the panel
    if (set == RuleSet::Nes) help.insert(help.end(), {"arrows move", "Z X    turn", "tab    bot/you"});
    help.insert(help.end(), {"enter  pause", "+ -    speed", "F      fastest", "N      restart", "esc    quit"});
    return help;
}

Picture panel_of(const std::vector<std::string>& notes, float unit) {
    const Rect size = kPanel.scaled(unit);
    Picture panel(static_cast<int>(size.width), static_cast<int>(size.height), kInk);
    for (std::size_t line = 0; line < notes.size(); ++line) {
        draw_text(panel, notes[line].substr(0, kNoteLetters), 3 * unit, (4 + 8.5F * static_cast<float>(line)) * unit,
                  kNoteSize * unit, line == 0 ? kWhite : kPale);
    }
    return panel;
}

// Across the middle of the field.
void draw_banner(Picture& picture, std::string_view text, float unit) {
    constexpr float kSize = 7;
    const Rect band{place::kField.x, place::kField.y + 66, place::kField.width, 20};
    picture.fill(band.scaled(unit), {38, 46, 82});
    const float x = band.x + (band.width - kSize * static_cast<float>(text.size())) / 2;
    draw_text(picture, text, x * unit, (band.y + 7) * unit, kSize * unit, kWhite);
}

}  // namespace

Cabinet::Cabinet(const Player& player, Setup setup)
    : player_(&player),
      setup_(std::move(setup)),
      pace_(setup_.rules.set == RuleSet::Nes ? kFramesPerSecond : kPlacementsPerSecond, setup_.speed),
      bot_(player, setup_.rules),
      scorekeeper_(setup_.rules),
      painter_(setup_.scale, help_for(setup_.rules.set)) {
    new_game();
}

void Cabinet::new_game() {
    const std::uint64_t seed = setup_.seed + earlier_.games;
    pictures_since_end_ = 0;
    if (setup_.rules.set == RuleSet::Nes) {
        console_ = Console::start(setup_.rules, seed);
        bot_ = Bot(*player_, setup_.rules);
        scorekeeper_ = Scorekeeper(setup_.rules);
    } else {
        placements_.emplace(setup_.rules, Random::stream(seed, 0));
        stack_ = {};
    }
}

void Cabinet::advance(const Input& input) {
    for (const Action action : input.actions) take(action);
    pace_.run([&] { return step(input.buttons); });
    if (!result().over()) return;
    const bool seen_enough = pace_.flat_out() || ++pictures_since_end_ > kPicturesBetweenGames;
    if (totals().games == setup_.games ? seen_enough : seen_enough && !setup_.person && !pace_.paused()) {
        take(Action::NewGame);
    }
}

void Cabinet::take(Action action) {
    if (action == Action::Quit) {
        closed_ = true;
    } else if (action == Action::NewGame || (action == Action::Pause && result().over() && setup_.person)) {
        closed_ = closed_ || totals().games == setup_.games;
        if (closed_) return;
        earlier_ = totals();
        new_game();
    } else if (action == Action::SwapPlayer && !placements_) {
        setup_.person = !setup_.person;
        bot_ = Bot(*player_, setup_.rules);
        if (setup_.person && (pace_.flat_out() || pace_.speed() > 1)) pace_ = Pace();
    } else if (action == Action::LostFocus) {
        if (setup_.person && !pace_.paused() && !result().over()) pace_.apply(Action::Pause);
    } else if (action != Action::FlatOut || !setup_.person) {
        pace_.apply(action);
    }
}

bool Cabinet::step(Buttons buttons) {
    if (result().over() || closed_) return false;
    if (placements_) {
        if (const auto turn = placements_->step(*player_)) stack_.lock(turn->placement);
    } else {
        console_.step(setup_.person ? buttons : bot_.press(console_));
        scorekeeper_.watch(console_);
    }
    return true;
}

Totals Cabinet::totals() const {
    return {earlier_.games + 1, earlier_.lines + result().lines, std::max(earlier_.best_score, result().score)};
}

Scene Cabinet::scene() const {
    Scene scene = placements_ ? Scene{stack_.blocks, placements_->situation().piece, result().level, result().lines,
                                      result().score}
                              : scene_of(console_);
    if (!setup_.rules.preview) scene.next.reset();
    return scene;
}

std::string Cabinet::banner() const {
    if (result().over()) return result().ending == Ending::LineCap ? "line cap" : "game over";
    return pace_.paused() ? "paused" : "";
}

std::vector<std::string> Cabinet::notes() const {
    const Totals all = totals();
    return {setup_.person ? "you" : std::filesystem::path(setup_.title).stem().string(),
            pace_.name(),
            fmt::format("tetrises {:.0f}%", 100 * tetris_rate(result().tetrises, result().lines)),
            fmt::format("game {}", with_commas(all.games)),
            "",
            "lines in all",
            with_commas(all.lines)};
}

const Picture& Cabinet::picture() {
    const auto unit = static_cast<float>(setup_.scale);
    if (auto now = notes(); now != panel_notes_) {
        panel_ = panel_of(now, unit);
        panel_notes_ = std::move(now);
    }
    picture_ = painter_.paint(scene());
    picture_.paste(panel_, static_cast<int>(kPanel.x * unit), static_cast<int>(kPanel.y * unit));
    if (const std::string text = banner(); !text.empty()) draw_banner(picture_, text, unit);
    return picture_;
}

}  // namespace longbar
