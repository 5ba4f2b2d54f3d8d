#include "api/play.hpp"

#include "api/json.hpp"
#include "arena/statistics.hpp"
#include "core/text.hpp"

namespace longbar::api {

Result<LiveSetup> setup_of(const PlayRequest& request, const Player* player) {
    LONGBAR_TRY(rules, request.game.rules());
    LONGBAR_TRY(start, request.start.start(rules));
    return LiveSetup{rules, request.game.seed, request.person ? nullptr : player, request.race, start};
}

Result<std::unique_ptr<LiveGame>> start_game(PlayRequest request, const Player& player, GameHooks hooks) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(setup, setup_of(request, &player));
    setup.hooks = std::move(hooks);
    return start_live_game(setup);
}

GameResult play_out(LiveGame& game, Context& context, const Onlooker& onlooker) {
    context.allow_stop();
    const bool has_frames = game.situation().rules.set == RuleSet::Nes;
    for (std::int64_t shown_lines = 0; !game.result().over() && !context.stopping();) {
        if (has_frames) {
            game.step(0);
        } else {
            game.finish_piece();
        }
        if (onlooker && !onlooker(game)) break;
        if (game.result().lines == shown_lines) continue;
        shown_lines = game.result().lines;
        context.show(counted(shown_lines, "line"), 0);
    }
    return game.result();
}

Json json_of(const GameResult& result, RuleSet set) {
    return {{"score", result.score},          {"lines", result.lines},   {"level", result.level},
            {"maxout", result.maxout(set)},   {"pieces", result.pieces}, {"tetris_rate", tetris_rate(result)},
            {"ended", name_of(result.ending)}};
}

}  // namespace longbar::api
