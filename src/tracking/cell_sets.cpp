#include "tracking/cell_sets.hpp"

#include <utility>

#include "core/random.hpp"

namespace longbar {

Board neighbourhood(const Board& cells) {
    Board near;
    for (int x = 0; x < kColumns; ++x) {
        const Column beside = cells.columns[x] | cells.columns[x > 0 ? x - 1 : x] | cells.columns[x < 9 ? x + 1 : x];
        near.columns[x] = beside | beside << 1 | beside >> 1;
    }
    return near;
}

Board cluster_of(const Board& cells, Board seed) {
    for (Board before; before != seed;) before = std::exchange(seed, both(neighbourhood(seed), cells));
    return seed;
}

std::vector<Board> clusters_of(Board cells) {
    std::vector<Board> clusters;
    for (; rows_of(cells) != 0; cells = without(cells, clusters.back())) {
        const int x = std::countr_zero(columns_of(cells));
        Board seed;
        seed.columns[x] = Column{1} << std::countr_zero(cells.columns[x]);
        clusters.push_back(cluster_of(cells, seed));
    }
    return clusters;
}

std::uint64_t key_of(const Board& stack, Placement placement) {
    std::uint64_t key = (index_of(placement.orientation) * kColumns + placement.x) * kRows + placement.y;
    for (const Column column : stack.columns) key = Random(key + (column & kVisibleRows) * 4096ULL).next();
    return key;
}

}  // namespace longbar
