#pragma once

#include <map>

#include "review/report/player_summary.hpp"
#include "review/story/match.hpp"

namespace longbar {

// The people and the matches in many reviewed games. It keeps no game, so they can pass through one at a time.
class ReviewSummary {
public:
    struct Named {
        std::string name;
        PlayerSummary summary;
    };

    ReviewSummary() = default;
    explicit ReviewSummary(std::span<const GameReview> games);

    // The oldest game first. Files of one field are taken to be one person's, and each field of any other someone
    // else's.
    void add(const GameReview& game);
    void add(const GameReview& game, const std::string& person);

    // It mixes the people, so it is not for showing.
    const PlayerSummary& everyone() const { return everyone_; }
    const std::vector<Named>& people() const { return people_; }
    const std::vector<Match>& matches() const { return matches_; }

private:
    using Field = std::tuple<std::string, std::string, int, int>;  // file, origin, player and game

    PlayerSummary everyone_;
    std::vector<Named> people_;
    std::map<std::string, std::size_t> by_name_;
    std::map<Field, MatchSide> awaiting_rival_;
    std::vector<Match> matches_;
};

}  // namespace longbar
