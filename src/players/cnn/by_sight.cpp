#include "players/cnn/by_sight.hpp"

#include <algorithm>

#include "draw/scene_painter.hpp"
#include "players/cnn/cnn_player.hpp"

namespace longbar {

namespace {

constexpr int kBlackBelow = 48;  // of 255, in a cell's mean of the strongest colour

// A Situation keeps no colours, so the stack is drawn in all three.
Scene scene_with_stack(const Situation& situation) {
    Scene scene{.level = situation.level, .lines = situation.lines};
    for (int cell = 0; cell < kCells; ++cell) {
        if (situation.board.filled(cell / kColumns, cell % kColumns)) scene.blocks[cell] = 1 + cell % 3;
    }
    return scene;
}

// Shrinks the field to a pixel a cell: colour is a block and black is none.
Board downsampled(const Picture& picture) {
    const auto x_of = [](int column) { return static_cast<int>(place::kField.x) + place::kTile * column; };
    const auto y_of = [](int row) { return static_cast<int>(place::kField.y) + place::kTile * row; };
    Board board;
    for (int cell = 0; cell < kCells; ++cell) {
        const int row = cell / kColumns;
        const int column = cell % kColumns;
        int above_black = 0;
        for (int y = y_of(row); y < y_of(row + 1); ++y) {
            for (int x = x_of(column); x < x_of(column + 1); ++x) {
                const Rgb pixel = picture.at(x, y);
                above_black += std::max({pixel.red, pixel.green, pixel.blue}) - kBlackBelow;
            }
        }
        if (above_black > 0) board.fill(row, column);
    }
    return board;
}

class ScreenPlayer : public Player {
public:
    explicit ScreenPlayer(std::unique_ptr<Player> cnn) : cnn_(std::move(cnn)) {}

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override {
        cnn_->rate(seen_on_screen(situation), moves, ratings);
    }

    double shown(Rating rating) const override { return cnn_->shown(rating); }

private:
    std::unique_ptr<Player> cnn_;
};

}  // namespace

Situation seen_on_screen(const Situation& situation) {
    static const ScenePainter kBlank(1);
    ScenePainter painter = kBlank;
    Scene scene = scene_with_stack(situation);
    Situation seen{.board = downsampled(painter.paint(scene))};
    scene.draw(spawn_placement(situation.piece));
    const Board with_piece = downsampled(painter.paint(scene));

    // A stack that reaches the spawn can hide what tells two pieces apart. The piece's name then settles it.
    int candidates = 0;
    for (const Piece piece : kPieces) {
        Board supposed = seen.board;
        supposed.add(spawn_placement(piece));
        if (supposed == with_piece) seen.piece = ++candidates == 1 ? piece : situation.piece;
    }
    return seen;
}

Result<std::unique_ptr<Player>> seeing_only_the_screen(std::unique_ptr<Player> cnn) {
    const CnnPlayer* network = as_cnn(*cnn);
    if (network == nullptr || network->input() != CnnInput::Article) {
        return fail("--from-screen needs a CNN with the article's input, such as --player cnn");
    }
    return std::make_unique<ScreenPlayer>(std::move(cnn));
}

}  // namespace longbar
