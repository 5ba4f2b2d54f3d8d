#include "api/evolve.hpp"
#include "calls.hpp"

namespace longbar::web {

namespace {

std::optional<Evolution> evolution;

Result<Json> populate(Call& call) {
    LONGBAR_TRY(request, call.as<api::EvolveRequest>());
    LONGBAR_TRY(started, api::start_evolution(request, call.context));
    evolution = std::move(started);
    return Json::object();
}

Result<Json> evolve(Call& call) {
    if (!evolution) return fail("there is no population");
    evolution->step(call.context);
    Json reply = api::json_of(*evolution);
    reply["file"] = format_weights(evolution->best());
    return reply;
}

}  // namespace

CallTable train_calls() { return {{"populate", populate}, {"evolve", evolve}}; }

}  // namespace longbar::web
