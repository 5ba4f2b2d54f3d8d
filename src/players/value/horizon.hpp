#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/situation.hpp"
#include "players/value/model.hpp"
#include "players/value/stage.hpp"

namespace longbar {

// A tetris from one line short of the cap, or of a new speed, ends this many lines past it.
inline constexpr int kMostOvershoot = 3;

// What a top-out is taken to cost, where not just the points that it forfeits.
struct Daring {
    int bonus_percent = 100;    // training scales the bonuses, so that the network also meets those near the right one
    std::optional<Loss> bonus;  // for a goal: this one throughout, but that a bold player still heeds a near end
    double wariness = 1;        // it stacks as if it slipped so many times as often
};

// How the rest of a game looks from one situation. The cap and the next speed count only once they are near, and the
// stake is fixed for a whole search: otherwise a step in these inputs would sway the choice of when to clear.
class Horizon {
public:
    virtual ~Horizon() = default;

    const ValueNet& net() const { return net_; }

    // At a line count from the root's on.
    const Stage& stage(std::int64_t lines) {
        const int ahead = static_cast<int>(std::min<std::int64_t>(lines - root_lines_, kMaxLinesAhead));
        if (!stages_[ahead]) stages_[ahead] = make_stage(ahead);
        return *stages_[ahead];
    }

    // The points to come, in 256ths, after a move from the root with this loss.
    virtual Loss in_points(Loss loss) = 0;

    // The amount that the network's error in a loss grows with.
    virtual Loss uncertain_part(Loss loss, const Stage& stage) const = 0;

    virtual int slowest_searched_level() const = 0;

protected:
    Horizon(const ValueNet& net, std::int64_t root_lines) : net_(net), root_lines_(root_lines) {}

    Loss root_stake() { return stage(root_lines_).stake; }

private:
    static constexpr int kMaxLinesAhead = 31;

    virtual Stage make_stage(int lines_ahead) const = 0;

    const ValueNet& net_;
    std::int64_t root_lines_;
    std::array<std::optional<Stage>, kMaxLinesAhead + 1> stages_;
};

// The lines to the cap, `most` at most. A position past the cap, as in a reviewed game, is rated as if there were none.
inline int lines_to_rate(const Situation& root, int most) {
    if (root.reached_line_cap()) return most;
    return static_cast<int>(std::min<std::int64_t>(root.rules.max_lines - root.lines, most));
}

// With more misdrops than this, games are too short for the network to learn a sound way to stack. It plays better when
// it is told of only these.
inline Situation as_stacked_for(Situation root, double wariness = 1) {
    constexpr double kMostMisdrops = 0.06;
    root.rules.limits.misdrops = std::min(root.rules.limits.misdrops * wariness, kMostMisdrops);
    return root;
}

// Encoding 1.
std::unique_ptr<Horizon> guessed_horizon(const ValueNet& net, const Situation& root);

// Encodings 2 and 3.
std::unique_ptr<Horizon> learnt_horizon(const ValueNet& net, const Situation& root, Daring daring);

// `root` is as_known_to the model.
inline std::unique_ptr<Horizon> horizon_of(const ValueModel& model, const Situation& root, Daring daring = {}) {
    return model.encoding == 1 ? guessed_horizon(model.net, root) : learnt_horizon(model.net, root, daring);
}

}  // namespace longbar
