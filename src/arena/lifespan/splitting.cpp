#include "arena/lifespan/splitting.hpp"

#include <algorithm>
#include <vector>

#include "arena/crowd.hpp"

namespace longbar {

namespace {

constexpr int kSurveyPieces = 20'000;
constexpr int kPiecesPerStart = 400;  // of normal play, for each time that it reaches the first rung
constexpr int kDead = 1000;           // more danger than any board has
constexpr int kDangerPerBit = 5;      // so about one copy in three reaches the next rung

int most_danger(const Dropper& dropper) { return (kColumns + 2) * dropper.height(); }

// A board on its way up; none once it has died.
using Climber = std::optional<Stack>;

// Normal play, on the watch for boards that climb from safe to the first rung.
struct Lookout {
    Stack stack;
    Random pieces;
    const Dropper* dropper;
    const Ladder* ladder;
    std::int64_t length;
    bool was_safe = true;
    PlainPlay play;
    std::vector<Climber> starts;

    bool over() const { return play.pieces >= length; }

    void played(std::optional<int> lines) {
        const bool lives = play.count(lines, stack);
        const int danger = lives ? danger_of(*dropper, stack) : kDead;
        if (was_safe && danger >= ladder->first_rung) {
            starts.push_back(lives ? Climber(stack) : std::nullopt);
            was_safe = false;
        }
        was_safe = was_safe || !lives || danger <= ladder->safe;
    }
};

// Many lookouts, so that they can play in lanes. They branch off from one game, since empty boards would be too safe.
std::vector<Climber> find_starts(const Dropper& dropper, const Ladder& ladder, int copies, Random& random,
                                 PlainPlay& play, const Executor& executor) {
    constexpr int kCopiesPerLookout = 2;
    constexpr int kPiecesApart = 32;
    Lookout trunk{{}, Random(random.next()), &dropper, &ladder, 0};
    std::vector<Lookout> lookouts;
    for (int count = copies / kCopiesPerLookout; count > 0; --count) {
        for (trunk.length += kPiecesApart; !trunk.over() && !executor.stopping();) {
            trunk.played(dropper.play(trunk.stack, draw_uniformly(trunk.pieces)));
        }
        lookouts.push_back({trunk.stack, Random(random.next()), &dropper, &ladder,
                            kCopiesPerLookout * kPiecesPerStart - kPiecesApart, trunk.was_safe});
    }
    play_crowd(dropper, lookouts, executor);
    lookouts.push_back(std::move(trunk));
    std::vector<Climber> starts;
    for (const Lookout& lookout : lookouts) {
        play += lookout.play;
        starts.insert(starts.end(), lookout.starts.begin(), lookout.starts.end());
    }
    return starts;
}

// A copy of a board. It plays on until the rung is reached, or passed by dying, or the board is safe.
struct Attempt {
    Stack stack;
    Random pieces;
    const Dropper* dropper;
    int safe;
    int rung;
    int danger;
    std::int64_t length = 0;

    bool over() const { return danger >= rung || danger <= safe; }

    void played(std::optional<int> lines) {
        ++length;
        danger = lines ? danger_of(*dropper, stack) : kDead;
    }
};

// The copies that reach the rung.
std::vector<Climber> climb_to(int rung, std::span<const Climber> below, const Dropper& dropper, int safe, int copies,
                              Random& random, std::int64_t& pieces, const Executor& executor) {
    // Evenly spaced from a random start, so that each board gets its fair share of copies on average.
    const std::size_t offset = random.below(static_cast<int>(below.size()));
    std::vector<Attempt> attempts;
    for (int copy = 0; copy < copies; ++copy) {
        const Climber& climber = below[(std::uint64_t{below.size()} * copy + offset) / copies];
        attempts.push_back({climber.value_or(Stack()), Random(random.next()), &dropper, safe, rung,
                            climber ? danger_of(dropper, *climber) : kDead});
    }
    play_crowd(dropper, attempts, executor);
    std::vector<Climber> above;
    for (const Attempt& attempt : attempts) {
        pieces += attempt.length;
        if (attempt.danger >= rung) above.push_back(attempt.danger == kDead ? std::nullopt : Climber(attempt.stack));
    }
    return above;
}

}  // namespace

int danger_of(const Dropper& dropper, const Stack& stack) {
    if (const Marathon* marathon = dropper.marathon()) {
        const int most = most_danger(dropper);
        return std::clamp(most - marathon->safety(stack, dropper.height()) * kDangerPerBit / Marathon::kSafetyPerBit, 0,
                          most);
    }
    int danger = 2 * stack.max_height();
    for (int x = 0; x < kColumns; ++x) danger += stack.height(x);
    return danger;
}

bool PlainPlay::step(const Dropper& dropper, Stack& stack, Random& random) {
    return count(dropper.play(stack, draw_uniformly(random)), stack);
}

bool PlainPlay::count(std::optional<int> cleared, Stack& stack) {
    ++pieces;
    lines += cleared.value_or(0);
    if (cleared) return true;
    ++deaths;
    stack = {};
    return false;
}

void PlainPlay::operator+=(const PlainPlay& other) {
    pieces += other.pieces;
    lines += other.lines;
    deaths += other.deaths;
}

Survey survey(const Dropper& dropper, Random random, const Executor& executor) {
    Survey result;
    Stack stack;
    std::vector<int> dangers;
    while (result.play.pieces < kSurveyPieces) {
        if (executor.stopping()) return result;
        dangers.push_back(result.play.step(dropper, stack, random) ? danger_of(dropper, stack) : kDead);
    }
    std::vector<int> sorted = dangers;
    std::ranges::sort(sorted);
    const int most = most_danger(dropper);
    const int safe = std::min(sorted[kSurveyPieces * 3 / 4], most);

    std::vector<int> peaks{safe + 1};  // of the spells between safe boards
    for (const int danger : dangers) {
        peaks.back() = std::max(peaks.back(), danger);
        if (danger <= safe || danger == kDead) peaks.push_back(safe + 1);
    }
    std::ranges::sort(peaks, std::greater{});
    const int first =
        std::min(peaks[std::min<std::size_t>(kSurveyPieces / kPiecesPerStart, peaks.size() - 1)], most + 1);
    result.ladder = {safe, first, (most - first + kRungSpacing) / kRungSpacing + 1};
    return result;
}

Climb climb(const Dropper& dropper, const Ladder& ladder, int copies, Random random, const Executor& executor) {
    Climb result;
    std::vector<Climber> boards = find_starts(dropper, ladder, copies, random, result.play, executor);
    if (executor.stopping()) return result;
    result.rates[0] = static_cast<double>(boards.size()) / static_cast<double>(result.play.pieces);
    for (int rung = 1; rung < ladder.rungs && !boards.empty(); ++rung) {
        boards = climb_to(ladder.first_rung + rung * kRungSpacing, boards, dropper, ladder.safe, copies, random,
                          result.copy_pieces, executor);
        result.rates[rung] = result.rates[rung - 1] * static_cast<double>(boards.size()) / copies;
    }
    result.finished = !executor.stopping();
    return result;
}

}  // namespace longbar
