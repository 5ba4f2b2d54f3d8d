#include "api/puzzles.hpp"

#include <atomic>
#include <chrono>

#include "api/json.hpp"
#include "core/checksum.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"

namespace longbar::api {

namespace {

constexpr int kUsualPuzzles = 3;
constexpr double kMaxPuzzles = 100'000;
constexpr Range kRatingRange{0, 4000};
constexpr Range kUsualRatings{1200, 2000};

// What every puzzle of a request shares.
struct Setter {
    Rules rules;
    PuzzleWish wish;
    const DeepJudge* judge;

    Result<Puzzle> find(const PuzzleWish& wanted, Random random) const {
        if (std::optional<Puzzle> found = find_puzzle(rules, wanted, random, *judge)) return *found;
        return fail("no such puzzle comes up at level {} with {}; try a lower --level", rules.start_level,
                    describe_taps(rules.limits));
    }
};

Result<const DeepJudge*> setter_of_puzzles(const NamedPlayer& judge, const Rules& rules) {
    if (rules.set != RuleSet::Nes) return fail("puzzles are set under nes rules, not {}", name_of(rules.set));
    if (!rules.preview) return fail("a puzzle shows the next piece, so it takes no --no-preview");
    if (rules.goal) return fail("a puzzle is played for points, so it takes no --goal");
    const auto* deep = dynamic_cast<const DeepJudge*>(judge.player.get());
    if (deep == nullptr) return fail("{} cannot set puzzles: that takes a value network like the champion", judge.name);
    return deep;
}

Result<Setter> setter_for(PuzzlesRequest& request, const NamedPlayer& judge) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(rules, request.game.rules());
    LONGBAR_TRY(deep, setter_of_puzzles(judge, rules));
    Setter setter{rules, {.rating = request.rating}, deep};
    if (request.theme.empty()) return setter;
    LONGBAR_TRY(theme, parse_theme(request.theme));
    setter.wish = {theme, true, request.rating};
    return setter;
}

// Since 1970.
Result<std::uint64_t> days_until(std::string_view date) {
    using namespace std::chrono;
    const auto part = [&](std::size_t from, std::size_t size) {
        return parse_integer(date.substr(from, size)).value_or(0);
    };
    if (date.size() == 10 && date[4] == '-' && date[7] == '-') {
        const year_month_day parsed{year(part(0, 4)), month(part(5, 2)), day(part(8, 2))};
        if (parsed.ok() && parsed.year() >= 1970y) return sys_days(parsed).time_since_epoch().count();
    }
    return fail("--day is {}; expected a date such as 2027-01-31", in_quotes(date));
}

Result<Puzzle> puzzle_of_the_day(const Setter& setter, std::string_view date) {
    constexpr int kWorthADay = 1700;
    LONGBAR_TRY(days, days_until(date));
    PuzzleWish wish = setter.wish;
    wish.theme = wish.theme.value_or(static_cast<Theme>(days % kThemes.size()));
    wish.rating = wish.rating.value_or(kWorthADay);
    return setter.find(wish, Random(checksum(date)));
}

}  // namespace

Flags PuzzlesRequest::flags() {
    Flags all = game.flags();
    std::ranges::find(all, "--taps", &Flag::name)->help = "Your hands: taps a second (12 by default), das or das-only";
    std::ranges::find(all, "--reaction", &Flag::name)->help = "Frames before you see the next piece; 18 by default";
    return all + Flags{{"--count", &count, "How many puzzles; 3 by default", Range{1, kMaxPuzzles}},
                       {"--theme", &theme, "Only adjustment, burn, dig, tuck_or_spin, tetris_setup or survival"},
                       {"--rating", &rating, "Puzzles near this rating; most lie from 1200 to 2000", kRatingRange},
                       {"--day", &day, "The one puzzle of this day, such as 2027-01-31"}};
}

Status PuzzlesRequest::check_usage() const {
    if (day.empty() || (!count && game.seed == GameSettings{}.seed)) return {};
    return fail("--day names one puzzle, so it takes no --count or --seed");
}

