#include "api/lifespan.hpp"

#include <atomic>
#include <cmath>

#include "api/json.hpp"
#include "api/run_identity.hpp"
#include "core/text.hpp"
#include "runs/budget.hpp"

namespace longbar::api {

namespace {

constexpr double kLifespanSeconds = 25;
constexpr int kMostRepeatsPerWorker = 8;  // in a round: more would waste less time, but overrun --seconds

// To three digits.
std::string rounded(double lines) {
    if (lines >= 1e12) return fmt::format("{:.3g}", lines);
    if (lines >= 999.5e6) return fmt::format("{:.3g} billion", lines / 1e9);
    if (lines >= 1e6) return fmt::format("{:.3g} million", lines / 1e6);
    return lines >= 100 ? with_commas(std::llround(lines)) : fmt::format("{:.1f}", lines);
}

// Says when a round has overrun its time by far. The clock is read once in a while, since players ask at each piece.
class Overrun {
public:
    Overrun(const LongRun& run, double seconds) : run_(run), limit_(1.2 * seconds + 1) {}

    bool operator()() {
        thread_local unsigned calls = 0;
        if (++calls % 32 == 0 && run_.seconds() > limit_) passed_ = true;
        return passed_;
    }

private:
    const LongRun& run_;
    double limit_;
    std::atomic<bool> passed_ = false;
};

Budget budget_of(const LifespanRequest& request) {
    const auto work = request.deaths ? request.deaths : request.repeats;
    return {work, work || request.seconds ? request.seconds : kLifespanSeconds};
}

int next_round(const Lifespan& lifespan, int workers, std::optional<std::int64_t> most_repeats) {
    const auto each = std::clamp<std::int64_t>(lifespan.repeats() / workers / 10, 1, kMostRepeatsPerWorker);
    return static_cast<int>(std::min(each * workers, most_repeats.value_or(1 << 30) - lifespan.repeats()));
}

void take_figures(LifespanResult& result, const Lifespan& lifespan) {
    result.lines = lifespan.mean_lines();
    result.repeats = lifespan.repeats();
    result.deaths = lifespan.plain_play().deaths;
    result.pieces = lifespan.pieces();
}

}  // namespace

Flags LifespanRequest::flags() {
    return game.flags() +
           Flags{
               {"--seconds", &seconds,
                "Stop after this long; 25 unless another limit is given. After --resume it counts from 0 again",
                kSecondsRange},
               {"--repeats", &repeats, "Stop after so many independent estimates, which repeats exactly",
                Range{1, 1e9}},
               {"--copies", &copies, "Boards played on from each level of danger, in one estimate", Range{16, 100'000}},
               {"--whole-games", &whole_games, "Count real deaths in place of splitting"},
               {"--deaths", &deaths, "Play whole games until so many deaths, which repeats exactly", Range{1, 1e9}},
           } +
           checkpoint_flags(checkpointing);
}

Status LifespanRequest::check_usage() const {
    if ((whole_games || deaths) && repeats) return fail("--repeats is for splitting; whole games take --deaths");
    return checkpointing.check_usage();
}

Result<LifespanResult> lifespan(LifespanRequest request, const NamedPlayer& named, Context& context) {
    LONGBAR_CHECK(request.check_usage());
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(rules, request.game.rules());
    if (rules.set != RuleSet::Research || rules.max_lines != kNoLineCap) {
        return fail("lifespan needs research rules and no --max-lines; for games that end, use arena");
    }
    LifespanResult result{named.name, rules, request.whole_games || request.deaths};
    LONGBAR_TRY(run, LongRun::shared(context, request.checkpointing, "lifespan"));
    LONGBAR_TRY(identity, identity_of("lifespan", {&named, 1}, request.game, run));
    identity.settings["--height"] = std::to_string(rules.height);
    identity.settings["--copies"] = std::to_string(request.copies);
    identity.add_switch("--whole-games", result.whole_games);
    Lifespan measured(*named.player, {rules.height, request.game.seed, request.copies, result.whole_games});
    LONGBAR_CHECK(run.resume(identity, [&](StateReader& reader) { return measured.restore(reader); }));
    take_figures(result, measured);

    const Budget budget = budget_of(request);
    const auto work_done = [&] { return request.deaths ? result.deaths : result.repeats; };
    const auto save = [&] { return run.save(identity, [&](StateWriter& writer) { measured.save(writer); }); };
    Overrun overrun(run, budget.seconds.value_or(0));
    const auto out_of_time = budget.seconds ? std::function<bool()>(std::ref(overrun)) : nullptr;
    while (budget.fraction_of_work(work_done()) < 1 && run.goes_on(budget.seconds)) {
        if (run.save_due()) LONGBAR_CHECK(save());
        const int repeats = next_round(measured, run.workers(), request.repeats);
        if (!measured.run_round(run.cluster(), context, repeats, out_of_time)) run.stop();
        take_figures(result, measured);
        run.show(fmt::format("{}: {}", work_of(result), describe(result.lines)),
                 budget.fraction_done(work_done(), run.seconds()));
    }
    run.end_work();
    LONGBAR_CHECK(save());
    result.seconds = run.seconds();
    result.leads = run.leads();
    LONGBAR_CHECK(run.finish(fmt::format(" at {}", describe(result.lines))));
    return result;
}

std::string describe(const MeanLines& lines) {
    if (!lines.mean) {
        return fmt::format("at least {} lines (a lower bound: too few deaths or repeats for an estimate)",
                           rounded(lines.low));
    }
    return fmt::format("{} lines (95% interval {} to {})", rounded(*lines.mean), rounded(lines.low),
                       rounded(lines.high));
}

std::string work_of(const LifespanResult& result) {
    return fmt::format("{}, {}", counted(result.pieces, "piece"),
                       result.whole_games ? counted(result.deaths, "death") : counted(result.repeats, "repeat"));
}

Json json_of(const LifespanResult& result) {
    const MeanLines& lines = result.lines;
    return {{"player", result.player},
            {"rules", longbar::describe(result.rules)},
            {"method", result.whole_games ? "whole games" : "splitting"},
            {"lower_bound_only", !lines.mean},
            {"mean_lines", or_null(lines.mean)},
            {"lines_ci95", lines.mean ? Json((lines.high - lines.low) / 2) : Json()},
            {"lines_low", lines.low},
            {"lines_high", lines.mean ? Json(lines.high) : Json()},
            {"repeats", result.repeats},
            {"deaths", result.deaths},
            {"pieces", result.pieces},
            {"seconds", result.seconds}};
}

}  // namespace longbar::api
