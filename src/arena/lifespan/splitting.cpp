#include "arena/lifespan/splitting.hpp"

#include <algorithm>
#include <vector>

namespace longbar {

namespace {

constexpr int kSurveyPieces = 20'000;
constexpr int kPiecesPerStart = 400;  // of normal play, for each time that it reaches the first rung
constexpr int kDead = 1000;           // more danger than any board has

// A board on its way up; none once it has died.
using Climber = std::optional<Stack>;

std::vector<Climber> find_starts(const Dropper& dropper, const Ladder& ladder, std::int64_t pieces, Random& random,
                                 PlainPlay& play, const Executor& executor) {
    std::vector<Climber> starts;
    Stack stack;
    bool was_safe = true;
    while (play.pieces < pieces && !executor.stopping()) {
        const bool lives = play.step(dropper, stack, random);
        const int danger = lives ? danger_of(stack) : kDead;
        if (was_safe && danger >= ladder.first_rung) {
            starts.push_back(lives ? Climber(stack) : std::nullopt);
            was_safe = false;
        }
        was_safe = was_safe || !lives || danger <= ladder.safe;
    }
    return starts;
}

// Plays on until the rung is reached, or passed by dying, or the board is safe.
bool reaches(const Dropper& dropper, Climber& climber, int safe, int rung, Random& random, std::int64_t& pieces,
             const Executor& executor) {
    while (climber) {
        const int danger = danger_of(*climber);
        if (danger >= rung) return true;
        if (danger <= safe || executor.stopping()) return false;
        ++pieces;
        if (!dropper.play(*climber, draw_uniformly(random))) climber.reset();
    }
    return true;
}

}  // namespace

int danger_of(const Stack& stack) {
    int danger = 2 * stack.max_height();
    for (int x = 0; x < kColumns; ++x) danger += stack.height(x);
    return danger;
}

bool PlainPlay::step(const Dropper& dropper, Stack& stack, Random& random) {
    ++pieces;
    const std::optional<int> cleared = dropper.play(stack, draw_uniformly(random));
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
        dangers.push_back(result.play.step(dropper, stack, random) ? danger_of(stack) : kDead);
    }
    std::vector<int> sorted = dangers;
    std::ranges::sort(sorted);
    const int most = (kColumns + 2) * dropper.height();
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
    const std::int64_t pieces = std::int64_t{copies} * kPiecesPerStart;
    std::vector<Climber> below = find_starts(dropper, ladder, pieces, random, result.play, executor);
    result.rates[0] = static_cast<double>(below.size()) / static_cast<double>(pieces);
    for (int rung = 1; rung < ladder.rungs && !below.empty(); ++rung) {
        // Evenly spaced from a random start, so that each board gets its fair share of copies on average.
        const std::size_t offset = random.below(static_cast<int>(below.size()));
        std::vector<Climber> above;
        for (int copy = 0; copy < copies; ++copy) {
            Climber climber = below[(std::uint64_t{below.size()} * copy + offset) / copies];
            const int goal = ladder.first_rung + rung * kRungSpacing;
            if (reaches(dropper, climber, ladder.safe, goal, random, result.copy_pieces, executor)) {
                above.push_back(climber);
            }
        }
        result.rates[rung] = result.rates[rung - 1] * static_cast<double>(above.size()) / copies;
        below = std::move(above);
    }
    result.finished = !executor.stopping();
    return result;
}

}  // namespace longbar
