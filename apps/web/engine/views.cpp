#include "views.hpp"

#include "arena/statistics.hpp"
#include "core/notation.hpp"
#include "players/cnn/by_sight.hpp"
#include "players/cnn/cnn_player.hpp"
#include "players/linear/explain.hpp"
#include "players/linear/linear_player.hpp"

namespace longbar::web {

namespace {

Json terms_of(const Explanation& explanation) {
    Json terms = Json::array();
    for (const auto& [name, amount] : explanation.terms) {
        Json& shown = terms.emplace_back();
        shown["name"] = name;
        shown["amount"] = amount;
        for (const auto& [feature, value] : explanation.features) {
            if (feature == name) shown["value"] = value;
        }
    }
    return terms;
}

bool plays_by_sight(const CnnPlayer* cnn) { return cnn != nullptr && cnn->input() != CnnInput::Full; }

Json network_of(const CnnPlayer& cnn, const Situation& situation, Placement chosen) {
    const CnnPicture picture = cnn.picture(plays_by_sight(&cnn) ? seen_on_screen(situation) : situation);
    Json network;
    for (int plane = 0; plane < plane_count(cnn.input()); ++plane) {
        std::string pixels;
        for (int pixel = 0; pixel < kPictureSide * kPictureSide; ++pixel) {
            pixels += picture.lit(plane, pixel / kPictureSide, pixel % kPictureSide) ? '1' : '0';
        }
        network["planes"].push_back(pixels);
    }
    network["outputs"] = cnn.outputs(picture);
    network["chosen"] = action_of(chosen);
    return network;
}

}  // namespace

Result<OpenPlayer> open_for_page(std::string name, std::string_view file_bytes) {
    Context no_files;
    LONGBAR_TRY(named, api::open_player({.name = std::move(name), .file = file_bytes}, no_files));
    OpenPlayer open{.linear = as_linear(*named.player), .cnn = as_cnn(*named.player)};
    if (plays_by_sight(open.cnn)) {
        LONGBAR_TRY(by_sight, seeing_only_the_screen(std::move(named.player)));
        named.player = std::move(by_sight);
    }
    open.named = std::move(named);
    return open;
}

Json frame_of(const LiveGame& game) {
    const Scene scene = game.scene();
    const GameResult& result = game.result();
    Json frame;
    std::string blocks;
    for (const std::uint8_t kind : scene.blocks) blocks += static_cast<char>('0' + kind);
    frame["blocks"] = blocks;
    for (std::uint8_t kind = 1; kind <= 3; ++kind) {
        const Rgb colour = block_colour(kind, scene.level);
        frame["colours"].push_back(fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue));
    }
    if (scene.next) {
        frame["next"]["piece"] = std::string{letter_of(*scene.next)};
        frame["next"]["kind"] = block_kind(*scene.next);
    }
    if (const auto target = game.target()) frame["target"] = format_cells(*target);
    frame["height"] = game.situation().rules.height;
    frame["framesPerSecond"] = game.situation().rules.timing().frames_per_second;
    frame["score"] = scene.score;
    frame["lines"] = scene.lines;
    frame["level"] = scene.level;
    frame["tetrisRate"] = tetris_rate(result);
    frame["drought"] = game.drought();
    frame["dealt"] = game.pieces_dealt();
    for (const Piece piece : kPieces)
        frame["counts"][std::string{letter_of(piece)}] = game.piece_counts()[index_of(piece)];
    if (result.over()) frame["ended"] = name_of(result.ending);
    return frame;
}

Json thought_of(const OpenPlayer& open, const api::RatedMoves& rated) {
    const Situation& situation = rated.situation;
    Json thought = json_of(rated);
    thought["board"] = format_board(situation.board);
    thought["inPoints"] = open.named.player->rates_in_points();
    if (rated.moves.empty()) return thought;
    const auto [best, rating] = rated.moves.front().rated;
    if (open.linear != nullptr) thought["terms"] = terms_of(explain(*open.linear, situation, best, rating));
    if (open.cnn != nullptr) thought["network"] = network_of(*open.cnn, situation, best.placement);
    return thought;
}

}  // namespace longbar::web
