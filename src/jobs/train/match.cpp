#include "jobs/train/match.hpp"

#include "host/files.hpp"
#include "train/cnn/dataset_files.hpp"

namespace longbar::jobs {

api::Flags MatchRequest::flags() {
    return api::Flags{api::required(
               {"RECORDS", &paths, "Games in .games, .csv or .ngf files; of a dataset, the held-out games"})} +
           match.flags() + api::Flags{{"--out", &out, "Write each move's rank to this .csv file"}};
}

Result<api::MatchResult> match(const MatchRequest& request, Context& context) {
    LONGBAR_CHECK(check_output(request.out, {".csv"}));
    LONGBAR_CHECK(check_not_among(request.out, request.paths));
    LONGBAR_TRY(players, api::load_players(request.match.game, context));
    LONGBAR_TRY(games, read_all_games(request.paths, context, true));
    LONGBAR_TRY(result, api::match(request.match, std::move(games),
                                   request.paths.empty() ? "no file" : request.paths.front(), players, context));
    if (!request.out.empty()) LONGBAR_CHECK(write_file(request.out, format_rankings_csv(result.moves, result.players)));
    return std::move(result);
}

}  // namespace longbar::jobs
