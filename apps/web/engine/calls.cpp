#include "calls.hpp"

#include "api/evolve.hpp"
#include "api/play.hpp"
#include "api/review.hpp"
#include "arena/signature.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "records/record_csv.hpp"
#include "review/report.hpp"
#include "tracking/any_format.hpp"
#include "views.hpp"

namespace longbar::web {

namespace {

struct Call {
    const Json& request;
    std::string_view bytes;

    std::string text(const char* key) const { return request.at(key).get<std::string>(); }

    template <class Request>
    Result<Request> as() const {
        Request filled;
        LONGBAR_CHECK(api::fill(filled.flags(), request.at("settings").get<api::Fields>()));
        return filled;
    }
};

// Tells the page of each hundredth that is done.
class PageContext : public Context {
public:
    void show(std::string_view /*status*/, double fraction_done) override {
        if (fraction_done < reported_ + 0.01) return;
        reported_ = fraction_done;
        report_progress(fraction_done);
    }
    void next_stage() override { reported_ = 0; }

private:
    double reported_ = 0;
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
        LONGBAR_TRY(open, open_for_page(call.text("name"), call.bytes));
        game_.reset();
        open_ = std::move(open);
        return Json::object();
    }

    Result<Json> start(const Call& call) {
        LONGBAR_TRY(request, call.as<api::PlayRequest>());
        request.person = call.request.at("person");
        request.race = call.request.at("race");
        LONGBAR_TRY(game, api::start_game(request, *open_->named.player));
        game_ = std::move(game);
        shows_thoughts_ = !request.person && !request.race;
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
            frame["thought"] = thought_of(*open_, api::rate(game_->situation(), open_->named));
            thought_about_ = game_->pieces_dealt();
        }
        return frame;
    }

    Json hint() const {
        Json reply = Json::object();
        if (const auto place = game_->hint(*open_->named.player)) reply["cells"] = format_cells(*place);
        return reply;
    }

    Result<Json> record() const {
        if (game_->turns().empty()) return fail("Place a piece first: there is no move to review.");
        const GameRecord record{.turns = {game_->turns().begin(), game_->turns().end()}};
        return format_record_csv({&record, 1});
    }

    Result<Json> rate(const Call& call) const {
        LONGBAR_TRY(request, call.as<api::RateRequest>());
        LONGBAR_TRY(rated, api::rate(request, open_->named));
        return thought_of(*open_, rated);
    }

    Result<Json> review(const Call& call) {
        const std::string name = call.text("name");
        LONGBAR_TRY(request, call.as<api::ReviewRequest>());
        LONGBAR_TRY(parsed, at(name, parse_records(call.bytes, name)));
        api::GamesToReview games{name, parsed.records, call.request.at("warnings")};
        if (!parsed.warning.empty()) games.warnings.push_back(name + ": " + parsed.warning);
        LONGBAR_TRY(review, api::review(request, games, open_->named, context_));
        review_ = std::move(review);
        return format_review_json(review_);
    }

    Json report(const Call& call) const { return format_review_html(review_, call.text("script"), call.text("style")); }

    Result<Json> populate(const Call& call) {
        LONGBAR_TRY(request, call.as<api::EvolveRequest>());
        LONGBAR_TRY(evolution, api::start_evolution(request, context_));
        evolution_ = std::move(evolution);
        return Json::object();
    }

    Result<Json> evolve() {
        if (!evolution_) return fail("there is no population");
        evolution_->step(context_);
        Json reply = api::json_of(*evolution_);
        reply["file"] = format_weights(evolution_->best());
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

    PageContext context_;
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
    return api::format_json(message);
}

}  // namespace longbar::web
