#pragma once

#include "api/game_settings.hpp"
#include "api/json_fwd.hpp"
#include "arena/move_match.hpp"
#include "review/hands/limits.hpp"
#include "train/cnn/job.hpp"

namespace longbar::jobs {

inline constexpr std::size_t kMaxImitatedFiles = 1000;

// A player that plays like the person in some videos or records.
struct ImitateRequest {
    std::vector<std::string> paths;
    std::vector<std::string> names;  // what to call the files, where their paths would mean nothing to the user
    std::string out;
    bool from_scratch = false;
    std::string from;
    std::optional<int> field;
    LevelRange levels;
    double held_out_share = 0.25;
    std::optional<std::int64_t> steps;
    int games = 100;
    std::string credit;
    api::GameSettings game;  // the person's hands, where they are not to be read from the games; and the seed
    Checkpointing checkpointing;

    api::Flags flags();
    Status check_usage() const;
};

struct Imitated {
    CnnJob job;
    CnnProgress progress;  // its fraction is below 1 if the run was stopped; the files then hold the network so far
    std::string held_out_path;
    std::int64_t games = 0;
    std::int64_t learnt = 0;  // moves
    std::array<std::int64_t, kDropReasons> dropped{};
    std::int64_t endgames = 0;  // moves

    // On the held-out moves: the network that it started from, the new one, and the difference move by move.
    MoveMatch before;
    MoveMatch after;
    Estimate gain;

    ReviewRules hands;            // with the level and the cap of the trial games
    std::optional<Summary> play;  // absent if there were none, or they were stopped
};

Result<Imitated> imitate(ImitateRequest request, Context& context, const CnnWatcher& watcher = {});

// For people, a sentence each: what it learnt from, how it matches, and how it plays.
std::vector<std::string> describe(const Imitated& imitated);

api::Json json_of(const Imitated& imitated);

}  // namespace longbar::jobs
