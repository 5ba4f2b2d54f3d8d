#include "dataset/augment.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/drops.hpp"
#include "core/text.hpp"

namespace longbar {

namespace {

constexpr int kSpawnRows = 2;
constexpr int kMostLowered = 3;

constexpr std::array<std::pair<std::string_view, bool Augment::*>, 4> kWays{{{"remove", &Augment::remove},
                                                                             {"insert", &Augment::insert},
                                                                             {"lower", &Augment::lower},
                                                                             {"mirror", &Augment::mirror}}};

Piece mirror_of(Piece piece) {
    using enum Piece;
    return PerPiece<Piece>{T, L, S, O, Z, J, I}[index_of(piece)];
}

// Rows may go in until the stack reaches those where pieces spawn.
int room_above(const Turn& turn) {
    const int height = turn.board.max_height();
    return height == 0 ? 0 : std::min(kRows - kSpawnRows - height, turn.placement.cells().front().row);
}

}  // namespace

Result<Augment> parse_augment(std::string_view list) {
    std::string words = lower_case(list);
    std::ranges::replace(words, ',', ' ');
    Augment augment = kNoAugment;
    if (trimmed(words) == "none") return augment;
    const std::vector<std::string_view> names = split_words(words);
    for (const std::string_view name : names.empty() ? std::vector{list} : names) {
        if (name == "article") {
            augment.remove = augment.insert = true;
            continue;
        }
        const auto way = std::ranges::find(kWays, name, [](const auto& each) { return each.first; });
        if (way == kWays.end()) {
            return fail("{} is no augmentation; expected none, or a list of mirror, lower, remove, insert and article",
                        in_quotes(name));
        }
        augment.*way->second = true;
    }
    return augment;
}

std::string name_of(Augment augment) {
    std::vector<std::string_view> names;
    for (const auto& [name, chosen] : kWays) {
        if (augment.*chosen) names.push_back(name);
    }
    return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ","));
}

Placement mirror_of(Placement placement) {
    Cells wanted = placement.cells();
    for (Cell& cell : wanted) cell.column = kColumns - 1 - cell.column;
    std::ranges::sort(wanted);
    for (Orientation orientation = first_orientation(mirror_of(placement.piece()));;
         orientation = turned(orientation, 1)) {
        const Cell first = offsets_of(orientation).front();
        const Placement twin = Placement{orientation}.moved(wanted[0].column - first.column, wanted[0].row - first.row);
        if (twin.cells() == wanted) return twin;
    }
}

Situation Sample::situation() const {
    Situation situation = situation_of(*turn, {});
    for (Column& column : situation.board.columns) {
        column &= kVisibleRows;
        if (rows <= 0) {
            column >>= -rows;
        } else {
            // Inserted rows repeat the bottom one, so that a well stays open.
            column = (column << rows) | ((column & 1) * ((Column{1} << rows) - 1));
        }
    }
    if (!mirrored) return situation;
    std::ranges::reverse(situation.board.columns);
    situation.piece = mirror_of(situation.piece);
    if (situation.next) situation.next = mirror_of(*situation.next);
    return situation;
}

Placement Sample::placement() const {
    const Placement moved = turn->placement.moved(0, -rows);
    const Placement aimed = mirrored ? mirror_of(moved) : moved;
    return dropped(situation().board, aimed.orientation, aimed.x);
}

int Sample::action() const { return action_of(mirrored ? mirror_of(turn->placement) : turn->placement); }

void add_samples(std::vector<Sample>& samples, const Turn& turn, int game, Augment augment) {
    const int below = kRows - 1 - turn.placement.cells().back().row;
    const int fewest = augment.remove ? -below : augment.lower ? -std::min(below, kMostLowered) : 0;
    const int most = augment.insert ? std::max(room_above(turn), 0) : 0;
    for (int rows = fewest; rows <= most; ++rows) {
        samples.push_back({&turn, rows, game});
        if (augment.mirror) samples.push_back({&turn, rows, game, true});
    }
}

}  // namespace longbar
