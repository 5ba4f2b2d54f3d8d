#include "players/cnn/by_sight.hpp"

#include <algorithm>
#include <map>

#include "draw/scene_painter.hpp"
#include "players/cnn/cnn_player.hpp"

namespace longbar {

namespace {

constexpr int kBlackBelow = 48;  // of 255, in a cell's mean of the strongest colour

// A Situation keeps no colours, so the stack is drawn in all three.
Scene scene_with_stack(const Situation& situation) {
    Scene scene{.next = situation.next, .level = situation.level, .lines = situation.lines};
    for (int cell = 0; cell < kCells; ++cell) {
        if (situation.board.filled(cell / kColumns, cell % kColumns)) scene.blocks[cell] = 1 + cell % 3;
    }
    return scene;
}

bool is_lit(const Picture& picture, int left, int top, int side) {
    int above_black = 0;
    for (int y = top; y < top + side; ++y) {
        for (int x = left; x < left + side; ++x) {
            const Rgb pixel = picture.at(x, y);
            above_black += std::max({pixel.red, pixel.green, pixel.blue}) - kBlackBelow;
        }
    }
    return above_black > 0;
}

// A part of the picture, shrunk to a pixel for each square of this side, row by row: colour is 1 and black is 0.
using Shrunk = std::vector<std::uint8_t>;

Shrunk shrunk(const Picture& picture, Rect part, int side) {
    Shrunk pixels;
    for (int y = static_cast<int>(part.y); y < static_cast<int>(part.bottom()); y += side) {
        for (int x = static_cast<int>(part.x); x < static_cast<int>(part.right()); x += side) {
            pixels.push_back(is_lit(picture, x, y, side) ? 1 : 0);
        }
    }
    return pixels;
}

Board stack_in(const Picture& picture) {
    const Shrunk cells = shrunk(picture, place::kField, place::kTile);
    Board board;
    for (int cell = 0; cell < kCells; ++cell) {
        if (cells[cell] != 0) board.fill(cell / kColumns, cell % kColumns);
    }
    return board;
}

// The preview is centred, so its blocks may lie half a tile off the grid. The level may have three digits.
Shrunk preview_box(const Picture& picture) { return shrunk(picture, place::kNext, place::kTile / 2); }
Shrunk level_box(const Picture& picture) {
    return shrunk(picture, {place::kLevel.x, place::kLevel.y, 3 * place::kTile, place::kTile}, 1);
}

const ScenePainter& blank_screen() {
    static const ScenePainter kBlank(1);
    return kBlank;
}

// The two boxes are read by their looks: those of each piece and of each level are learnt once.
struct Looks {
    Looks() {
        ScenePainter painter = blank_screen();
        for (const Piece piece : kPieces) pieces[preview_box(painter.paint({.next = piece}))] = piece;
        for (int level = 0; level <= kMaxLevel; ++level) levels[level_box(painter.paint({.level = level}))] = level;
    }

    std::map<Shrunk, Piece> pieces;
    std::map<Shrunk, int> levels;
};

void read_boxes(const Picture& picture, Situation& seen) {
    static const Looks kLooks;
    if (const auto piece = kLooks.pieces.find(preview_box(picture)); piece != kLooks.pieces.end()) {
        seen.next = piece->second;
    }
    if (const auto level = kLooks.levels.find(level_box(picture)); level != kLooks.levels.end()) {
        seen.level = level->second;
    }
}

class ScreenPlayer : public Player {
public:
    ScreenPlayer(std::unique_ptr<Player> cnn, CnnInput input) : cnn_(std::move(cnn)), input_(input) {}

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override {
        cnn_->rate(seen_on_screen(situation, input_), moves, ratings);
    }

    void rate_by_next(const Situation& situation, std::span<const Move> moves,
                      std::span<PerPiece<Rating>> ratings) const override {
        cnn_->rate_by_next(seen_on_screen(situation, input_), moves, ratings);
    }

    double shown(Rating rating) const override { return cnn_->shown(rating); }

private:
    std::unique_ptr<Player> cnn_;
    CnnInput input_;
};

}  // namespace

Situation seen_on_screen(const Situation& situation, CnnInput input) {
    ScenePainter painter = blank_screen();
    Scene scene = scene_with_stack(situation);
    const Picture& before = painter.paint(scene);
    Situation seen{.board = stack_in(before), .rules = situation.rules};
    if (input == CnnInput::Full) read_boxes(before, seen);
    scene.draw(spawn_placement(situation.piece));
    const Board with_piece = stack_in(painter.paint(scene));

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
    if (network == nullptr) return fail("--from-screen needs a CNN, such as --player cnn or --player human");
    const CnnInput input = network->input();
    return std::make_unique<ScreenPlayer>(std::move(cnn), input);
}

}  // namespace longbar
