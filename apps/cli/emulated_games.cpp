#include "cli/emulated_games.hpp"

#include "api/json.hpp"
#include "cli/output.hpp"
#include "cli/watch.hpp"
#include "core/text.hpp"

namespace longbar::cli {

namespace {

void print_emulated_game(const EmulatedGame& game) {
    print(summary_of(game.result, RuleSet::Nes));
    if (game.crash_cause) {
        print(fmt::format("Its scoring ran past the end of a frame, and {}.{}\n",
                          game.crash_cause == Overrun::Confetti ? "it hung drawing confetti" : "it lost its way",
                          game.dodges == 0 ? " --dodge-crash steers round that." : ""));
    }
    if (game.dodges > 0) print(fmt::format("It dodged {}.\n", counted(game.dodges, "possible hang")));
    if (game.rebirths > 0) print(fmt::format("Level 255 wrapped round to 0: {}.\n", counted(game.rebirths, "rebirth")));
    if (game.misplaced > 0) print(fmt::format("Pieces that missed their place: {}.\n", with_commas(game.misplaced)));
}

}  // namespace

jobs::OnGame game_printer(bool json) {
    return [json](const EmulatedGame& game) {
        if (!json) print_emulated_game(game);
    };
}

void print_totals(const jobs::EmulatedGames& played, bool json) {
    if (json) {
        print_json(json_of(played));
    } else if (played.games.size() > 1) {
        print(fmt::format("{} of {} maxed out before level {}.\n", with_commas(played.maxouts_before_killscreen()),
                          counted(std::ssize(played.games), "game"), kKillscreenLevel));
    }
}

}  // namespace longbar::cli
