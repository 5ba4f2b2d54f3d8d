#include "jobs/files/arena.hpp"

#include "host/record_files.hpp"
#include "jobs/files/file_check.hpp"
#include "jobs/files/recording.hpp"

namespace longbar::jobs {

Result<api::ArenaResult> arena(ArenaRequest request, Context& context, std::span<const api::NamedPlayer> players) {
    LONGBAR_CHECK(check_files_apart(request.flags()));
    LONGBAR_CHECK(check_record_output(request.record));
    LONGBAR_CHECK(check_output(request.out, {".csv"}));
    LONGBAR_TRY(opened,
                players.empty() ? api::open_players(request.arena.game, context) : std::vector<api::NamedPlayer>());
    if (players.empty()) players = opened;
    const auto recorded_turns = static_cast<std::int64_t>(request.record.empty() ? 0 : most_turns_in(request.record));
    LONGBAR_TRY(result, api::arena(request.arena, players, context, recorded_turns));
    if (!request.out.empty() && result.leads) LONGBAR_CHECK(write_file(request.out, format_games_csv(result)));
    if (request.record.empty()) return std::move(result);
    std::int64_t played = 0;
    for (const api::ArenaResult::Entry& entry : result.entries) {
        for (const GameResult& game : entry.series.games) played += game.pieces;
    }
    LONGBAR_CHECK(write_recording(request.record, take_records(result), played, context));
    return std::move(result);
}

}  // namespace longbar::jobs
