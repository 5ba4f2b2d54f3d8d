#pragma once

#include "cli/command.hpp"
#include "emulator/driver.hpp"

namespace longbar::cli {

// The games that `rom` or `bridge` played, and how they are reported.
class EmulatedGames {
public:
    EmulatedGames(const Rules& rules, std::string record_path, bool json)
        : rules_(rules), record_path_(std::move(record_path)), json_(json) {}

    // Prints a line about it, unless JSON is wanted.
    void add(const EmulatedGame& game, std::string origin);
    int size() const { return static_cast<int>(games_.size()); }

    // Writes the records, if there is a path, and prints the totals. The JSON's first keys are the last game's.
    Status finish() const;

private:
    Rules rules_;
    std::string record_path_;
    bool json_;
    std::vector<EmulatedGame> games_;  // without their turns
    std::vector<GameRecord> records_;
    std::size_t turns_ = 0;
};

}  // namespace longbar::cli
