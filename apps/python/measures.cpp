#include "api/arena.hpp"
#include "api/json.hpp"
#include "api/lifespan.hpp"
#include "api/review.hpp"
#include "host/record_files.hpp"
#include "players.hpp"
#include "review/report/report.hpp"

namespace longbar::python {

namespace {

nb::tuple arena(const nb::list& specs, const Settings& settings, int threads) {
    const auto request = request_of<api::ArenaRequest>(settings);
    Call call(threads);
    std::vector<api::NamedPlayer> players;
    for (const nb::handle spec : specs) players.push_back(player_of(spec, request.game, call));
    const api::ArenaResult result = call.run([&] { return api::arena(request, players, call); });

    auto counters = new_array<std::int64_t>({players.size(), result.series.games, 6});
    std::int64_t* out = counters.data();
    for (const auto& entry : result.entries) {
        for (const GameResult& game : entry.series.games) {
            const std::int64_t topped_out = game.ending == Ending::TopOut ? 1 : 0;
            out = std::ranges::copy(std::array<std::int64_t, 6>{game.score, game.lines, game.pieces, game.tetrises,
                                                                game.level, topped_out},
                                    out)
                      .out;
        }
    }
    return nb::make_tuple(api::format_json(json_of(result)), counters);
}

std::string lifespan(nb::handle spec, const Settings& settings, int threads) {
    const auto request = request_of<api::LifespanRequest>(settings);
    Call call(threads);
    const api::NamedPlayer named = player_of(spec, request.game, call);
    return api::format_json(json_of(call.run([&] { return api::lifespan(request, named, call); })));
}

std::string review(const std::string& path, nb::handle spec, const Settings& settings, int threads) {
    const auto request = request_of<api::ReviewRequest>(settings);
    Call call(threads);
    const GamesRead games = Call(1).run([&] { return read_record_file(path); });
    const api::NamedPlayer judge = player_of(spec, request.judge_for(games.records), call, api::Role::Judge);
    return format_review_json(call.run([&]() -> Result<Review> {
        for (const std::string& warning : games.warnings) call.warn(warning);
        return api::review(request, {path, games.records, games.warnings, games.unread}, judge, call);
    }));
}

}  // namespace

void bind_measures(nb::module_& module) {
    module.def("arena", arena);
    module.def("lifespan", lifespan, nb::arg().none(), nb::arg(), nb::arg());
    module.def("review", review, nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace longbar::python
