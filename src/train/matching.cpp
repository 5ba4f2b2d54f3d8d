#include "train/matching.hpp"

#include "core/notation.hpp"
#include "records/csv.hpp"

namespace longbar {

Ranking rank_moves(const Player& player, std::string name, std::span<const RecordedMove> moves, Executor& executor,
                   const std::function<void(std::size_t)>& on_progress) {
    constexpr std::size_t kMovesPerReport = 256;
    Ranking ranking{std::move(name), std::vector<std::optional<int>>(moves.size())};
    executor.for_each(moves.size(), [&](std::size_t index) {
        ranking.ranks[index] = rank_of(player, *moves[index].turn, *moves[index].game->rules);
        if (index % kMovesPerReport == 0) on_progress(index);
    });
    for (const std::optional<int> rank : ranking.ranks) ranking.match.add(rank);
    return ranking;
}

std::string format_rankings_csv(std::span<const RecordedMove> moves, std::span<const Ranking> rankings) {
    const auto or_blank = [](std::optional<int> number) { return number ? std::to_string(*number) : ""; };
    std::string csv = "source,player,game,index,level,cells";
    for (const Ranking& ranking : rankings) csv += "," + csv_text("rank by " + ranking.player);
    for (std::size_t index = 0; index < moves.size(); ++index) {
        const auto [game, turn] = moves[index];
        csv += fmt::format("\n{},{},{},{},{},{}", csv_text(game->origin), game->player, game->game,
                           turn - game->turns.data(), or_blank(turn->level), csv_text(format_cells(turn->placement)));
        for (const Ranking& ranking : rankings) csv += "," + or_blank(ranking.ranks[index]);
    }
    return csv + "\n";
}

}  // namespace longbar
