#include "calls.hpp"

#include "arena/signature.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "evolve/evolution.hpp"
#include "records/formats.hpp"
#include "records/record_csv.hpp"
#include "review/report.hpp"
#include "settings.hpp"
#include "views.hpp"

namespace longbar::web {

namespace {

constexpr int kMovesBetweenReports = 16;

struct Call {
    const Json& request;
    std::string_view bytes;

    std::string text(const char* key) const { return request.at(key).get<std::string>(); }
    Settings settings() const { return Settings(request.at("settings").get<std::map<std::string, std::string>>()); }
};

class Engine {
public:
    Result<Json> carry_out(const Call& call) {
        const std::string name = call.text("call");
        if (name == "load") return load(call);
        if (name == "report") return report(call);
        if (name == "populate") return populate(call);
        if (name == "evolve") return evolve();
        if (name == "signature") return signature(call);
        if (!open_) return fail("no player is loaded");
        if (name == "start") return start(call);
        if (name == "rate") return rate(call);
        if (name == "review") return review(call);
        if (!game_) return fail("no game has been started");
        if (name == "run") return run(call);
        if (name == "rush") return rush(call);
        if (name == "hint") return hint();
        if (name == "record") return record();
        return fail("unknown call {}", in_quotes(name));
    }

private:
    Result<Json> load(const Call& call) {
        LONGBAR_TRY(open, open_player(call.text("name"), call.bytes));
        game_.reset();
        open_ = std::move(open);
        return Json::object();
    }

    Result<Json> start(const Call& call) {
        const Settings settings = call.settings();
        LONGBAR_TRY(rules, settings.rules());
        LONGBAR_TRY(seed, settings.seed());
        const bool person = call.request.at("person");
        const bool race = call.request.at("race");
        LONGBAR_TRY(game, start_live_game({rules, seed, person ? nullptr : open_->player.get(), race}));
        game_ = std::move(game);
        shows_thoughts_ = !person && !race;
        thought_about_ = 0;
        return frame();
    }

    Json run(const Call& call) {
        const Buttons buttons = call.request.at("buttons");
        for (int frames = call.request.at("frames"); frames > 0; --frames) game_->step(buttons);
        return frame();
    }

    Json rush(const Call& call) {
        const double end = milliseconds() + call.request.at("milliseconds").get<double>();
        do {
            game_->finish_piece();
        } while (!game_->result().over() && milliseconds() < end);
        return frame();
    }

    Json frame() {
        Json frame = frame_of(*game_);
        if (shows_thoughts_ && !game_->result().over() && thought_about_ != game_->pieces_dealt()) {
            frame["thought"] = thought_of(*open_, game_->situation());
            thought_about_ = game_->pieces_dealt();
        }
        return frame;
    }

    Json hint() const {
        Json reply = Json::object();
        if (const auto place = game_->hint(*open_->player)) reply["cells"] = format_cells(*place);
        return reply;
    }

    Result<Json> record() const {
        if (game_->turns().empty()) return fail("Place a piece first: there is no move to review.");
        const GameRecord record{.turns = {game_->turns().begin(), game_->turns().end()}};
        return format_record_csv({&record, 1});
    }

    Result<Json> rate(const Call& call) const {
        LONGBAR_TRY(situation, call.settings().situation());
        return thought_of(*open_, situation);
    }

    Result<Json> review(const Call& call) {
        const std::string name = call.text("name");
        const Settings settings = call.settings();
        Review review{name, open_->name, open_->player->rates_in_points(), {}, call.request.at("warnings")};
        LONGBAR_TRY(parsed, at(name, parse_records(call.bytes, name)));
        if (!parsed.warning.empty()) review.warnings.push_back(name + ": " + parsed.warning);
        const std::vector<GameRecord>& records = parsed.records;
        LONGBAR_CHECK(at(name, check_reviewable(records)));

        const auto total = static_cast<double>(turn_count(records));
        int done = 0;
        const auto on_move = [&] {
            if (++done % kMovesBetweenReports == 0) report_progress(done / total);
        };
        Executor serial;
        for (const GameRecord& record : records) {
            if (record.turns.empty()) continue;
            LONGBAR_TRY(rules, settings.rules(base_rules(record)));
            const ReviewRules limits =
                settle_limits(record, rules, !settings.text("taps").empty(), !settings.text("reaction").empty());
            review.games.push_back(review_game(record, *open_->player, limits, serial, on_move));
        }
        review_ = std::move(review);
        return format_review_json(review_);
    }

    Json report(const Call& call) const { return format_review_html(review_, call.text("script"), call.text("style")); }

    Result<Json> populate(const Call& call) {
        const Settings settings = call.settings();
        LONGBAR_TRY(method, parse_method(settings.text("method")));
        LONGBAR_TRY(seed, settings.seed());
        LONGBAR_TRY(population, settings.number("population", 0, 1, std::numeric_limits<int>::max()));
        EvolutionSettings plan{.method = method, .features = std::string(settings.text("features")), .seed = seed};
        if (population > 0) plan.population = static_cast<int>(population);
        LONGBAR_TRY(evolution, Evolution::start(plan));
        evolution_ = std::move(evolution);
        return Json::object();
    }

    Result<Json> evolve() {
        if (!evolution_) return fail("there is no population");
        Executor serial;
        evolution_->step(serial);
        const Generation& latest = evolution_->history().back();
        const LinearWeights best = evolution_->best();
        Json reply;
        reply["generation"] = latest.number;
        reply["height"] = latest.height;
        reply["best"] = latest.best_lines;
        reply["median"] = latest.median_lines;
        for (const Term& term : best.terms) {
            Json& shown = reply["weights"].emplace_back();
            shown["name"] = all_features()[term.feature].name;
            shown["weight"] = term.weight;
        }
        reply["file"] = format_weights(best);
        return reply;
    }

    static Result<Json> signature(const Call& call) {
        const auto file_of = [&](std::string_view name) -> Result<std::string> {
            const Json& place = call.request.at("players").at(std::string(name));
            return std::string(call.bytes.substr(place.at("start"), place.at("size")));
        };
        LONGBAR_TRY(signature, bench_signature(file_of));
        return signature;
    }

    std::optional<OpenPlayer> open_;
    std::unique_ptr<LiveGame> game_;
    bool shows_thoughts_ = false;
    std::int64_t thought_about_ = 0;  // the count of the piece whose thought was last sent
    Review review_;
    std::optional<Evolution> evolution_;
};

}  // namespace

std::string answer(std::string_view request, std::string_view bytes) {
    static Engine engine;
    Result<Json> reply = engine.carry_out({Json::parse(request), bytes});
    Json message;
    if (reply) {
        message["reply"] = std::move(*reply);
    } else {
        message["error"] = reply.error().message;
    }
    return message.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace longbar::web
