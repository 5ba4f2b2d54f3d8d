#include "cli/game_listing.hpp"

#include "api/json.hpp"
#include "core/text.hpp"
#include "host/interrupt.hpp"
#include "host/record_files.hpp"

namespace longbar::cli {

OnScrapeProgress show_scraping(Progress& progress, const std::string& path) {
    return [&progress, name = origin_of(path)](const ScrapeProgress& done) {
        progress.show(fmt::format("{} at {}: {} placements", name, format_duration(done.video_seconds),
                                  with_commas(done.placements)),
                      done.fraction_done);
        return !interrupted();
    };
}

std::string shown(std::optional<std::int64_t> counter) { return counter ? with_commas(*counter) : "?"; }

Json listing_json(std::span<const GameRecord> records, const std::vector<std::string>& warnings) {
    Json games = Json::array();
    for (const GameRecord& record : records) {
        const RecordSummary summary = summary_of(record);
        games.push_back({{"source", record.origin},
                         {"player", record.player},
                         {"game", record.game},
                         {"placements", summary.placements},
                         {"gaps", summary.gaps},
                         {"level", api::or_null(summary.level)},
                         {"lines", api::or_null(summary.lines)},
                         {"score", api::or_null(summary.score)}});
    }
    return {{"placements", turn_count(records)}, {"games", games}, {"warnings", warnings}};
}

std::string table_of(std::span<const GameRecord> records) {
    constexpr std::size_t kMostListed = 200;
    const auto row = [](const auto&... cells) {
        return fmt::format("{:>6}{:>6}{:>12}{:>6}{:>7}{:>7}{:>12}  {}\n", cells...);
    };
    std::string text = row("player", "game", "placements", "gaps", "level", "lines", "score", "source");
    for (const GameRecord& record : records.first(std::min(records.size(), kMostListed))) {
        const RecordSummary summary = summary_of(record);
        text += row(record.player, record.game, with_commas(summary.placements), summary.gaps, shown(summary.level),
                    shown(summary.lines), shown(summary.score), in_quotes(record.origin));
    }
    if (records.size() > kMostListed)
        text += fmt::format("and {} more games\n", with_commas(std::ssize(records) - kMostListed));
    return text;
}

}  // namespace longbar::cli
