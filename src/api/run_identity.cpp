#include "api/run_identity.hpp"

#include <algorithm>

#include "core/checksum.hpp"
#include "core/game_start.hpp"
#include "core/random.hpp"
#include "nes/reach.hpp"
#include "players/outside_player.hpp"

namespace longbar::api {

namespace {

constexpr std::size_t kProbes = 512;
constexpr std::size_t kMaxProgramBytes = std::size_t{64} << 20;

// From an empty board to a nearly lost one, tidy or ragged, early in a game or late.
Situation probe_position(const Rules& rules, Random random) {
    const auto any_piece = [&] { return kPieces[random.between(0, kPieceCount - 1)]; };
    Situation now{.piece = any_piece(), .level = rules.start_level, .rules = rules};
    const int care = random.between(1, 16);
    for (int pieces = random.between(0, 60); pieces > 0; --pieces) {
        const MoveList moves = legal_moves(now);
        if (moves.empty()) break;
        const auto any_move = [&] { return moves[random.between(0, static_cast<int>(moves.size()) - 1)]; };
        Move lowest = any_move();
        for (int tries = 1; tries < care; ++tries) {
            const Move other = any_move();
            if (other.placement.cells()[0].row > lowest.placement.cells()[0].row) lowest = other;
        }
        Situation after = now;
        play_move(after, lowest);
        after.piece = any_piece();
        after.lines = 0;
        if (legal_moves(after).empty()) break;
        now = after;
    }
    const int most_lines = 1 << random.between(0, 20);
    now.lines = random.between(0, most_lines) % rules.max_lines;
    now.level = GameStart{.lines = now.lines}.level(rules);
    if (rules.preview) now.next = any_piece();
    return now;
}

// The last bits of a rating are left out, since they may depend on the positions that shared its batch.
std::string answer_to(const Player& player, const Situation& situation) {
    constexpr int kNoisyBits = 15;
    constexpr Rating kOffRoundNumbers = 12'345;
    const MoveList moves = legal_moves(situation);
    if (moves.empty()) return "";
    std::vector<Rating> ratings(moves.size());
    player.rate(situation, moves, ratings);
    std::string answer = std::to_string(std::ranges::max_element(ratings) - ratings.begin());
    for (const Rating rating : ratings) answer += fmt::format(" {}", (rating + kOffRoundNumbers) >> kNoisyBits);
    return answer;
}

// The command's program, and the first file that it is given, such as a script. Later ones may be its logs.
std::uint64_t with_program(std::uint64_t sum, std::string_view name, Context& context) {
    const std::vector<std::string> words = words_of_command(name);
    for (const std::string& word : words) {
        if (!context.has_file(word)) continue;
        sum = checksum(context.read(word, kMaxProgramBytes).value_or(""), sum);
        if (&word != words.data()) break;
    }
    return sum;
}

}  // namespace

Result<std::uint64_t> fingerprint_of(const NamedPlayer& named, const Rules& rules, Context& context) {
    if (dynamic_cast<const OutsidePlayer*>(named.player.get()) == nullptr) return named.checksum;
    std::vector<std::string> answers(kProbes);
    context.for_each(kProbes, [&](std::size_t probe) {
        if (!context.stopping())
            answers[probe] = answer_to(*named.player, probe_position(rules, Random::stream(1, probe)));
    });
    if (context.stopping()) return fail("stopped before the start");
    std::uint64_t sum = with_program(named.checksum, named.name, context);
    for (const std::string& answer : answers) sum = checksum(answer, sum);
    return sum;
}

Result<RunIdentity> identity_of(std::string command, std::span<const NamedPlayer> players, const GameSettings& game,
                                LongRun& run) {
    RunIdentity identity{std::move(command), {{"--seed", std::to_string(game.seed)}}};
    if (run.checkpoint().empty()) return identity;
    LONGBAR_TRY(rules, game.rules());
    std::string& names = identity.settings["--player"];
    for (const NamedPlayer& named : players) {
        LONGBAR_TRY(fingerprint, fingerprint_of(named, rules, run.context()));
        names += fmt::format("{}{} (checksum {:08x})", names.empty() ? "" : ", ",
                             named.name.substr(named.name.rfind('/') + 1), fingerprint >> 32);
    }
    identity.add_switch("--search", game.search.search_further);
    if (game.search.search_nodes) identity.settings["--search"] = std::to_string(*game.search.search_nodes);
    return identity;
}

}  // namespace longbar::api
