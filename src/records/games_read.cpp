#include "records/games_read.hpp"

#include <algorithm>
#include <map>

#include "core/text.hpp"

namespace longbar {

namespace {

constexpr std::size_t kMostPartsListed = 10;

void warn_of_unread(GamesRead& games) {
    const std::size_t listed = std::min(games.unread.size(), kMostPartsListed);
    for (const UnreadPart& part : std::span(games.unread).first(listed)) {
        games.warnings.push_back(fmt::format("player {} was not read from {} to {}: {}", part.player,
                                             clock_time(part.from), clock_time(part.to + 1), part.reason));
    }
    if (listed == games.unread.size()) return;
    double seconds = 0;
    for (const UnreadPart& part : std::span(games.unread).subspan(listed)) seconds += part.to - part.from;
    games.warnings.push_back(fmt::format("{} not read, {} in all",
                                         counted(std::ssize(games.unread) - static_cast<std::int64_t>(listed),
                                                 "more stretch was", "more stretches were"),
                                         clock_time(seconds + 1)));
}

void warn_of_variants(GamesRead& games) {
    std::map<std::string, std::vector<const GameRecord*>> by_variant;
    for (const GameRecord& record : games.records) {
        if (record.b_type || record.pal) by_variant[variant_of(record)].push_back(&record);
    }
    for (const auto& [variant, records] : by_variant) {
        const GameRecord& first = *records.front();
        const std::string others = records.size() == 1 ? "" : ", like " + counted(std::ssize(records) - 1, "other");
        games.warnings.push_back(
            fmt::format("game {} of player {} is {}{}; Longbar judges and plays by the {} of NTSC A-type{}", first.game,
                        first.player, variant, others, first.pal ? "speeds and goals" : "goals",
                        first.b_type ? ", and leaves a count of lines that runs down blank" : ""));
    }
}

}  // namespace

std::string clock_time(double seconds) {
    const auto whole = static_cast<std::int64_t>(seconds);
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string variant_of(const GameRecord& record) {
    return record.pal && record.b_type ? "PAL B-type" : record.pal ? "PAL" : record.b_type ? "B-type" : "";
}

GamesRead as_read_from(const std::string& path, GamesRead games) {
    warn_of_unread(games);
    warn_of_variants(games);
    for (std::string& warning : games.warnings) warning.insert(0, path + ": ");
    for (UnreadPart& part : games.unread) part.file = path;
    return games;
}

}  // namespace longbar
