#include "measures.hpp"

#include "review/judge/judge.hpp"
#include "tracking/players/follower.hpp"

namespace longbar {

std::string Share::text() const {
    if (count == 0) return "none";
    const double share = static_cast<double>(hits) / count;
    const double pull = 1.96 * 1.96 / count;
    const double middle = (share + pull / 2) / (1 + pull);
    const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return fmt::format("{}/{} = {:.1f}% ({:.1f} to {:.1f})", hits, count, 100 * share, 100 * (middle - reach),
                       100 * (middle + reach));
}

Coach::Coach(std::optional<int> nodes)
    : judge_(api::open_player({"champion", {nodes}, api::Role::Judge}, *std::make_unique<HostContext>(1)).value()) {}

const Player& Coach::mind() const { return at_a_glance(judge()); }

std::vector<GameReview> Coach::review(std::span<const GameRecord> records) {
    return api::review({}, {"games", records}, judge_, context_).value().games;
}

ReviewRules Coach::limits_of(const GameRecord& record) {
    ReviewRules limits = settle_limits(record, base_rules(record));
    settle_misdrops(limits, care_evidence(record, limits, judge(), context_), {});
    return limits;
}

Person random_person(Random& random) {
    const auto between = [&](double low, double high) { return low * std::pow(high / low, random.uniform()); };
    Person person{
        {.das = random.chance(0.35), .reaction_frames = random.between(14, 28), .misdrops = between(0.003, 0.06)},
        between(0.08, 0.28),
        between(0.004, 0.07)};
    if (!person.hands.das) person.hands.tap_hz = static_cast<int>(between(8, 25));
    return person;
}

FilmedGame filmed_game(const Person& person, const Player& mind, std::uint64_t seed) {
    constexpr double kPictureSeconds = 1.0 / 30;
    constexpr double kMostOff = 0.02;
    Follower follower;
    Random random = Random::stream(seed, 2);
    std::int64_t frames = 0;
    std::int64_t pictures = 0;
    double due = 0;
    const auto on_frame = [&](const Console& console) {
        if (static_cast<double>(frames++) / console.timing().frames_per_second < due) return;
        FieldReading reading{.moment = {pictures, static_cast<double>(pictures) * kPictureSeconds},
                             .next = console.next};
        const Scene scene = scene_of(console);
        for (int cell = 0; cell < kCells; ++cell) {
            if (scene.blocks[cell] != 0) reading.lit.fill(cell / kColumns, cell % kColumns);
        }
        reading.counters = {{level_digits(console.level)}, {console.lines}, {console.score}};
        follower.see(reading);
        due = static_cast<double>(++pictures) * kPictureSeconds + kMostOff * (2 * random.uniform() - 1);
    };
    FilmedGame game{play_as(person, {.seed = seed, .player = &mind, .hooks = {.on_frame = on_frame}})};
    for (GameRecord& read : follower.finish().games) {
        if (read.turns.size() > game.read.turns.size()) game.read = std::move(read);
    }
    return game;
}

}  // namespace longbar
