#include "records/games_read.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "records/game_mode.hpp"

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

void warn_of_b_type(GamesRead& games) {
    const auto first = std::ranges::find_if(games.records, &GameRecord::b_type);
    if (first == games.records.end()) return;
    const auto others = std::ranges::count_if(games.records, &GameRecord::b_type) - 1;
    games.warnings.push_back(fmt::format(
        "game {} of player {} is B-type{}; such a game is not graded, and its lines, which run down, are left blank",
        first->game, first->player, others == 0 ? "" : ", like " + counted(others, "other")));
}

void warn_of_modes(GamesRead& games) {
    std::size_t listed = 0;
    for (const GameRecord& record : games.records) {
        if (const Status gradable = check_standard_mode(record); !gradable && listed++ < kMostPartsListed)
            games.warnings.push_back(gradable.error().message);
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
    warn_of_b_type(games);
    warn_of_modes(games);
    for (std::string& warning : games.warnings) warning.insert(0, path + ": ");
    for (UnreadPart& part : games.unread) part.file = path;
    return games;
}

}  // namespace longbar
