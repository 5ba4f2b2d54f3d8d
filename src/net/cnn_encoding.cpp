#include "net/cnn_encoding.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace longbar {

namespace {

using Plane = std::array<Column, kPictureSide>;

// The top left corner of each piece's own place in the margins.
constexpr PerPiece<Cell> kOwnPlace{{{5, 17}, {5, 0}, {10, 17}, {15, 1}, {0, 17}, {10, 0}, {0, 0}}};

// The pivot stands in the second column of its box, or in the third for O and I; the box starts two columns out.
constexpr int action_column_offset(Piece piece) { return piece == Piece::O || piece == Piece::I ? 0 : 1; }

void draw_at_own_place(Plane& plane, Piece piece) {
    const Cells& offsets = offsets_of(spawn_orientation(piece));
    const int left = std::ranges::min(offsets, {}, &Cell::column).column;
    const Cell corner = kOwnPlace[index_of(piece)];
    for (const Cell offset : offsets) plane[corner.column + offset.column - left] |= row_bit(corner.row + offset.row);
}

// Marks on the floor of the margins: on the left for each step slower than levels 16 to 18, on the right for each
// step faster. A network that never met a mark has no weight for it, and plays as at level 18.
void draw_speed(Plane& plane, int level) {
    constexpr std::array kSlowerBelow{16, 13, 10, 8, 5};
    constexpr std::array kFasterFrom{19, 29};
    const Column floor = row_bit(kRows - 1);
    for (std::size_t step = 0; step < kSlowerBelow.size(); ++step) {
        if (level < kSlowerBelow[step]) plane[step] |= floor;
    }
    for (std::size_t step = 0; step < kFasterFrom.size(); ++step) {
        if (level >= kFasterFrom[step]) plane[kPictureSide - 1 - step] |= floor;
    }
}

}  // namespace

std::string_view name_of(CnnInput input) {
    return std::array<std::string_view, 3>{"article", "holes", "full"}[static_cast<int>(input)];
}

Result<CnnInput> parse_cnn_input(std::string_view name) {
    for (const CnnInput input : {CnnInput::Article, CnnInput::Holes, CnnInput::Full}) {
        if (lower_case(name) == name_of(input)) return input;
    }
    return fail("the input is {}; expected article, holes or full", in_quotes(name));
}

Board without_gaps(const Board& board) {
    Board filled = board;
    for (Column& column : filled.columns) column = (column & kVisibleRows) | holes_of(column);
    return filled;
}

CnnPicture picture_of(const Situation& situation, CnnInput input) {
    CnnPicture picture;
    auto& [article, extra] = picture.planes;
    std::ranges::copy(without_gaps(situation.board).columns, article.begin() + kPictureMargin);
    draw_at_own_place(article, situation.piece);
    if (input == CnnInput::Article) return picture;
    std::ranges::transform(situation.board.columns, extra.begin() + kPictureMargin, holes_of);
    if (input == CnnInput::Holes) return picture;
    if (situation.next) draw_at_own_place(extra, *situation.next);
    draw_speed(extra, situation.level);
    return picture;
}

int action_of(Placement placement) {
    const Piece piece = placement.piece();
    const int turns = index_of(placement.orientation) - index_of(spawn_orientation(piece));
    return (turns & (orientation_count(piece) - 1)) * kActionColumns + placement.x + action_column_offset(piece);
}

PerAction softmax(const PerAction& logits) {
    const float highest = std::ranges::max(logits);
    PerAction shares;
    float total = 0;
    for (int action = 0; action < kActions; ++action) total += shares[action] = std::exp(logits[action] - highest);
    for (float& share : shares) share /= total;
    return shares;
}

}  // namespace longbar
