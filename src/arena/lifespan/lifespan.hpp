#pragma once

#include <functional>
#include <vector>

#include "arena/lifespan/splitting.hpp"
#include "core/cluster.hpp"
#include "runs/checkpoint.hpp"

namespace longbar {

inline constexpr int kLeastDeaths = 10;  // or repeats that reach death; fewer give only a lower bound

struct LifespanSettings {
    int height = kRows;
    std::uint64_t seed = 1;
    int copies = 256;          // on each rung of one repeat
    bool whole_games = false;  // count real deaths in place of splitting
};

// The mean lines of a game, with its 95% interval. With too few deaths there is only `low`.
struct MeanLines {
    std::optional<double> mean;
    double low = 0;
    double high = 0;
};

// The 95% interval of a Poisson mean, given one count.
std::pair<double, double> poisson_interval(std::int64_t count);

// Measures how long a player lasts under research rules, a round of work at a time. The result depends on the number
// of repeats, or of rounds of whole games, and not on who did them.
class Lifespan {
public:
    Lifespan(const Player& player, const LifespanSettings& settings);

    // Adds so many repeats of splitting, or lets the whole games go on for a while. Once `out_of_time` says so, work
    // is dropped unfinished. False if the run was stopped; it is then as it was before.
    bool run_round(Cluster& cluster, Executor& executor, int repeats, const std::function<bool()>& out_of_time = {});

    MeanLines mean_lines() const;

    std::int64_t repeats() const { return repeats_; }
    std::int64_t pieces() const { return play_.pieces + copy_pieces_; }
    const PlainPlay& plain_play() const { return play_; }

    void save(StateWriter& writer) const { transfer(*this, writer); }
    Status restore(StateReader& reader);

private:
    // Over all repeats.
    struct Rung {
        double rates = 0;
        double squares = 0;
        std::int64_t reached = 0;
    };

    // One of the endless runs of whole games.
    struct Table {
        Stack stack;
        std::uint64_t random = 0;
        PlainPlay last_round;
    };

    template <class Self, class State>
    static void transfer(Self& self, State& state) {
        state(self.repeats_, self.copy_pieces_, self.play_.pieces, self.play_.lines, self.play_.deaths);
        state(self.ladder_.safe, self.ladder_.first_rung, self.ladder_.rungs);
        for (auto& rung : self.rungs_) state(rung.rates, rung.squares, rung.reached);
        for (auto& table : self.tables_) state(table.stack.columns, table.random);
    }

    bool split(Cluster& cluster, Executor& executor, int repeats, const Executor& timed);
    bool play_on(Cluster& cluster, Executor& executor, const Executor& timed);
    MeanLines by_rung(const Rung& rung) const;

    Dropper dropper_;
    LifespanSettings settings_;
    PlainPlay play_;
    std::int64_t copy_pieces_ = 0;
    std::int64_t repeats_ = 0;
    Ladder ladder_;
    std::array<Rung, kMaxRungs> rungs_;
    std::vector<Table> tables_;
};

}  // namespace longbar
