#include "players.hpp"

#include "api/evaluate.hpp"
#include "host/shipped_players.hpp"
#include "players/linear/linear_player.hpp"
#include "positions.hpp"

namespace longbar::python {

namespace {

// It keeps its file, to be pickled or saved, and to be opened anew for a use case.
struct LoadedPlayer {
    std::string file;
    PlayerOptions options;
    api::NamedPlayer named;
};

nb::bytes bytes_of(const std::string& text) { return nb::bytes(text.data(), text.size()); }

Array<double> rate(const LoadedPlayer& loaded, const Positions& positions, int threads) {
    const Player& player = *loaded.named.player;
    auto shown = new_array<double>({positions.moves.size()});
    const auto rate_one = [&, out = shown.data()](std::size_t position) {
        const std::span<const Move> moves = positions.moves_of(position);
        std::vector<Rating> ratings(moves.size());
        if (!moves.empty()) player.rate(positions.situations[position], moves, ratings);
        std::ranges::transform(ratings, out + positions.starts[position],
                               [&](Rating each) { return player.shown(each); });
    };
    if (positions.situations.size() == 1 && !loaded.options.search_nodes) {  // starting a thread would take longer
        rate_one(0);
        return shown;
    }
    Call call(threads);
    call.run([&] {
        call.for_each(positions.situations.size(), [&](std::size_t position) {
            if (!call.stopping()) rate_one(position);
        });
        return Status();
    });
    return shown;
}

nb::bytes weights_file(const Input<double, 1>& weights, const std::string& names) {
    const Genes genes(weights.data(), weights.data() + weights.size());
    return bytes_of(format_weights({names, value_of(api::terms_of(value_of(parse_features(names)), genes)), "Python"}));
}

}  // namespace

api::NamedPlayer player_of(nb::handle spec, api::GameSettings game, Call& call, Opener open) {
    if (nb::isinstance<nb::tuple>(spec)) return {nb::cast<std::string>(spec[0]), call.player_for(nb::borrow(spec[1]))};
    if (nb::isinstance<LoadedPlayer>(spec)) {
        const auto& loaded = nb::cast<const LoadedPlayer&>(spec);
        const bool overridden = game.search.search_nodes || game.search.search_further;
        return value_of(open(loaded.named.name, loaded.file, overridden ? game.search : loaded.options));
    }
    if (!spec.is_none()) game.players = {nb::cast<std::string>(spec)};
    api::NamedPlayer named = value_of(api::load_one_player(game, call));
    if (open == api::open_player || api::is_exec_player(named.name)) return named;
    return value_of(open(named.name, value_of(call.read_player(named.name)), game.search));
}

void bind_players(nb::module_& module) {
    bind_positions(module);
    nb::class_<LoadedPlayer>(module, "Player")
        .def(nb::new_([](const std::string& name, const nb::bytes& bytes, const Settings& settings) {
            const PlayerOptions options = request_of<api::GameSettings>(settings).search;
            const std::string file(bytes.c_str(), bytes.size());
            return new LoadedPlayer{file, options, value_of(api::open_player(name, file, options))};
        }))
        .def("rate", rate)
        .def("weights", [](const LoadedPlayer& self) {
            std::vector<std::pair<std::string_view, double>> weights;
            const LinearPlayer* linear = as_linear(*self.named.player);
            if (linear == nullptr)
                raise({fmt::format("{} is a network, and has no weight for each feature", self.named.name)});
            for (const Term& term : linear->weights().terms)
                weights.emplace_back(all_features()[term.feature].name, term.weight);
            return weights;
        });
    module.def("read_player_file", [](const std::string& name) { return bytes_of(value_of(read_player_file(name))); });
    module.def("weights_file", weights_file);
    module.def("shipped_players", shipped_player_names);
}

}  // namespace longbar::python
