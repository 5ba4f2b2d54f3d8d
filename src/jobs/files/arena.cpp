#include "jobs/files/arena.hpp"

#include "host/record_files.hpp"

namespace longbar::jobs {

Result<api::ArenaResult> arena(const ArenaRequest& request, Context& context) {
    LONGBAR_CHECK(check_record_output(request.record));
    LONGBAR_CHECK(check_output(request.out, {".csv"}));
    if (!request.out.empty() && request.out == request.record) return fail("--out and --record name the same file");
    LONGBAR_TRY(players, api::load_players(request.arena.game, context));
    std::optional<api::Recording> recording;
    if (!request.record.empty()) recording = {request.record, static_cast<std::int64_t>(most_turns_in(request.record))};
    LONGBAR_TRY(result, api::arena(request.arena, players, context, recording));
    if (recording) LONGBAR_CHECK(write_records(request.record, take_records(result)));
    if (!request.out.empty() && result.leads) LONGBAR_CHECK(write_file(request.out, format_games_csv(result)));
    return std::move(result);
}

}  // namespace longbar::jobs
