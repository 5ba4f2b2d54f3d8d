#include "cli/game_listing.hpp"

#include "core/text.hpp"

namespace longbar::cli {

std::string shown(std::optional<std::int64_t> counter) { return counter ? with_commas(*counter) : "?"; }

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
        text += fmt::format("and {}\n", counted(static_cast<std::int64_t>(records.size() - kMostListed), "more game"));
    return text;
}

}  // namespace longbar::cli
