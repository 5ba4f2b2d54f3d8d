#include "batched_games.hpp"

#include <algorithm>

#include "players/outside_player.hpp"

namespace longbar::python {

namespace {

// Stands in for the player, so that a game can wait without a thread. A step is tried on a copy of the game. If it asks
// something that has no answer yet, the copy is dropped, and the step is tried again once the answers have come.
class StandIn : public OutsidePlayer {
public:
    mutable Positions unanswered;
    mutable bool is_choosing = false;  // the question without an answer is the step's last
    std::vector<double> answers;       // to all questions of the step so far, in their order

    void begin_try() {
        unanswered.clear();
        is_choosing = false;
        used_ = 0;
    }

    std::size_t choose(const Situation& situation, std::span<const Move> moves) const override {
        if (!unanswered.moves.empty()) return 0;  // these moves follow from answers that were made up
        if (used_ < answers.size()) return OutsidePlayer::choose(situation, moves);
        unanswered.add(situation, moves);
        is_choosing = true;
        return 0;
    }

protected:
    void ask(const Situation& situation, std::span<const Move> moves, std::span<double> numbers) const override {
        if (used_ < answers.size()) {
            std::ranges::copy(std::span(answers).subspan(used_, moves.size()), numbers.begin());
            used_ += moves.size();
        } else {
            unanswered.add(situation, moves);
            std::ranges::fill(numbers, 0);
        }
    }

private:
    mutable std::size_t used_ = 0;
};

// One game under way: a PlacementGame or a ConsoleGame.
template <class Game>
class Seat {
public:
    static constexpr bool kOnConsole = std::is_same_v<Game, ConsoleGame>;

    Seat(const api::SomeGames& games, std::size_t index)
        : games_(games), index_(index), record_(games.record_of(index)), game_(new_game()) {
        if (record_ == nullptr) return;
        *record_ = {.game = static_cast<int>(index) + 1, .rules = games.series.rules};
        if (kOnConsole) record_->frame_seconds = games.series.rules.timing().frame_seconds();
    }

    bool over() const { return game_.result().over(); }

    // Plays on until there is a question, or the game is over.
    void advance() {
        if constexpr (!kOnConsole) {
            if (player.is_choosing) {  // nothing follows from the choice but its move, so the step need not be redone
                const std::vector<Move>& moves = player.unanswered.moves;
                end_step(game_.play(moves[first_of_best(std::span(player.answers).last(moves.size()))]));
            }
        }
        while (!over()) {
            player.begin_try();
            Game tried = game_;
            std::optional<Turn> turn = step(tried);
            if (!player.unanswered.moves.empty()) return;
            game_ = std::move(tried);
            end_step(std::move(turn));
        }
    }

    StandIn player;

private:
    Game new_game() const {
        const Series& series = games_.series;
        Random random = Random::stream(series.seed, index_);
        if constexpr (kOnConsole) {
            return {player, series.rules, random.next(), series.start_of(index_)};
        } else {
            return {series.rules, random, series.start_of(index_)};
        }
    }

    std::optional<Turn> step(Game& game) const {
        if constexpr (kOnConsole) {
            return game.step();
        } else {
            return game.step(player);
        }
    }

    void end_step(std::optional<Turn> turn) {
        constexpr std::int64_t kPiecesBetweenReports = 512;
        player.answers.clear();
        if (turn && record_ != nullptr) record_->turns.push_back(*std::move(turn));
        const GameResult& result = game_.result();
        if (!over() && result.pieces < reported_ + kPiecesBetweenReports) return;
        games_.results[index_ - games_.first] = result;
        games_.progress(index_, over() ? 1 : 0, result.pieces - std::exchange(reported_, result.pieces));
    }

    const api::SomeGames& games_;
    std::size_t index_;
    GameRecord* record_;
    Game game_;
    std::int64_t reported_ = 0;
};

// Enough for a task to outlast the waking of a thread.
std::size_t seats_of_a_task(const Series& series) {
    if (series.rules.set != RuleSet::Nes) return 1024;
    return series.on_console || series.rules.limits.das || series.rules.limits.reaction_frames > 0 ? 4 : 128;
}

template <class Seats>
void answer_all(const Seats& seats, std::size_t batch, const RateAll& rate, std::vector<double>& ratings) {
    ratings.clear();
    Positions positions;
    for (const auto& seat : seats) {
        const Positions& asked = seat->player.unanswered;
        for (std::size_t index = 0; index < asked.situations.size(); ++index) {
            if (positions.situations.size() == batch) rate(std::exchange(positions, {}), ratings);
            if (positions.situations.empty()) positions.reserve(std::min(batch, seats.size()));
            positions.add(asked.situations[index], asked.moves_of(index));
        }
    }
    if (!positions.situations.empty()) rate(std::move(positions), ratings);
    auto next = ratings.begin();
    for (const auto& seat : seats) {
        const auto its_first = std::exchange(next, next + std::ssize(seat->player.unanswered.moves));
        seat->player.answers.insert(seat->player.answers.end(), its_first, next);
    }
}

template <class Game>
void play_all(const api::SomeGames& games, std::size_t batch, Executor& executor, const RateAll& rate) {
    const std::size_t end = games.first + games.results.size();
    const std::size_t each = seats_of_a_task(games.series);
    std::vector<std::unique_ptr<Seat<Game>>> seats;
    std::vector<double> ratings;
    for (std::size_t next = games.first; (next < end || !seats.empty()) && !executor.stopping();) {
        const auto task = [&](std::size_t part) {
            for (std::size_t seat = part * each; seat < std::min((part + 1) * each, seats.size()); ++seat) {
                seats[seat]->advance();
            }
        };
        seats.size() <= each ? task(0) : executor.for_each((seats.size() + each - 1) / each, task);
        std::erase_if(seats, [](const auto& seat) { return seat->over(); });
        while (seats.size() < batch && next < end) {
            seats.emplace_back(std::make_unique<Seat<Game>>(games, next++))->advance();
            if (seats.back()->over()) seats.pop_back();
        }
        answer_all(seats, batch, rate, ratings);
    }
}

}  // namespace

void play_together(const api::SomeGames& games, std::size_t batch, Executor& executor, const RateAll& rate) {
    (games.series.on_console ? play_all<ConsoleGame> : play_all<PlacementGame>)(games, batch, executor, rate);
}

}  // namespace longbar::python
