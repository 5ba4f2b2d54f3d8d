#include "api/judge.hpp"

#include "review/judge/judge.hpp"

namespace longbar::api {

Flags SkillSettings::flags() {
    return {{"--tucks", &tucks, "Advise only tucks and spins that allow so many frames for their input; 0 is any",
             Range{0, kMaxReactionFrames}},
            {"--delay", &delay, "Advise only moves that allow so many frames before the first tap",
             Range{0, kMaxReactionFrames}}};
}

Result<NamedPlayer> open_judge(std::string name, std::string_view file_bytes, const PlayerOptions& options) {
    constexpr int kUsualNodes = 2'000;
    constexpr int kFurtherNodes = 10'000;
    constexpr int kMostTwinNodes = 200'000;  // enough that no second opinion is needed
    LONGBAR_TRY(named, open_player(std::move(name), file_bytes, options));
    const int nodes = options.search_nodes.value_or(options.search_further ? kFurtherNodes : kUsualNodes);
    if (!named.player->rates_in_points() || nodes >= kMostTwinNodes) return std::move(named);
    auto judge = std::make_unique<DeepJudge>(std::move(named.player));
    // Under DAS the player's own search is shallower than usual, and a usual one clears most of its doubts cheaply.
    for (const int twin_nodes : {nodes, std::min(10 * nodes, kMostTwinNodes)}) {
        if (twin_nodes == options.search_nodes) continue;
        LONGBAR_TRY(twin, at(named.name, make_player(file_bytes, {.search_nodes = twin_nodes})));
        judge->add_twin(std::move(twin), twin_nodes);
    }
    named.player = std::move(judge);
    return std::move(named);
}

Result<NamedPlayer> load_judge(const GameSettings& game, Context& context) {
    LONGBAR_TRY(by_default, default_player_of(game));
    const std::string& name = game.players.empty() ? by_default : game.players.front();
    if (game.players.size() > 1 || is_exec_player(name)) return load_one_player(game, context);
    LONGBAR_TRY(bytes, context.read_player(name));
    return open_judge(name, bytes, game.search);
}

}  // namespace longbar::api
