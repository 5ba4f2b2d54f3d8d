#include "jobs/review.hpp"

#include "host/files.hpp"
#include "jobs/read_games.hpp"

namespace longbar::jobs {

namespace {

bool is_html(const std::string& path) { return extension_of(path) == ".html" || extension_of(path) == ".htm"; }

Result<std::string> format_for(const ReviewRequest& request, const Review& review, const PageFiles& page_files) {
    if (extension_of(request.out) == ".json") return format_review_json(review) + "\n";
    if (!is_html(request.out)) return format_review_text(review, {.every_move = request.every_move});
    LONGBAR_TRY(script, page_files("report.js"));
    LONGBAR_TRY(style_sheet, page_files("report.css"));
    return format_review_html(review, script, style_sheet);
}

}  // namespace

api::Flags ReviewRequest::flags() {
    return review.flags() +
           api::Flags{
               api::required(
                   {"FILE", &path, "A video, or a .games, .csv or .ngf file; - reads those three from a pipe"}),
               {"--out", &out, "Also write the review to a .html, .json or .txt file"},
               {"--moves", &every_move, "List every move, not only the five worst"},
           };
}

Result<Review> review(const ReviewRequest& request, const PageFiles& page_files, Context& context) {
    LONGBAR_CHECK(check_output(request.out, {".html", ".htm", ".json", ".txt"}));
    LONGBAR_CHECK(check_not_among(request.out, {&request.path, 1}));
    if (is_html(request.out)) LONGBAR_CHECK(at(request.out, page_files("report.js")));
    LONGBAR_TRY(judge, api::load_one_player(request.review.game, context));
    LONGBAR_TRY(games, read_games(request.path, context));
    LONGBAR_TRY(result, api::review(request.review, {request.path, games.records, games.warnings}, judge, context));
    if (request.out.empty()) return std::move(result);
    LONGBAR_TRY(text, format_for(request, result, page_files));
    LONGBAR_CHECK(write_file(request.out, text));
    return std::move(result);
}

}  // namespace longbar::jobs
