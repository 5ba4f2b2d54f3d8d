#include "api/json.hpp"
#include "api/lifespan.hpp"
#include "api/review.hpp"
#include "host/record_files.hpp"
#include "jobs/files/arena.hpp"
#include "players.hpp"
#include "review/report/report.hpp"

namespace longbar::python {

namespace {

nb::tuple arena(const nb::list& specs, const Settings& settings, int threads, std::size_t batch, nb::handle progress) {
    auto request = request_of<jobs::ArenaRequest>(settings);
    Call call(threads, progress, batch);
    std::vector<api::NamedPlayer> players;
    for (const nb::handle spec : specs) {
        players.push_back(player_of(spec, request.arena.game, call));
        if (!nb::isinstance<nb::tuple>(spec)) request.arena.game.players.push_back(players.back().name);
    }
    const api::ArenaResult result = call.run([&] { return jobs::arena(request, call, players); });

    auto counters = new_array<std::int64_t>({result.entries.size(), result.series.games, 6});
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

std::string lifespan(nb::handle spec, const Settings& settings, int threads, nb::handle progress) {
    const auto request = request_of<api::LifespanRequest>(settings);
    Call call(threads, progress);
    const api::NamedPlayer named = player_of(spec, request.game, call);
    return api::format_json(json_of(call.run([&] { return api::lifespan(request, named, call); })));
}

std::string review(const std::string& path, nb::handle spec, const Settings& settings, int threads,
                   nb::handle progress) {
    const auto request = request_of<api::ReviewRequest>(settings);
    Call call(threads, progress);
    const GamesRead games = Call(1).run([&] { return read_record_file(path); });
    const api::NamedPlayer judge = player_of(spec, request.judge_for(games.records), call, api::Role::Judge);
    return format_review_json(call.run([&]() -> Result<Review> {
        for (const std::string& warning : games.warnings) call.warn(warning);
        return api::review(request, {path, games.records, games.warnings, games.unread}, judge, call);
    }));
}

}  // namespace

void bind_measures(nb::module_& module) {
    module.def("arena", arena, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
    module.def("lifespan", lifespan, nb::arg().none(), nb::arg(), nb::arg(), nb::arg().none());
    module.def("review", review, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace longbar::python
