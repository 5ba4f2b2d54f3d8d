#include "server/requests.hpp"

#include "api/evolve.hpp"
#include "api/json.hpp"
#include "api/practice.hpp"
#include "api/rate.hpp"
#include "api/review.hpp"
#include "jobs/train/imitate.hpp"
#include "jobs/train/train_cnn.hpp"

namespace longbar::server {

namespace {

template <class Variable>
const char* type_of(const Variable* /*variable*/) {
    if (std::is_same_v<Variable, bool>) return "switch";
    if (std::is_convertible_v<Variable, std::optional<double>>) {
        const bool is_real = std::is_same_v<Variable, double> || std::is_same_v<Variable, std::optional<double>>;
        return is_real ? "number" : "integer";
    }
    return "text";
}

template <class Request>
api::Json flags_of() {
    Request request;
    api::Json flags;
    for (const api::Flag& flag : request.flags()) {
        api::Json& json = flags[flag.name.substr(flag.name.find_first_not_of('-'))];
        json["type"] = std::visit([](const auto* variable) { return type_of(variable); }, flag.variable);
        if (flag.range) json.update({{"low", flag.range->low}, {"high", flag.range->high}});
    }
    return flags;
}

}  // namespace

std::string describe_requests() {
    return api::format_json({{"play", flags_of<api::PracticeRequest>()},
                             {"rate", flags_of<api::RateRequest>()},
                             {"review", flags_of<api::ReviewRequest>()},
                             {"evolve", flags_of<api::EvolveRequest>()},
                             {"imitate", flags_of<jobs::ImitateRequest>()},
                             {"train", flags_of<jobs::TrainCnnRequest>()}});
}

}  // namespace longbar::server
