#include "arena/signature.hpp"

#include <vector>

#include "arena/arena.hpp"
#include "core/checksum.hpp"
#include "core/notation.hpp"
#include "players/make_player.hpp"

namespace longbar {

namespace {

struct FixedGames {
    std::string_view player;
    Series series;
    PlayerOptions options;
};

Rules research(int height, std::int64_t max_lines) {
    return {.set = RuleSet::Research, .start_level = 0, .preview = false, .max_lines = max_lines, .height = height};
}

std::vector<FixedGames> fixed_games() {
    const InputLimits das{.das = true, .reaction_frames = 18};
    return {
        {"dellacherie", {.rules = research(8, 2000), .games = 10}},
        {"dt20", {.rules = research(20, 4000), .games = 1}},
        {"survivor", {.rules = research(8, 2000), .games = 3}},
        {"dt10", {.rules = research(6, 100), .games = 2}, {.search_nodes = 700}},
        {"bcts", {.rules = {.set = RuleSet::Free, .start_level = 0, .max_lines = 60}, .games = 1, .record = true}},
        {"el-tetris", {.rules = {.start_level = 29, .max_lines = 40}, .games = 1, .on_console = true, .record = true}},
        {"dt20", {.rules = {.start_level = 19, .limits = das, .max_lines = 4}, .games = 1, .record = true}},
        {"champion", {.rules = {.max_lines = 16}, .games = 1, .record = true}, {.search_nodes = 300}},
        {"champion", {.rules = {.limits = das, .max_lines = 4}, .games = 1, .record = true}, {.search_nodes = 0}},
    };
}

}  // namespace

Result<std::string> bench_signature(const PlayerFiles& files) {
    Executor executor;
    std::uint64_t sum = checksum("");
    for (const FixedGames& fixed : fixed_games()) {
        LONGBAR_TRY(bytes, files(fixed.player));
        LONGBAR_TRY(player, at(fixed.player, make_player(bytes, fixed.options)));
        const SeriesResult played = play_series(*player, fixed.series, executor);
        for (const GameResult& game : played.games) {
            sum = checksum(fmt::format("{} {} {} {};", game.score, game.lines, game.pieces, game.tetrises), sum);
        }
        for (const GameRecord& record : played.records) {
            for (const Turn& turn : record.turns) sum = checksum(format_cells(turn.placement), sum);
        }
    }
    return fmt::format("{:016x}", sum);
}

}  // namespace longbar
