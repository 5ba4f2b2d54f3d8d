#include "review/report/report.hpp"

namespace longbar {

namespace {

std::string replaced(std::string_view text, char special, std::string_view escape) {
    std::string escaped;
    escaped.reserve(text.size());
    for (const char& letter : text) escaped += letter == special ? escape : std::string_view(&letter, 1);
    return escaped;
}

std::string as_html(std::string_view text) { return replaced(replaced(text, '&', "&amp;"), '<', "&lt;"); }

}  // namespace

// In JSON a "<" can stand only inside a string, where its escape means the same and cannot end the element.
std::string embedded_json(std::string_view json) { return replaced(json, '<', "\\u003c"); }

Wrapping html_wrapping(const Review& review, const ReviewSummary& summary, std::string_view text,
                       std::string_view script, std::string_view style_sheet) {
    const Wrapping json = json_wrapping(review, summary);
    return {fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>Longbar review: {}</title>
<style>{}</style>
<main id="report"><noscript><pre>{}</pre></noscript></main>
<script id="review" type="application/json">{})",
                        as_html(review.file), style_sheet, as_html(text), embedded_json(json.before)),
            fmt::format("{}</script>\n<script>{}</script>\n</html>\n", json.after, script)};
}

std::string format_review_html(const Review& review, std::string_view script, std::string_view style_sheet) {
    auto [html, after] =
        html_wrapping(review, ReviewSummary(review.games), format_review_text(review), script, style_sheet);
    for (const GameReview& game : review.games)
        html += (html.back() == '[' ? "" : ",") + embedded_json(format_game_json(game));
    return html + after;
}

}  // namespace longbar
