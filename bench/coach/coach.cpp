// Measures the coach; docs/review.md says what the figures mean.
//   coach hands GAMES [SEED]     hands from videos at 30 and 60 fps, with so many games for each kind of hand
//   coach planted GAMES [SEED]   whether planted errors are flagged, and as which kind
//   coach accuracy GAMES [SEED]  the accuracy of bots, beside their scores
//   coach flags FILE             the flags in a file's games that ten times the search clears

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <map>

#include "api/review.hpp"
#include "arena/statistics.hpp"
#include "core/text.hpp"
#include "draw/scene_painter.hpp"
#include "host/host_context.hpp"
#include "host/record_files.hpp"
#include "host/shipped_players.hpp"
#include "jobs/files/games_in.hpp"
#include "people/stack_shape.hpp"
#include "person.hpp"
#include "players/opening.hpp"
#include "video/encoder.hpp"

namespace longbar {
namespace {

constexpr std::uint64_t kSeed = 2026;
constexpr int kReaction = 18;

struct Share {
    int hits = 0;
    int count = 0;

    void add(bool hit) {
        hits += hit ? 1 : 0;
        ++count;
    }

    // With Wilson's 95% interval.
    std::string text() const {
        if (count == 0) return "none";
        const double share = static_cast<double>(hits) / count;
        const double pull = 1.96 * 1.96 / count;
        const double middle = (share + pull / 2) / (1 + pull);
        const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
        return fmt::format("{}/{} = {:.1f}% ({:.1f} to {:.1f})", hits, count, 100 * share, 100 * (middle - reach),
                           100 * (middle + reach));
    }
};

class Coach {
public:
    explicit Coach(std::optional<int> nodes = {})
        : judge_(api::open_player({"champion", {nodes}, api::Role::Judge}, *std::make_unique<HostContext>(1)).value()) {
    }

    const Player& judge() const { return *judge_.player; }

