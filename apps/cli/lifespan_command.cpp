#include <atomic>
#include <cmath>

#include "arena/lifespan.hpp"
#include "core/text.hpp"
#include "game_flags.hpp"
#include "json.hpp"
#include "long_run.hpp"

namespace longbar::cli {

namespace {

constexpr double kDefaultSplittingSeconds = 25;
constexpr int kMostRepeatsPerWorker = 8;  // in a round: more would waste less time, but overrun --seconds

// To three digits.
std::string rounded(double lines) {
    if (lines >= 1e12) return fmt::format("{:.3g}", lines);
    if (lines >= 999.5e6) return fmt::format("{:.3g} billion", lines / 1e9);
    if (lines >= 1e6) return fmt::format("{:.3g} million", lines / 1e6);
    return lines >= 100 ? with_commas(std::llround(lines)) : fmt::format("{:.1f}", lines);
}

std::string describe(const MeanLines& lines) {
    if (!lines.mean)
        return fmt::format("at least {} lines (a lower bound: too few deaths for an estimate)", rounded(lines.low));
    return fmt::format("{} lines (95% interval {} to {})", rounded(*lines.mean), rounded(lines.low),
                       rounded(lines.high));
}

// Says when a round has overrun its time by far. The clock is read once in a while, since players ask at each piece.
class Overrun {
public:
    explicit Overrun(double seconds) : limit_(1.2 * seconds + 1) {}

    bool operator()() {
        thread_local unsigned calls = 0;
        if (++calls % 32 == 0 && clock_.seconds() > limit_) passed_ = true;
        return passed_;
    }

private:
    Stopwatch clock_;
    double limit_;
    std::atomic<bool> passed_ = false;
};

class LifespanCommand : public Command {
public:
    Flags flags() override {
        return game_.flags() +
               Flags{
                   {"--seconds", &seconds_, "Stop after this long; 25 unless another limit is given", kSecondsRange},
                   {"--repeats", &repeats_, "Stop after so many independent estimates, which repeats exactly",
                    Range{1, 1e9}},
                   {"--copies", &settings_.copies, "Boards played on from each level of danger, in one estimate",
                    Range{16, 100'000}},
                   {"--whole-games", &settings_.whole_games, "Count real deaths in place of splitting"},
                   {"--deaths", &deaths_, "Play whole games until so many deaths, which repeats exactly",
                    Range{1, 1e9}},
               } +
               run_.flags() + Flags{json_flag(json_)};
    }

    Status check_usage() const override {
        if ((settings_.whole_games || deaths_) && repeats_)
            return fail("--repeats is for splitting; whole games take --deaths");
        return {};
    }

    Status run() override {
        LONGBAR_TRY(rules, read_flags());
        LONGBAR_TRY(named, game_.load_one_player(rules));
        RunIdentity identity = identity_of("lifespan", {&named, 1}, game_);
        identity.settings.emplace_back("--height", std::to_string(rules.height));
        identity.settings.emplace_back("--copies", std::to_string(settings_.copies));
        identity.settings.emplace_back("--whole-games", settings_.whole_games ? "given" : "not given");
        LONGBAR_CHECK(run_.begin(std::move(identity)));
        Lifespan lifespan(*named.player, settings_);
        LONGBAR_CHECK(run_.resume([&](StateReader& reader) { return lifespan.restore(reader); }));
        LONGBAR_CHECK(measure(lifespan));
        const double seconds = run_.seconds();
        LONGBAR_CHECK(run_.finish(fmt::format(" at {}", describe(lifespan.mean_lines()))));
        if (run_.leads()) report(lifespan, named.name, rules, seconds);
        return {};
    }

private:
    Result<Rules> read_flags() {
        LONGBAR_TRY(rules, game_.rules(default_rules(RuleSet::Research)));
        if (rules.set != RuleSet::Research || rules.max_lines != kNoLineCap) {
            return fail("lifespan needs research rules and no --max-lines; for games that end, use arena");
        }
        settings_.whole_games = settings_.whole_games || deaths_;
        if (!seconds_ && !repeats_ && !deaths_) seconds_ = kDefaultSplittingSeconds;
        settings_.height = rules.height;
        settings_.seed = game_.seed;
        return rules;
    }

    // Of the limits that count work.
    double fraction_done(const Lifespan& lifespan) const {
        if (deaths_) return static_cast<double>(lifespan.plain_play().deaths) / *deaths_;
        return repeats_ ? static_cast<double>(lifespan.repeats()) / *repeats_ : 0;
    }

    int next_round(const Lifespan& lifespan) const {
        const auto each = std::clamp<std::int64_t>(lifespan.repeats() / run_.workers() / 10, 1, kMostRepeatsPerWorker);
        return static_cast<int>(std::min(each * run_.workers(), repeats_.value_or(1 << 30) - lifespan.repeats()));
    }

    Status measure(Lifespan& lifespan) {
        const auto save = [&] { return run_.save([&](StateWriter& writer) { lifespan.save(writer); }); };
        Overrun overrun(seconds_.value_or(0));
        const auto out_of_time = seconds_ ? std::function<bool()>(std::ref(overrun)) : nullptr;
        while (fraction_done(lifespan) < 1 && run_.goes_on(seconds_)) {
            if (run_.save_due()) LONGBAR_CHECK(save());
            if (!lifespan.run_round(run_.ranks(), run_.executor(), next_round(lifespan), out_of_time)) run_.stop();
            run_.show(fmt::format("{}: {}", work_of(lifespan), describe(lifespan.mean_lines())),
                      std::max(fraction_done(lifespan), seconds_ ? run_.seconds() / *seconds_ : 0));
        }
        return save();
    }

    std::string work_of(const Lifespan& lifespan) const {
        return fmt::format("{} pieces, {}", with_commas(lifespan.pieces()),
                           settings_.whole_games ? with_commas(lifespan.plain_play().deaths) + " deaths"
                                                 : with_commas(lifespan.repeats()) + " repeats");
    }

    void report(const Lifespan& lifespan, const std::string& player, const Rules& rules, double seconds) const {
        const MeanLines lines = lifespan.mean_lines();
        if (!json_) {
            return print(fmt::format("{}, {}: {}\nBy {}: {}, {}.\n", player, longbar::describe(rules), describe(lines),
                                     settings_.whole_games ? "whole games" : "multilevel splitting", work_of(lifespan),
                                     format_duration(seconds)));
        }
        print_json({{"player", player},
                    {"rules", longbar::describe(rules)},
                    {"method", settings_.whole_games ? "whole games" : "splitting"},
                    {"lower_bound_only", !lines.mean},
                    {"mean_lines", or_null(lines.mean)},
                    {"lines_ci95", lines.mean ? Json((lines.high - lines.low) / 2) : Json()},
                    {"lines_low", lines.low},
                    {"lines_high", lines.mean ? Json(lines.high) : Json()},
                    {"repeats", lifespan.repeats()},
                    {"deaths", lifespan.plain_play().deaths},
                    {"pieces", lifespan.pieces()},
                    {"seconds", seconds}});
    }

    GameFlags game_;
    LongRun run_;
    LifespanSettings settings_;
    std::optional<double> seconds_;
    std::optional<int> repeats_;
    std::optional<int> deaths_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> lifespan_command() { return std::make_unique<LifespanCommand>(); }

}  // namespace longbar::cli