Result<std::vector<Puzzle>> puzzles(PuzzlesRequest request, const NamedPlayer& judge, Context& context) {
    LONGBAR_CHECK(request.check_usage());
    LONGBAR_TRY(setter, setter_for(request, judge));
    if (!request.day.empty()) {
        LONGBAR_TRY(daily, puzzle_of_the_day(setter, request.day));
        return std::vector{daily};
    }
    const std::uint64_t seed = request.game.seed;
    std::vector<std::optional<Result<Puzzle>>> found(request.count.value_or(kUsualPuzzles));
    std::atomic<int> done = 0;
    std::atomic<bool> failed = false;
    context.for_each(found.size(), [&](std::size_t index) {
        if (failed) return;
        PuzzleWish wish = setter.wish;
        wish.theme = wish.theme.value_or(static_cast<Theme>((seed + index) % kThemes.size()));
        Random random = Random::stream(seed, index);
        wish.rating = wish.rating.value_or(random.between(kUsualRatings.low, kUsualRatings.high));
        if (!found[index].emplace(setter.find(wish, random))) failed = true;
        const int so_far = ++done;
        context.show(counted(so_far, "puzzle"), static_cast<double>(so_far) / static_cast<double>(found.size()));
    });
    std::vector<Puzzle> all;
    for (const std::optional<Result<Puzzle>>& each : found) {
        if (!each) continue;
        LONGBAR_TRY(puzzle, *each);
        all.push_back(puzzle);
    }
    return all;
}

Result<Puzzle> next_puzzle(PuzzlesRequest request, const Solver& solver, std::span<const std::string> habits,
                           const NamedPlayer& judge) {
    LONGBAR_TRY(setter, setter_for(request, judge));
    if (!request.day.empty()) return puzzle_of_the_day(setter, request.day);
    std::vector<Habit> known;
    for (const std::string& id : habits) {
        const auto* habit = std::ranges::find(kHabits, id, &HabitInfo::id);
        if (habit != kHabits.end()) known.push_back(static_cast<Habit>(habit - kHabits.begin()));
    }
    Random random = Random::stream(request.game.seed, 0);
    const PuzzleWish wish = wish_for(solver, known, setter.wish.theme, random);
    return setter.find(wish, random);
}

Result<Puzzle> puzzle_at(RateRequest position, const NamedPlayer& judge) {
    LONGBAR_CHECK(check_values(position.flags()));
    LONGBAR_TRY(situation, situation_of(position));
    LONGBAR_TRY(deep, setter_of_puzzles(judge, situation.rules));
    if (std::optional<Puzzle> puzzle = puzzle_at(situation, *deep)) return *puzzle;
    return fail("this position is no puzzle: it has no one clearly best move");
}

Fields position_of(const Puzzle& puzzle) {
    const Situation& situation = puzzle.situation;
    Fields fields = fields_of(ReviewRules{situation.rules});
    for (const char* usual : {"rules", "tucks", "delay"}) fields.erase(usual);
    if (situation.rules.max_lines == Rules{}.max_lines) fields.erase("max-lines");
    fields.merge(position_of(situation));
    return fields;
}

std::string link_to(const Puzzle& puzzle) {
    Fields fields = position_of(puzzle);
    const std::string digits = std::exchange(fields["board"], "");
    for (int row = kRows - std::max(puzzle.situation.board.max_height(), 1); row < kRows; ++row) {
        if (!fields["board"].empty()) fields["board"] += '/';
        for (const char cell : digits.substr(row * kColumns, kColumns)) fields["board"] += cell == '1' ? 'x' : '.';
    }
    std::string link = "#puzzles";
    for (const auto& [name, value] : fields)
        link += fmt::format("{}{}={}", link == "#puzzles" ? '?' : '&', name, value);
    return link;
}

Json json_of(const Puzzle& puzzle) {
    Fields flags = position_of(puzzle);
    Json json;
    for (const char* key : {"board", "piece", "next"}) json[key] = flags.extract(key).mapped();
    json["flags"] = flags;
    json["answer"] = format_cells(puzzle.answer);
    json["tempting"] = format_cells(puzzle.tempting);
    json["theme"] = info_of(puzzle.theme).id;
    json["rating"] = puzzle.rating;
    json["link"] = link_to(puzzle);
    return json;
}

}  // namespace longbar::api
