#include "api/solver.hpp"

#include "api/flags.hpp"
#include "api/json.hpp"

namespace longbar::api {

namespace {

Json json_of(const Standing& standing) {
    return {{"rating", standing.glicko.rating},
            {"deviation", standing.glicko.deviation},
            {"tries", standing.tries},
            {"solved", standing.solved},
            {"last", standing.last}};
}

Result<Standing> standing_of(const Json& json) {
    if (json.is_null()) return Standing{};
    const auto number = [&](const char* key, Range range) {
        return stored_number(json, key, range, "the stored puzzle");
    };
    LONGBAR_TRY(rating, number("rating", {-1e4, 1e4}));
    LONGBAR_TRY(deviation, number("deviation", {1, Glicko::kUnknown}));
    LONGBAR_TRY(tries, number("tries", {0, 1e9}));
    LONGBAR_TRY(solved, number("solved", {0, tries}));
    LONGBAR_TRY(last, number("last", {0, kMaxCount}));
    return Standing{{rating, deviation}, static_cast<int>(tries), static_cast<int>(solved), last};
}

}  // namespace

Json json_of(const Solver& solver) {
    Json json{{"overall", json_of(solver.overall)}};
    for (std::size_t theme = 0; theme < kThemes.size(); ++theme) {
        json[std::string(kThemes[theme].id)] = json_of(solver.themes[theme]);
    }
    return json;
}

Result<Solver> solver_of(const Json& json) {
    Solver solver;
    if (json.is_null()) return solver;
    if (!json.is_object()) return fail("the stored puzzle ratings are not an object");
    LONGBAR_TRY(overall, standing_of(json.value("overall", Json())));
    solver.overall = overall;
    for (std::size_t theme = 0; theme < kThemes.size(); ++theme) {
        LONGBAR_TRY(standing, standing_of(json.value(std::string(kThemes[theme].id), Json())));
        solver.themes[theme] = standing;
    }
    return solver;
}

}  // namespace longbar::api
