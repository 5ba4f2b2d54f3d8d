#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "evolve/evolution.hpp"
#include "game_flags.hpp"
#include "host/files.hpp"
#include "long_run.hpp"
#include "players/linear/linear_player.hpp"

namespace longbar::cli {

namespace {

constexpr double kDefaultEvolutionSeconds = 60;
constexpr int kMaxGenerations = 1'000'000;

class EvolveCommand : public Command {
public:
    Flags flags() override {
        return Flags{
                   required(
                       {"--out", &out_, "The weights to write; their log (.curve.csv) and .checkpoint go beside them"}),
                   {"--method", &method_, "ga (a genetic algorithm) or cma (CMA-ES)"},
                   {"--features", &features_,
                    "article (the default for ga), dt, rich (for cma), or names split by commas"},
                   {"--seconds", &seconds_, "Stop after this long; 60 unless another limit is given", kSecondsRange},
                   {"--generations", &generations_, "Stop after this generation, which repeats exactly",
                    Range{1, kMaxGenerations}},
                   {"--pieces", &pieces_, "Stop once so many pieces are played, which repeats exactly",
                    Range{1, kMaxCount}},
                   {"--population", &settings_.population, "Individuals in a generation; 1000 for ga and 128 for cma"},
                   {"--train-height", &settings_.train_height, "Rows of the training board, 4 to 16"},
                   {"--mix", &settings_.mix, "Letters to draw training pieces from: TJZOSLISZ doubles S and Z"},
                   {"--real-games", &settings_.real_games, "Judge by the score of games under --rules; far slower"},
                   {"--log", &log_, "Write the log of the generations here"},
               } +
               game_.flags() + run_.flags() + Flags{json_flag(json_)};
    }

    Status run() override {
        if (!seconds_ && !generations_ && !pieces_) seconds_ = kDefaultEvolutionSeconds;
        LONGBAR_CHECK(read_settings());
        LONGBAR_TRY(evolution, Evolution::start(settings_));
        LONGBAR_CHECK(run_.begin(evolution.identity(), out_ + ".checkpoint"));
        LONGBAR_CHECK(check_outputs());
        LONGBAR_CHECK(run_.resume([&](StateReader& reader) { return evolution.restore(reader); }));
        if (!settings_.real_games && (game_.level || !game_.taps.empty() || game_.reaction)) {
            run_.warn("the level and the input limits play no part on the training board; --real-games judges by them");
        }
        LONGBAR_CHECK(evolve(evolution));
        const double seconds = run_.seconds();
        if (evolution.history().empty()) return fail("stopped before the first generation; nothing is written");
        LONGBAR_CHECK(run_.finish(fmt::format("; {} holds the best player so far", out_)));
        if (run_.leads()) report(evolution, seconds);
        return {};
    }

private:
    Status read_settings() {
        LONGBAR_TRY(rules, game_.rules());
        LONGBAR_TRY(method, parse_method(method_));
        if (game_.search || game_.search_alone)
            return fail("--search is for playing; evolve judges players without it");
        settings_.rules = rules;
        settings_.method = method;
        settings_.seed = game_.seed;
        settings_.features = method == Method::Genetic ? "article" : "rich";
        if (!game_.players.empty()) {
            LONGBAR_TRY(named, game_.load_one_player(rules));
            const LinearPlayer* linear = as_linear(*named.player);
            if (linear == nullptr) return fail("{} is a network; evolve starts from linear weights", named.name);
            settings_.start = linear->weights().terms;
            settings_.features = linear->weights().features;
        }
        if (!features_.empty()) settings_.features = features_;
        return {};
    }

    Status check_outputs() {
        if (log_.empty()) log_ = with_extension(out_, ".curve.csv");
        if (out_ == log_ || out_ == run_.checkpoint() || log_ == run_.checkpoint()) {
            return fail("--out is {}; expected a .json file, apart from the log and the checkpoint", in_quotes(out_));
        }
        if (!run_.leads()) return {};
        LONGBAR_CHECK(check_output_of_kind(out_, ".json"));
        LONGBAR_CHECK(check_not_among(out_, game_.players));
        return check_writable(log_);
    }

    // Of the limits that count work.
    double fraction_done(const Evolution& evolution) const {
        return std::max(static_cast<double>(evolution.history().size()) / generations_.value_or(kMaxGenerations),
                        pieces_ ? static_cast<double>(evolution.pieces()) / static_cast<double>(*pieces_) : 0);
    }

    Status evolve(Evolution& evolution) {
        while (fraction_done(evolution) < 1 && run_.goes_on(evolution.history().empty() ? std::nullopt : seconds_)) {
            if (!evolution.step(run_.ranks(), run_.executor())) {
                run_.stop();
                break;
            }
            run_.show(describe(evolution.history().back()),
                      std::max(fraction_done(evolution), seconds_ ? run_.seconds() / *seconds_ : 0));
            if (run_.save_due()) LONGBAR_CHECK(save(evolution));
        }
        return run_.leads() && !evolution.history().empty() ? save(evolution) : Status();
    }

    Status save(const Evolution& evolution) {
        LONGBAR_CHECK(run_.save([&](StateWriter& writer) { evolution.save(writer); }));
        LONGBAR_CHECK(write_file(out_, format_weights(evolution.best())));
        return write_file(log_, evolution.history_csv());
    }

    void report(const Evolution& evolution, double seconds) const {
        const Generation& last = evolution.history().back();
        if (!json_) {
            return print(fmt::format("Wrote {} after {}: {}.\n", out_, format_duration(seconds), describe(last)));
        }
        Json weights = Json::object();
        for (const Term& term : evolution.best().terms) weights[all_features()[term.feature].name] = term.weight;
        print_json({{"out", out_},
                    {"log", log_},
                    {"generations", last.number},
                    {"pieces", last.pieces},
                    {"seconds", seconds},
                    {"train_height", last.height},
                    {"best_lines", last.best_lines},
                    {"median_lines", last.median_lines},
                    {"weights", weights}});
    }

    GameFlags game_;
    LongRun run_;
    EvolutionSettings settings_;
    std::string out_;
    std::string log_;
    std::string method_ = "ga";
    std::string features_;
    std::optional<double> seconds_;
    std::optional<int> generations_;
    std::optional<std::int64_t> pieces_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> evolve_command() { return std::make_unique<EvolveCommand>(); }

}  // namespace longbar::cli
