#pragma once

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "runs/checkpoint.hpp"

namespace longbar {

inline Rules research(int height) {
    return {.set = RuleSet::Research, .start_level = 0, .preview = false, .max_lines = kNoLineCap, .height = height};
}

inline Estimate mean_lines(const Player& player, int height, std::size_t games) {
    Executor executor;
    return summarize(play_series(player, {research(height), 99, games}, executor).games, RuleSet::Research).lines;
}

template <class Run>
std::string checkpoint_of(const Run& run, const RunIdentity& identity) {
    StateWriter writer;
    run.save(writer);
    return format_tensor_file(writer.checkpoint(identity));
}

}  // namespace longbar
