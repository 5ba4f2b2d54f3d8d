#include <cmath>
#include <nlohmann/json.hpp>

#include "arena/arena.hpp"
#include "arena/drop_game.hpp"
#include "arena/signature.hpp"
#include "cli/command.hpp"
#include "core/text.hpp"
#include "host/cpu_time.hpp"
#include "host/shipped_players.hpp"

namespace longbar::cli {

namespace {

struct Speed {
    std::string key;
    std::string what;
    double pieces_per_second = 0;
};

// Repeats `work`, which returns the pieces that it played. In CPU time, which other programs disturb less.
template <class Work>
double pieces_per_second(double seconds, Work work) {
    const double start = cpu_seconds();
    double pieces = 0;
    do {
        pieces += work();
    } while (cpu_seconds() - start < seconds);
    return pieces / (cpu_seconds() - start);
}

double speed_of_drops(const Player& player, double seconds) {
    constexpr int kPieces = 5000;
    const Dropper dropper(player, kRows);
    Random random(1);
    Stack stack;
    return pieces_per_second(seconds, [&] {
        for (int piece = 0; piece < kPieces; ++piece) {
            if (!dropper.play(stack, draw_uniformly(random))) stack = {};
        }
        return kPieces;
    });
}

double speed_of_arena(const Player& player, double seconds) {
    Series series{.rules = default_rules(RuleSet::Research), .games = 1024};
    series.rules.max_lines = 100;
    Executor executor;
    return pieces_per_second(seconds, [&] {
        ++series.seed;
        double pieces = 0;
        for (const GameResult& game : play_series(player, series, executor).games)
            pieces += static_cast<double>(game.pieces);
        return pieces;
    });
}

// A team of slightly different players, as in a generation.
double speed_of_evolution(const LinearPlayer& player, double seconds) {
    constexpr int kTrainingHeight = 10;
    Random random(1);
    std::vector<WholeWeights> team;
    for (int member = 0; member < kTeamSize; ++member) {
        std::vector<Term> terms = player.weights().terms;
        for (Term& term : terms) term.weight *= 0.8 + 0.4 * random.uniform();
        team.emplace_back(terms);
    }
    std::vector<Piece> pieces(1000);
    std::array<Tallies, kTeamSize> tallies;
    return pieces_per_second(seconds, [&] {
        for (Piece& piece : pieces) piece = draw_uniformly(random);
        play_team(team, kTrainingHeight, pieces, tallies);
        return kTeamSize * static_cast<int>(pieces.size());
    });
}

double speed_of_nes(const Player& player, double seconds) {
    constexpr int kPieces = 50;  // reading the clock may cost as much as a piece
    Random random(1);
    PlacementGame game({}, random);
    return pieces_per_second(seconds, [&] {
        for (int piece = 0; piece < kPieces; ++piece) {
            if (game.result().over()) game = PlacementGame({}, Random(random.next()));
            game.step(player);
        }
        return kPieces;
    });
}

class BenchCommand : public Command {
public:
    Flags flags() override {
        return {{"--seconds", &seconds_, "CPU time for each speed; 0 gives the signature alone", Range{0, 600}},
                {"--instruction-set", &instruction_set_, "Use this one, such as AVX2, in place of the CPU's best"},
                json_flag(json_)};
    }

    Status run() override {
        if (!instruction_set_.empty()) LONGBAR_CHECK(use_instruction_set(instruction_set_));
        LONGBAR_TRY(signature,
                    bench_signature([](std::string_view name) { return read_player_file(std::string(name)); }));
        if (seconds_ > 0) LONGBAR_CHECK(measure());
        if (json_) {
            Json speeds = Json::object();
            for (const Speed& speed : speeds_) speeds[speed.key] = std::llround(speed.pieces_per_second);
            print_json(
                {{"signature", signature}, {"instruction_set", instruction_set()}, {"pieces_per_second", speeds}});
            return {};
        }
        if (!speeds_.empty()) print(fmt::format("Pieces a second on one core, with {}:\n", instruction_set()));
        for (const Speed& speed : speeds_) {
            print(fmt::format("{:>12}  {}\n", with_commas(std::llround(speed.pieces_per_second)), speed.what));
        }
        print(fmt::format("signature {}\n", signature));
        return {};
    }

private:
    Status measure() {
        for (const std::string name : {"dellacherie", "dt20", "survivor", "marathon"}) {
            LONGBAR_TRY(player, load_player(name));
            speeds_.push_back({name, name + ", research rules, 10x20", speed_of_drops(*player, seconds_)});
        }
        for (const std::string name : {"dellacherie", "dt20"}) {
            LONGBAR_TRY(player, load_player(name));
            speeds_.push_back(
                {name + "_arena", name + ", 1,024 such games at once", speed_of_arena(*player, seconds_)});
        }
        for (const std::string name : {"genetic", "dt20", "survivor"}) {
            LONGBAR_TRY(player, load_player(name));
            const LinearPlayer& linear = *as_linear(*player);
            const std::string& features = linear.weights().features;
            speeds_.push_back({"evolution_" + features, fmt::format("evolution with the {} features, 10x10", features),
                               speed_of_evolution(linear, seconds_)});
        }
        for (const std::string name : {"genetic", "champion"}) {
            LONGBAR_TRY(player, load_player(name));
            speeds_.push_back(
                {name + "_nes", name + ", nes rules with the next piece", speed_of_nes(*player, seconds_)});
        }
        return {};
    }

    double seconds_ = 0.5;
    std::string instruction_set_;
    bool json_ = false;
    std::vector<Speed> speeds_;
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace longbar::cli
