#include "arena/move_match.hpp"

#include <algorithm>
#include <cmath>

#include "arena/recorded_moves.hpp"
#include "core/notation.hpp"
#include "players/ranking.hpp"
#include "records/csv.hpp"

namespace longbar {

std::optional<int> rank_of(const Player& player, const Turn& turn, const Rules& rules) {
    const std::vector<RatedMove> ranked = ranked_moves(player, situation_of(turn, rules));
    const auto made = std::ranges::find(ranked, turn.placement, [](RatedMove rated) { return rated.move.placement; });
    return made == ranked.end() ? std::nullopt : std::optional<int>(made - ranked.begin() + 1);
}

void MoveMatch::add(std::optional<int> rank) {
    ++moves;
    first += rank == 1 ? 1 : 0;
    in_three += rank && *rank <= 3 ? 1 : 0;
    unreachable += rank ? 0 : 1;
}

Estimate MoveMatch::share_of(std::int64_t count) const {
    if (moves < 2) return {static_cast<double>(count), 0};
    const double share = static_cast<double>(count) / static_cast<double>(moves);
    return {share, student_t95(moves - 1) * std::sqrt(share * (1 - share) / static_cast<double>(moves - 1))};
}

void set_rules(GameRecord& game, const Rules& rules) {
    if (rules.limits.das) {
        const std::vector<Situation> situations = situations_of(game, rules);
        for (std::size_t turn = 0; turn < situations.size(); ++turn)
            game.turns[turn].das_charge = situations[turn].das_charge;
    }
    game.rules = rules;
}

MoveRanks rank_moves(const Player& player, std::string name, std::span<const RecordedMove> moves, Executor& executor,
                     const std::function<void(std::size_t)>& on_progress) {
    constexpr std::size_t kMovesPerReport = 256;
    MoveRanks ranking{std::move(name), std::vector<std::optional<int>>(moves.size())};
    executor.for_each(moves.size(), [&](std::size_t index) {
        ranking.ranks[index] = rank_of(player, *moves[index].turn, *moves[index].game->rules);
        if (index % kMovesPerReport == 0) on_progress(index);
    });
    for (const std::optional<int> rank : ranking.ranks) ranking.match.add(rank);
    return ranking;
}

std::string format_rankings_csv(std::span<const RecordedMove> moves, std::span<const MoveRanks> rankings) {
    std::string csv = "source,player,game,index,level,cells";
    for (const MoveRanks& ranking : rankings) csv += "," + csv_text("rank by " + ranking.player);
    for (std::size_t index = 0; index < moves.size(); ++index) {
        const auto [game, turn] = moves[index];
        csv += fmt::format("\n{},{},{},{},{},{}", csv_text(game->origin), game->player, game->game,
                           turn - game->turns.data(), or_blank(turn->level), csv_text(format_cells(turn->placement)));
        for (const MoveRanks& ranking : rankings) csv += "," + or_blank(ranking.ranks[index]);
    }
    return csv + "\n";
}

}  // namespace longbar
