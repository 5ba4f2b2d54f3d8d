#include "jobs/files/review.hpp"

#include "core/text.hpp"
#include "host/record_files.hpp"
#include "jobs/files/file_check.hpp"
#include "jobs/files/read_games.hpp"
#include "jobs/files/review_files.hpp"

namespace longbar::jobs {

namespace {

ReportForm::Format format_of(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension == ".html" || extension == ".htm") return ReportForm::Html;
    return extension == ".json" ? ReportForm::Json : ReportForm::Text;
}

// A folder may hold the report of an earlier run, as a .txt file. That is no input.
Status check_output_apart(ReviewRequest& request, FilesToReview& found) {
    const auto report = request.out.empty() ? std::nullopt : file_identity(request.out);
    if (!report) return {};
    std::erase_if(found.files, [&](const FilesToReview::File& file) {
        if (file_identity(file.path) != report || extension_of(file.path) != ".txt") return false;
        const Result<GamesRead> games = read_record_file(file.path);
        return !games && games.error().code == ErrorCode::NotRecords;
    });
    std::vector<FileUse> inputs;
    inputs.reserve(found.files.size());
    for (const FilesToReview::File& file : found.files) inputs.push_back({"FILE", file.path, api::FileRole::Input});
    return check_files_apart(request.flags(), std::move(inputs));
}

// Files pass through one at a time; only their reports and the summary remain.
class Batch {
public:
    Batch(const ReviewRequest& request, api::NamedPlayer judge, const FilesToReview& found, Context& context)
        : request_(request), judge_(std::move(judge)), found_(found), context_(context) {
        const std::size_t paths = request.paths.size();
        const std::string first = request.paths.front().substr(0, request.paths.front().find_last_not_of("/\\") + 1);
        review_ = {.file = paths == 1 ? short_name(first) : counted(std::ssize(found.files), "file")};
    }

    Status run(std::span<ReviewReport> reports, const PageFiles& page_files) {
        for (const std::string& warning : found_.warnings) warn(warning);
        review_.failed = found_.failed;
        for (const FilesToReview::File& file : found_.files) {
            Status reviewed = review_file(file, reports);
            LONGBAR_CHECK(written_);
            if (!reviewed && (!found_.several || context_.stopping())) return reviewed;
            if (!reviewed) review_.failed.push_back({file.name, reviewed.error().message});
        }
        if (summary_.people().empty() && review_.failed.size() == 1) return fail("{}", review_.failed[0].error);
        for (const FailedFile& failed : review_.failed) warn(failed.error);
        if (summary_.people().empty()) return fail("none of the files could be reviewed");
        for (ReviewReport& report : reports) LONGBAR_CHECK(report.finish(review_, summary_, page_files));
        return {};
    }

private:
    void warn(const std::string& warning) {
        context_.warn(warning);
        review_.warnings.push_back(valid_text(warning));
    }

    // One report has one judge, and the first games decide which is the default.
    Status fit_judge_to(const FilesToReview::File& file, std::span<const GameRecord> records) {
        const api::GameSettings settings = request_.review.judge_for(records);
        LONGBAR_TRY(usual, api::default_player_of(settings));
        if (settings.players.empty() && usual != judge_.name) {
            if (!summary_.people().empty()) {
                return fail(
                    "{}: its rules need another judge than the earlier files'; review it by itself, or give --player",
                    file.path);
            }
            LONGBAR_TRY(other, api::open_player(settings, context_, api::Role::Judge));
            judge_ = std::move(other);
        }
        review_.judge = short_name(judge_.name);
        review_.in_points = judge_.player->rates_in_points();
        return {};
    }

    Status review_file(const FilesToReview::File& file, std::span<ReviewReport> reports) {
        LONGBAR_TRY(games, read_games(file.path, context_));
        LONGBAR_CHECK(fit_judge_to(file, games.records));
        review_.warnings.insert(review_.warnings.end(), games.warnings.begin(), games.warnings.end());
        for (UnreadPart part : games.unread) {
            part.file = file.name;
            review_.unread.push_back(std::move(part));
        }
        const auto on_game = [&](GameReview& game) {
            game.file = file.name;
            summary_.add(game);
            for (ReviewReport& report : reports)
                written_ = written_.and_then([&] { return report.add(review_, game); });
            return written_;
        };
        LONGBAR_CHECK(api::review(request_.review, {.path = file.path, .records = games.records, .person = &person_},
                                  judge_, context_, on_game));
        return {};
    }

    const ReviewRequest& request_;
    api::NamedPlayer judge_;
    const FilesToReview& found_;
    Context& context_;
    Review review_;
    ReviewSummary summary_;
    Acquaintance person_;
    Status written_;
};

}  // namespace

api::Flags ReviewRequest::flags() {
    return review.flags() +
           api::Flags{
               api::required(api::names_input(
                   {"FILE", &paths,
                    "Videos, .games, .csv or .ngf files, or folders of them; - reads records from a pipe"})),
               api::names_output({"--out", &out, "Also write the review to a .html, .json or .txt file"}),
               {"--moves", &every_move, "List every move of every game, not only the worst"},
           };
}

Result<ReviewReport> review(ReviewRequest request, ReportForm form, const PageFiles& page_files, Context& context) {
    LONGBAR_CHECK(check_files_apart(request.flags()));
    LONGBAR_CHECK(check_output(request.out, {".html", ".htm", ".json", ".txt"}));
    if (format_of(request.out) == ReportForm::Html) LONGBAR_CHECK(at(request.out, page_files("report.js")));
    LONGBAR_TRY(judge, api::open_player(request.review.game, context, api::Role::Judge));
    LONGBAR_TRY(found, files_to_review(request.paths));
    LONGBAR_CHECK(check_output_apart(request, found));

    form.every_move = request.every_move;
    form.rows = found.files.size() > 1 && !request.every_move;
    std::vector<ReviewReport> reports;
    reports.emplace_back(form);
    if (!request.out.empty())
        reports.emplace_back(ReportForm{format_of(request.out), false, form.every_move, form.rows});
    LONGBAR_CHECK(Batch(request, std::move(judge), found, context).run(reports, page_files));
    if (!request.out.empty()) LONGBAR_CHECK(reports.back().write(request.out));
    return std::move(reports.front());
}

}  // namespace longbar::jobs
