#include "jobs/train/match.hpp"

#include "host/files.hpp"
#include "jobs/files/file_check.hpp"
#include "train/cnn/dataset_files.hpp"

namespace longbar::jobs {

api::Flags MatchRequest::flags() {
    return api::Flags{api::required(api::names_input(
               {"RECORDS", &paths, "Games in .games, .csv or .ngf files; of a dataset, the held-out games"}))} +
           match.flags() + api::Flags{api::names_output({"--out", &out, "Write each move's rank to this .csv file"})};
}

Result<api::MatchResult> match(MatchRequest request, Context& context) {
    LONGBAR_CHECK(check_files_apart(request.flags()));
    LONGBAR_CHECK(check_output(request.out, {".csv"}));
    LONGBAR_TRY(players, api::open_players(request.match.game, context));
    LONGBAR_TRY(games, read_all_games(request.paths, context, true));
    LONGBAR_TRY(result, api::match(request.match, std::move(games),
                                   request.paths.empty() ? "no file" : request.paths.front(), players, context));
    if (!request.out.empty()) LONGBAR_CHECK(write_file(request.out, format_rankings_csv(result.moves, result.players)));
    return std::move(result);
}

}  // namespace longbar::jobs
