#include "calls.hpp"

#include "api/judge.hpp"
#include "arena/signature.hpp"
#include "core/text.hpp"

namespace longbar::web {

namespace {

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

std::shared_ptr<const OpenPlayer> player;
std::string player_file;
std::optional<api::NamedPlayer> judge;

Result<Json> load(Call& call) {
    LONGBAR_TRY(open, open_for_page(call.text("name"), call.bytes));
    player = std::make_shared<const OpenPlayer>(std::move(open));
    player_file = call.bytes;
    judge.reset();
    return Json::object();
}

Result<Json> signature(Call& call) {
    const auto file_of = [&](std::string_view name) -> Result<std::string> {
        const Json& place = call.request.at("players").at(std::string(name));
        return std::string(call.bytes.substr(place.at("start"), place.at("size")));
    };
    LONGBAR_TRY(signature, bench_signature(file_of));
    return signature;
}

CallTable all_calls() {
    CallTable all{{"load", load}, {"signature", signature}};
    for (const auto part : {play_calls, puzzle_calls, coach_calls, train_calls, video_calls}) all.merge(part());
    return all;
}

Result<Json> carry_out(Call& call) {
    static const CallTable calls = all_calls();
    const auto found = calls.find(call.text("call"));
    if (found == calls.end()) return fail("unknown call {}", in_quotes(call.text("call")));
    return found->second(call);
}

}  // namespace

Result<std::shared_ptr<const OpenPlayer>> loaded_player() {
    if (!player) return fail("no player is loaded");
    return player;
}

Result<const api::NamedPlayer*> loaded_judge() {
    LONGBAR_TRY(loaded, loaded_player());
    if (!judge) {
        Context no_files;
        LONGBAR_TRY(opened, api::open_player({loaded->named.name, {}, api::Role::Judge, player_file}, no_files));
        judge = std::move(opened);
    }
    return &*judge;
}

Answer answer(std::string_view request, std::string_view bytes) {
    static PageContext context;
    context.next_stage();
    const Json parsed = Json::parse(request);
    Call call{parsed, bytes, context, {}};
    Result<Json> reply = carry_out(call);
    Json message;
    if (reply) {
        message["reply"] = std::move(*reply);
    } else {
        message = api::json_of(reply.error());
    }
    return {api::format_json(message), std::move(call.attachment)};
}

}  // namespace longbar::web
