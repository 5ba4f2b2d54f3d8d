// What the review reads back of simulated people, from uneven pictures.

#include <algorithm>

#include "measures.hpp"

namespace longbar {

namespace {

// The truth's turn for each that was read, by its board and its cells.
std::vector<std::optional<std::size_t>> true_turns(const FilmedGame& game) {
    const std::vector<Turn>& truth = game.truth.record.turns;
    std::vector<std::optional<std::size_t>> indices;
    auto from = truth.begin();
    for (const Turn& read : game.read.turns) {
        const auto same = std::find_if(from, truth.end(), [&](const Turn& turn) {
            return turn.board == read.board && turn.placement == read.placement;
        });
        indices.push_back(same == truth.end() ? std::nullopt : std::optional<std::size_t>(same - truth.begin()));
        if (same != truth.end()) from = same;
    }
    return indices;
}

struct Tally {
    Share kind, rate, misdrops, slips_flagged, slips, choices, meant;
};

void count_causes(const FilmedGame& game, const GameReview& review, Tally& tally) {
    const auto indices = true_turns(game);
    for (std::size_t move = 0; move < indices.size(); ++move) {
        if (!indices[move] || review.moves[move].excuse) continue;
        const Placement meant = game.truth.meant[*indices[move]];
        const bool slipped = meant != review.moves[move].turn.placement;
        const std::optional<Diagnosis>& found = review.moves[move].diagnosis;
        if (slipped) tally.slips_flagged.add(found.has_value());
        if (!found) continue;
        (slipped ? tally.slips : tally.choices).add(found->cause == (slipped ? Cause::Hands : Cause::Choice));
        if (slipped && found->meant) tally.meant.add(found->meant == meant);
    }
}

}  // namespace

void measure_reading(Trials people) {
    Coach coach;
    Tally tally;
    for (int index = 0; index < people.count; ++index) {
        Random random = Random::stream(people.seed, index);
        const Person person = random_person(random);
        const FilmedGame game = filmed_game(person, coach.mind(), random.next());
        const GameReview review = coach.review(game.read);
        const ReviewRules& found = review.limits;
        const bool kind = found.taps_from == LimitSource::Paths && found.rules.limits.das == person.hands.das;
        tally.kind.add(kind);
        const double left = found.rhythm.left_hz.value_or(found.rules.limits.tap_hz);
        const double rate = (left + found.rhythm.right_hz.value_or(left)) / 2;
        if (!person.hands.das) tally.rate.add(kind && std::abs(found.rules.limits.tap_hz - person.hands.tap_hz) <= 1.5);

        const std::vector<Turn>& turns = game.truth.record.turns;
        double made = 0;
        for (std::size_t turn = 0; turn < turns.size(); ++turn)
            made += game.truth.meant[turn] != turns[turn].placement ? 1 : 0;
        made /= static_cast<double>(turns.size());
        tally.misdrops.add(std::abs(found.rules.limits.misdrops - made) <= 0.015);
        count_causes(game, review, tally);
        fmt::print("{:>6}, {:4.1f}% misdrops, {:>4} pieces: {:>6} ({:4.1f}), {:4.1f}%\n", describe_taps(person.hands),
                   100 * made, turns.size(), describe_taps(found.rules.limits), rate,
                   100 * found.rules.limits.misdrops);
    }
    fmt::print("DAS or tapping: {}\nThe rate within 1.5 Hz: {}\nMisdrops within 1.5 points: {}\n", tally.kind.text(),
               tally.rate.text(), tally.misdrops.text());
    fmt::print("Slips that are flagged: {}\nOf those, put down to the hands: {}\nOf those, with the right aim: {}\n",
               tally.slips_flagged.text(), tally.slips.text(), tally.meant.text());
    fmt::print("Flagged choices that are put down to the choice: {}\n", tally.choices.text());
}

}  // namespace longbar
