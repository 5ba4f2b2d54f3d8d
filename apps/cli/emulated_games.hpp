#pragma once

#include "command.hpp"
#include "emulator/driver.hpp"

namespace longbar::cli {

// The games that `rom` or `bridge` played, and how they are reported.
class EmulatedGames {
public:
    EmulatedGames(const Rules& rules, bool json) : rules_(rules), json_(json) {}

    // Prints a line about it, unless JSON is wanted.
    void add(const EmulatedGame& game, std::string origin);
    int size() const { return static_cast<int>(games_.size()); }

    // Writes the records, if there is a path, and prints the totals. The JSON's first keys are the last game's.
    Status finish(const std::string& record_path) const;

private:
    Rules rules_;
    bool json_;
    std::vector<EmulatedGame> games_;  // their turns are moved to the records
    std::vector<GameRecord> records_;
};

}  // namespace longbar::cli
