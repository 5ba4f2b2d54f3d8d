#pragma once

// What `rom` and `bridge` share: the settings of a game of the original, and the games that were played.

#include <functional>

#include "api/json_fwd.hpp"
#include "api/players.hpp"
#include "emulator/driver.hpp"

namespace longbar::jobs {

struct OriginalSettings {
    api::GameSettings game;
    bool dodge_crash = false;
    std::string record;

    api::Flags flags();

    // Refuses what the original cannot be played by, and a record that cannot be written.
    // The image's region, where it is known, is the default and the only one allowed.
    Result<Rules> checked_rules(std::optional<Region> image_region = {}) const;
};

struct EmulatedGames {
    std::vector<EmulatedGame> games;  // without their turns

    std::int64_t maxouts_before_killscreen() const;
};

// The first keys are the last game's.
api::Json json_of(const EmulatedGames& played);

// Told of each game as it ends.
using OnGame = std::function<void(const EmulatedGame&)>;

// Gathers the games of a run, and their records as far as the file holds them.
class GameKeeper {
public:
    GameKeeper(std::string record_path, Context& context) : record_path_(std::move(record_path)), context_(context) {}

    void add(EmulatedGame game, std::string origin);
    int size() const { return static_cast<int>(played_.games.size()); }

    // Writes the records, if there is a path.
    Result<EmulatedGames> finish();

private:
    std::string record_path_;
    Context& context_;
    EmulatedGames played_;
    std::vector<GameRecord> records_;
    std::size_t turns_ = 0;
};

// For a status line: "120 lines, level 18, 456,000 points".
std::string status_of(const GameResult& result);

}  // namespace longbar::jobs
