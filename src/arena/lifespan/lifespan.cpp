#include "arena/lifespan/lifespan.hpp"

#include <algorithm>
#include <cmath>

#include "arena/statistics.hpp"

namespace longbar {

namespace {

constexpr int kTables = 64;
constexpr std::int64_t kShortestRound = 256;  // pieces at each table
constexpr std::int64_t kLongestRound = 1 << 16;

// Tells a task to stop when the user does, or when the time is up.
class Timed : public Executor {
public:
    Timed(const Executor& executor, const std::function<bool()>& out_of_time)
        : executor_(executor), out_of_time_(out_of_time) {}

    bool stopping() const override { return executor_.stopping() || (out_of_time_ && out_of_time_()); }

private:
    const Executor& executor_;
    const std::function<bool()>& out_of_time_;
};

}  // namespace

// Wilson and Hilferty's cube root, which is within 1% of the exact bounds that are used here.
std::pair<double, double> poisson_interval(std::int64_t count) {
    const auto bound = [](double events, double deviations) {
        return events * std::pow(1 - 1 / (9 * events) + deviations / (3 * std::sqrt(events)), 3);
    };
    const auto events = static_cast<double>(count);
    return {count > 0 ? bound(events, -1.96) : 0, bound(events + 1, 1.96)};
}

Lifespan::Lifespan(const Player& player, const LifespanSettings& settings)
    : dropper_(player, settings.height), settings_(settings) {
    for (int table = 0; table < (settings.whole_games ? kTables : 0); ++table) {
        tables_.push_back({.random = Random::stream(settings.seed, table).state()});
    }
}

bool Lifespan::run_round(Cluster& cluster, Executor& executor, int repeats, const std::function<bool()>& out_of_time) {
    const Timed timed(executor, out_of_time);
    return settings_.whole_games ? play_on(cluster, executor, timed) : split(cluster, executor, repeats, timed);
}

bool Lifespan::split(Cluster& cluster, Executor& executor, int repeats, const Executor& timed) {
    if (ladder_.rungs == 0) {
        const auto surveys = share_out<Survey>(cluster, executor, 1, [&](std::size_t) {
            return survey(dropper_, Random::stream(settings_.seed, 0), timed);
        });
        if (!surveys) return false;
        ladder_ = surveys->front().ladder;
        play_ = surveys->front().play;
        return true;
    }
    const auto climbs = share_out<Climb>(cluster, executor, repeats, [&](std::size_t index) {
        return climb(dropper_, ladder_, settings_.copies, Random::stream(settings_.seed, repeats_ + index + 1), timed);
    });
    if (!climbs) return false;
    // Short climbs are those that found little danger, so keeping just the finished ones would flatter the player.
    if (!std::ranges::all_of(*climbs, &Climb::finished)) return true;
    for (const Climb& done : *climbs) {
        ++repeats_;
        play_ += done.play;
        copy_pieces_ += done.copy_pieces;
        for (int rung = 0; rung < kMaxRungs; ++rung) {
            rungs_[rung].rates += done.rates[rung];
            rungs_[rung].squares += done.rates[rung] * done.rates[rung];
            rungs_[rung].reached += done.rates[rung] > 0 ? 1 : 0;
        }
    }
    return true;
}

bool Lifespan::play_on(Cluster& cluster, Executor& executor, const Executor& timed) {
    const std::int64_t pieces = std::clamp(play_.pieces / kTables / 8, kShortestRound, kLongestRound);
    const auto played = share_out<Table>(cluster, executor, kTables, [&](std::size_t index) {
        Table table{tables_[index].stack};
        Random random(tables_[index].random);
        while (table.last_round.pieces < pieces && !timed.stopping()) {
            table.last_round.step(dropper_, table.stack, random);
        }
        table.random = random.state();
        return table;
    });
    if (!played) return false;
    tables_ = *played;
    for (const Table& table : tables_) play_ += table.last_round;
    return true;
}

// The rates are averaged, since they are unbiased and their inverses are not. Their spread is skewed to the right,
// so the interval is taken on a logarithmic scale.
MeanLines Lifespan::by_rung(const Rung& rung) const {
    const auto count = static_cast<double>(repeats_);
    const double rate = rung.rates / count;
    const double variance = std::max(rung.squares - count * rate * rate, 0.0) / (count - 1);
    const double factor = std::exp(student_t95(repeats_ - 1) * std::sqrt(variance / count) / rate);
    const double mean = static_cast<double>(play_.lines) / static_cast<double>(play_.pieces) / rate;
    return {mean, mean / factor, mean * factor};
}

MeanLines Lifespan::mean_lines() const {
    const auto lines = static_cast<double>(play_.lines);
    const auto [fewest, most] = poisson_interval(play_.deaths);
    if (ladder_.rungs > 0 && rungs_[ladder_.rungs - 1].reached >= kLeastDeaths)
        return by_rung(rungs_[ladder_.rungs - 1]);
    if (play_.deaths >= kLeastDeaths && (settings_.whole_games || repeats_ >= kLeastDeaths)) {
        return {lines / static_cast<double>(play_.deaths), lines / most, lines / fewest};
    }

    // Every death passes every rung, so the highest one with enough evidence bounds the deaths.
    MeanLines bound{.low = lines / most};
    for (int rung = ladder_.rungs - 1; rung >= 0; --rung) {
        if (rungs_[rung].reached < kLeastDeaths) continue;
        bound.low = std::max(bound.low, by_rung(rungs_[rung]).low);
        break;
    }
    return bound;
}

Status Lifespan::restore(StateReader& reader) {
    transfer(*this, reader);
    reader.expect(ladder_.rungs >= 0 && ladder_.rungs <= kMaxRungs && repeats_ >= 0 && play_.pieces >= 0);
    reader.expect(ladder_.safe >= 0 && ladder_.first_rung >= 0 && ladder_.first_rung <= kMaxRungs * kRungSpacing);
    for (const Table& table : tables_) reader.expect(table.stack.can_occur(settings_.height));
    return reader.finish();
}

}  // namespace longbar
