// The CoachCalls of apps/web/src/coach/protocol.ts.
#include "api/review.hpp"
#include "calls.hpp"
#include "review/report.hpp"
#include "tracking/any_format.hpp"

namespace longbar::web {

namespace {

Review latest_review;

Result<Json> rate(Call& call) {
    LONGBAR_TRY(player, loaded_player());
    LONGBAR_TRY(request, call.as<api::RateRequest>());
    LONGBAR_TRY(rated, api::rate(request, player->named));
    return thought_of(*player, rated);
}

Result<Json> review(Call& call) {
    LONGBAR_TRY(player, loaded_player());
    const std::string name = call.text("name");
    LONGBAR_TRY(request, call.as<api::ReviewRequest>());
    LONGBAR_TRY(parsed, at(name, parse_records(call.bytes, name)));
    api::GamesToReview games{name, parsed.records, call.request.at("warnings")};
    games.warnings.insert(games.warnings.end(), parsed.warnings.begin(), parsed.warnings.end());
    LONGBAR_TRY(review, api::review(request, games, player->named, call.context));
    latest_review = std::move(review);
    return format_review_json(latest_review);
}

Result<Json> report(Call& call) { return format_review_html(latest_review, call.text("script"), call.text("style")); }

}  // namespace

CallTable coach_calls() { return {{"rate", rate}, {"review", review}, {"report", report}}; }

}  // namespace longbar::web
