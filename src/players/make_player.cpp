#include "players/make_player.hpp"

#include "players/cnn/cnn_player.hpp"
#include "players/linear/linear_player.hpp"
#include "players/marathon/marathon.hpp"
#include "players/value/champion.hpp"

namespace longbar {

namespace {

constexpr int kFurtherChampionNodes = 10'000;
constexpr int kFurtherLinearNodes = 700;

std::optional<int> nodes_of(const PlayerOptions& options, int further) {
    return options.search_further ? options.search_nodes.value_or(further) : options.search_nodes;
}

}  // namespace

std::optional<int> PlayerOptions::champion_nodes() const { return nodes_of(*this, kFurtherChampionNodes); }

Result<std::unique_ptr<Player>> make_player(std::string_view file_bytes, const PlayerOptions& options) {
    if (looks_like_tensor_file(file_bytes)) {
        LONGBAR_TRY(file, parse_tensor_file(file_bytes));
        if (is_marathon_model(file)) {
            LONGBAR_TRY(model, load_marathon_model(file));
            return std::make_unique<Marathon>(std::move(model));
        }
        if (!is_cnn(file)) return load_champion(file, options.champion_nodes());
        LONGBAR_TRY(model, cnn_from_tensor_file(file));
        return std::make_unique<CnnPlayer>(model);
    }
    if (looks_like_weights(file_bytes)) {
        LONGBAR_TRY(weights, parse_weights(file_bytes));
        return std::make_unique<LinearPlayer>(std::move(weights), nodes_of(options, kFurtherLinearNodes).value_or(0));
    }
    return fail("{}not a weights or model file; expected a JSON object or safetensors",
                file_bytes.empty() ? "it is empty, so " : "");
}

}  // namespace longbar
