#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "views.hpp"

namespace longbar::web {

// One of the Calls of apps/web/src/shared/engine/protocol.ts, on its way through the engine.
struct Call {
    const Json& request;
    std::string_view bytes;  // those that came with it
    Context& context;        // shows progress in the page
    std::string attachment;

    std::string text(const char* key) const { return request.at(key).get<std::string>(); }

    // The use case's request, from the call's `settings`.
    template <class Request>
    Result<Request> as() const {
        Request filled;
        LONGBAR_CHECK(api::fill(filled.flags(), request.at("settings").get<api::Fields>()));
        return filled;
    }

    // Gives the reply, which must be an object, these as its `bytes`.
    void attach(std::string reply_bytes) { attachment = std::move(reply_bytes); }
};

// The one that the latest `load` opened.
Result<std::shared_ptr<const OpenPlayer>> loaded_player();

// The same, as the command line opens it to grade moves. It lasts until the next `load`.
Result<const api::NamedPlayer*> loaded_judge();

// Calls by name. A worker has an engine to itself, so each file keeps what its calls share in variables of its own.
using CallTable = std::map<std::string, Result<Json> (*)(Call&), std::less<>>;

CallTable play_calls();
CallTable puzzle_calls();
CallTable coach_calls();
CallTable train_calls();
CallTable video_calls();

struct Answer {
    std::string json;  // {"reply": ...} or {"error": "one line"}
    std::string attachment;
};

Answer answer(std::string_view request, std::string_view bytes);

// What the page lends the engine.
[[clang::import_module("page"), clang::import_name("progress")]] void report_progress(double fraction);
[[clang::import_module("page"), clang::import_name("milliseconds")]] double milliseconds();

}  // namespace longbar::web
