#include "players.hpp"

#include "api/evaluate.hpp"
#include "core/checksum.hpp"
#include "host/files.hpp"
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
        std::array<Rating, kMaxMoves> storage;
        const auto ratings = std::span(storage).first(moves.size());
        if (!moves.empty()) player.rate(positions.situations[position], moves, ratings);
        std::ranges::transform(ratings, out + positions.starts[position],
                               [&](Rating each) { return player.shown(each); });
    };
    const std::size_t count = positions.situations.size();
    std::size_t done = 0;
    if (!loaded.options.search_nodes) {  // most calls are over sooner than threads could start
        constexpr double kSecondsAlone = 0.001;
        const Stopwatch clock;
        while (done < count && (!std::has_single_bit(done) || clock.seconds() < kSecondsAlone)) rate_one(done++);
    }
    if (done == count) return shown;
    Call call(threads);
    call.run([&] {
        call.for_each(count - done, [&](std::size_t index) {
            if (!call.stopping()) rate_one(done + index);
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

api::NamedPlayer player_of(nb::handle spec, api::GameSettings game, Call& call, api::Role role) {
    if (nb::isinstance<nb::tuple>(spec)) {
        return {nb::cast<std::string>(spec[0]), call.player_for(nb::borrow(spec[1])),
                checksum(nb::cast<std::string>(spec[2]))};
    }
    if (nb::isinstance<LoadedPlayer>(spec)) {
        const auto& loaded = nb::cast<const LoadedPlayer&>(spec);
        const bool overridden = game.search.search_nodes || game.search.search_further;
        const PlayerOptions options = overridden ? game.search : loaded.options;
        api::NamedPlayer named = value_of(api::open_player({loaded.named.name, options, role, loaded.file}, call));
        if (!overridden && (options.search_nodes || options.search_further)) {  // the run's settings do not show it
            named.checksum = checksum(fmt::format("search {}", options.search_nodes.value_or(-1)), named.checksum);
        }
        return named;
    }
    if (!spec.is_none()) game.players = {nb::cast<std::string>(spec)};
    return value_of(api::open_player(game, call, role));
}

void bind_players(nb::module_& module) {
    bind_positions(module);
    nb::class_<LoadedPlayer>(module, "Player")
        .def(nb::new_([](const std::string& name, const nb::bytes& bytes, const Settings& settings) {
            const PlayerOptions options = request_of<api::GameSettings>(settings).search;
            const std::string file(bytes.c_str(), bytes.size());
            Context no_files;
            return new LoadedPlayer{file, options,
                                    value_of(api::open_player({name, options, api::Role::Player, file}, no_files))};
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
    module.def("write_file", [](const nb::bytes& path, const nb::bytes& bytes) {
        const Status written = write_file({path.c_str(), path.size()}, {bytes.c_str(), bytes.size()});
        if (!written) raise(written.error(), PyExc_OSError);
    });
    module.def("weights_file", weights_file);
    module.def("shipped_players", shipped_player_names);
}

}  // namespace longbar::python