    GameReview review(const GameRecord& record) {
        return review_game(record, judge(), api::ReviewRequest{}.limits_for(record).value(), context_);
    }

private:
    api::NamedPlayer judge_;
    HostContext context_{1};
};

std::unique_ptr<Player> quick_champion() { return load_player("champion", {0}).value(); }

std::string name_of(const InputLimits& hands) { return hands.das ? "DAS" : fmt::format("{} Hz", hands.tap_hz); }

// Hands

template <class Presser>
GameRecord filmed(Presser presser, const Rules& rules, std::uint64_t seed, int fps) {
    constexpr int kPieces = 60;
    const std::string path = std::filesystem::temp_directory_path() / fmt::format("longbar-coach-{}.mp4", getpid());
    const auto writer = VideoWriter::open(path, fps, 1).value();
    ScenePainter painter(1);
    Console console = Console::start(rules, seed);
    Scorekeeper keeper(rules);
    for (int frame = 0, pictures = 0; !keeper.result().over() && keeper.result().pieces < kPieces; ++frame) {
        if (frame >= pictures * kNtscTiming.frames_per_second / fps) {
            writer->add(painter.paint(scene_of(console)));
            ++pictures;
        }
        console.step(presser.press(console));
        keeper.watch(console);
    }
    const Result<GamesRead> read = writer->finish().and_then([&] { return games_in(path, {}, 1); });
    std::filesystem::remove(path);
    return read && !read->records.empty() ? read->records.front() : GameRecord{};
}

void measure_hands(int games, std::uint64_t seed) {
    constexpr std::array<InputLimits, 8> kHands{{{.das = true}, {.das = true}, {10}, {12}, {15}, {20}, {24}, {30}}};
    const auto mind = quick_champion();
    std::map<std::string, std::array<Share, 2>> right;
    for (int game = 0; game < games * std::ssize(kHands); ++game) {
        const int round = game / static_cast<int>(kHands.size());
        const bool by_bot = round % 2 == 0;
        Rules rules{.start_level = std::array{18, 18, 19, 15, 12, 19}[round % 6],
                    .limits = kHands[game % kHands.size()]};
        rules.limits.reaction_frames = by_bot && round % 4 == 0 ? 0 : kReaction;
        if (!by_bot) rules.limits.tap_hz = std::min(rules.limits.tap_hz, 26);  // uneven taps cannot average 30 Hz
        const std::uint64_t own = Random::stream(seed, game).next();
        for (const int fps : {30, 60}) {
            const GameRecord record = by_bot ? filmed(Bot(*mind, rules), rules, own, fps)
                                             : filmed(Person(*mind, rules, own), rules, own, fps);
            const ReviewRules found = api::ReviewRequest{}.limits_for(record).value();
            const InputLimits& hands = found.rules.limits;
            const bool kind = found.taps_from == LimitSource::Paths && hands.das == rules.limits.das;
            const bool rate = kind && std::abs(hands.tap_hz - rules.limits.tap_hz) <= 2;
            for (const std::string& row :
                 {fmt::format("{} fps, {}", fps, by_bot ? "bots" : "uneven hands"), std::string("all")}) {
                right[row][0].add(kind);
                if (!rules.limits.das) right[row][1].add(rate);
            }
            if (rules.limits.das ? kind : rate) continue;
            fmt::print("missed: {} {}, level {}, {} fps, {} pieces: {}\n", by_bot ? "bot" : "uneven",
                       name_of(rules.limits), rules.start_level, fps, record.turns.size(), describe(found));
        }
    }
    fmt::print("{:<22}{:<36}{}\n", "", "DAS or tapping", "the rate within 2 Hz");
    for (const auto& [row, shares] : right) fmt::print("{:<22}{:<36}{}\n", row, shares[0].text(), shares[1].text());
}

// Planted errors. Each is told by the boards alone, never by its rating.

struct Planted {
    GameRecord record;
    std::map<std::size_t, ErrorKind> errors;
};

std::optional<Move> planted_error(ErrorKind kind, const Situation& situation, Placement best, Random& random) {
    const auto after = [&](Placement placement) {
        Board board = situation.board;
        const int rows = board.lock(placement);
        return std::pair(covered_cells(board), rows);
    };
    const auto [best_covers, best_rows] = after(best);
    std::vector<Move> fitting;
    for (const Move move : legal_moves(situation)) {
        const auto [covers, rows] = after(move.placement);
        const int inputs = inputs_between(move.placement, best);
        const bool spoils = rows == 0 && covers > std::max(best_covers, covered_cells(situation.board));
        const bool burns = rows > 0 && rows < 4 && best_rows == 0 && situation.board.max_height() <= 8 &&
                           covered_cells(situation.board) == 0;
        const bool fits =
            kind == ErrorKind::Burn ? burns : spoils && (kind == ErrorKind::Misdrop ? inputs == 1 : inputs >= 3);
        if (fits && is_straight_drop(situation.board, move.placement)) fitting.push_back(move);
    }
    if (fitting.empty()) return std::nullopt;
    return fitting[random.below(static_cast<int>(fitting.size()))];
}

Planted with_planted_errors(const Player& player, const Rules& rules, Random random) {
    constexpr std::array kKinds{ErrorKind::Misdrop, ErrorKind::Burn, ErrorKind::Stacking};
    constexpr std::size_t kPieces = 200;
    constexpr std::size_t kPiecesBetween = 12;
    Planted planted{{.rules = rules}};
    std::vector<Turn>& turns = planted.record.turns;
    PlacementGame game(rules, Random(random.next()));
    for (std::size_t due = kPiecesBetween; turns.size() < kPieces;) {
        const auto best = decide(player, game.situation());
        if (!best) break;
        const ErrorKind kind = kKinds[planted.errors.size() % kKinds.size()];
        const auto error =
            turns.size() < due ? std::nullopt : planted_error(kind, game.situation(), best->placement, random);
        if (error) {
            planted.errors[turns.size()] = kind;
            due = turns.size() + kPiecesBetween;
        }
        turns.push_back(game.play(error.value_or(*best)));
    }
    return planted;
}

// A late press counts where the piece then falls short of the place that it was meant for, and covers cells.
Planted with_late_presses(const Player& mind, const Rules& rules, std::uint64_t seed) {
    Planted planted;
    Person person(mind, rules, seed);
    person.late_press = 0.1;
    Console console = Console::start(rules, seed);
    Scorekeeper keeper(rules);
    while (!keeper.result().over() && keeper.result().pieces < 200) {
        console.step(person.press(console));
        const std::optional<Turn> turn = keeper.watch(console);
        if (!turn) continue;
        Board after = turn->board;
        after.lock(turn->placement);
        if (person.pressed_late() && turn->placement.x != person.target().x && turn->board.max_height() <= 12 &&
            covered_cells(after) > covered_cells(turn->board)) {
            planted.errors[planted.record.turns.size()] = ErrorKind::LostCharge;
        }
        planted.record.turns.push_back(*turn);
    }
    return planted;
}

GameRecord played_by(const Player& player, const Rules& rules, Random pieces, std::size_t most) {
    GameRecord record{.rules = rules};
    PlacementGame game(rules, pieces);
    while (!game.result().over() && record.turns.size() < most) {
        if (const auto turn = game.step(player)) record.turns.push_back(*turn);
    }
    return record;
}

void measure_planted(int games, std::uint64_t seed) {
    constexpr std::array<Rules, 4> kRules{{{.limits = {12, false, kReaction}},
                                           {.limits = {.das = true, .reaction_frames = kReaction}},
                                           {.start_level = 19, .limits = {20, false, kReaction}},
                                           {.start_level = 15}}};
    Coach coach;
    const auto mind = quick_champion();
    std::map<std::string_view, std::array<Share, 2>> found;
    Share adjustments;
    const auto count = [&](const Planted& planted) {
        if (planted.errors.empty()) return;
        const GameReview review = coach.review(planted.record);
        for (const auto& [index, kind] : planted.errors) {
            const std::optional<Diagnosis>& diagnosis = review.moves[index].diagnosis;
            for (const std::string_view row : {name_of(kind), std::string_view("all")}) {
                found[row][0].add(diagnosis.has_value());
                if (diagnosis) found[row][1].add(diagnosis->kind() == kind);
            }
        }
    };
    for (int game = 0; game < games; ++game) {
        Random random = Random::stream(seed, game);
        Rules rules = kRules[game % kRules.size()];
        count(with_planted_errors(coach.judge(), rules, Random(random.next())));
        for (const int level : {18, 19, 19})
            count(with_late_presses(*mind, {RuleSet::Nes, level, kRules[1].limits}, random.next()));
        rules.preview = false;
        GameRecord blind = played_by(coach.judge(), rules, Random(random.next()), 150);
        blind.rules->preview = true;
        for (const MoveReview& move : coach.review(blind).moves) {
            if (move.diagnosis) adjustments.add(move.diagnosis->kind() == ErrorKind::Adjustment);
        }
    }
    fmt::print("{:<14}{:<36}{}\n", "planted", "flagged", "of those, as that kind");
    for (const auto& [row, shares] : found) fmt::print("{:<14}{:<36}{}\n", row, shares[0].text(), shares[1].text());
    fmt::print("Flags of a bot without the preview that are `adjustment`: {}\n", adjustments.text());
}

// Accuracy

// Plays the mind's second, third or fourth choice now and then.
class Careless : public Player {
public:
    Careless(const Player& mind, double chance) : mind_(mind), chance_(chance) {}

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override {
        mind_.rate(situation, moves, ratings);
        Random random(index_of(situation.piece));
        for (const Column column : situation.board.columns) random = Random(random.next() + column);
        for (int skipped = random.chance(chance_) ? random.between(1, 3) : 0; skipped > 0; --skipped) {
            *std::ranges::max_element(ratings) = std::ranges::min(ratings) - 1;
        }
    }

private:
    const Player& mind_;
    double chance_;
};

void measure_accuracy(int games, std::uint64_t seed) {
    constexpr std::size_t kPiecesReviewed = 150;
    const std::array<Rules, 3> settings{{{.limits = {15, false, kReaction}, .max_lines = 100},
                                         {.start_level = 9, .limits = {15, false, kReaction}, .max_lines = 100},
                                         {.start_level = 29, .limits = {24, false, kReaction}, .max_lines = 100}}};
    Coach coach;
    const auto mind = quick_champion();
    std::vector<std::pair<std::string, std::unique_ptr<Player>>> bots;
    bots.emplace_back("champion --search 0", quick_champion());
    for (const int percent : {10, 30})
        bots.emplace_back(fmt::format("careless in {}%", percent), std::make_unique<Careless>(*mind, percent / 100.0));
    for (const char* name : {"dt20", "dellacherie"}) bots.emplace_back(name, load_player(name).value());
    for (const Rules& rules : settings) {
        fmt::print("{}\n{:<22}{:>22}{:>18}\n", describe(rules), "", "score", "accuracy");
        for (const auto& [name, bot] : bots) {
            std::vector<double> scores;
            std::vector<double> accuracies;
            for (int game = 0; game < 10 * games; ++game) {
                GameRecord record = played_by(*bot, rules, Random::stream(seed, game), kMaxTurns);
                scores.push_back(static_cast<double>(summary_of(record).score.value_or(0)));
                if (game >= games) continue;
                record.turns.resize(std::min(record.turns.size(), kPiecesReviewed));
                if (const auto accuracy = coach.review(record).tally.accuracy.mean())
                    accuracies.push_back(100 * *accuracy);
            }
            const Estimate score = estimate(scores);
            const Estimate accuracy = estimate(accuracies);
            fmt::print("{:<22}{:>12.0f} ± {:>7.0f}{:>10.1f}% ± {:>4.1f}\n", name, score.mean, score.ci95, accuracy.mean,
                       accuracy.ci95);
        }
    }
}

// Flags

Status measure_flags(const std::string& path) {
    constexpr int kTenTimes = 20'000;
    LONGBAR_TRY(records, read_records(path));
    Coach usual;
    Coach deeper(kTenTimes);
    Share cleared;
    Share added;
    for (const GameRecord& record : records) {
        const GameReview first = usual.review(record);
        const GameReview second = deeper.review(record);
        for (std::size_t move = 0; move < first.moves.size(); ++move) {
            if (first.moves[move].diagnosis) cleared.add(!second.moves[move].diagnosis);
            if (second.moves[move].diagnosis) added.add(!first.moves[move].diagnosis);
        }
    }
    fmt::print("Flags that it clears: {}\nIts flags that are new: {}\n", cleared.text(), added.text());
    return {};
}

Status run(std::span<const std::string> words) {
    const std::map<std::string, void (*)(int, std::uint64_t)> measures{
        {"hands", measure_hands}, {"planted", measure_planted}, {"accuracy", measure_accuracy}};
    if (words.size() == 2 && words[0] == "flags") return measure_flags(words[1]);
    const auto games = words.size() > 1 ? parse_integer(words[1]) : std::nullopt;
    const auto seed = words.size() > 2 ? parse_integer(words[2]) : kSeed;
    if (games < 1 || games > 10'000 || !seed || !measures.contains(words[0])) {
        return fail("usage: coach hands|planted|accuracy GAMES [SEED], or coach flags FILE");
    }
    measures.at(words[0])(static_cast<int>(*games), *seed);
    return {};
}

}  // namespace
}  // namespace longbar

int main(int argc, char** argv) {
    const longbar::Status status = longbar::run(std::vector<std::string>(argv + 1, argv + argc));
    if (!status) fmt::print(stderr, "{}\n", status.error().message);
    return status ? 0 : 2;
}
