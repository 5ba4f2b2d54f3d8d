#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/situation.hpp"

namespace longbar {

// Where a falling piece was seen, and when.
struct PathPoint {
    Placement placement;
    float seconds = 0;  // since the piece was first seen

    bool operator==(const PathPoint&) const = default;
};

// One locked piece. The board and the counters are those from before it; a counter that was not visible is absent.
struct Turn {
    Board board;
    Placement placement;
    std::optional<Piece> next;
    std::optional<int> level;
    std::optional<std::int64_t> lines;
    std::optional<std::int64_t> score;
    std::uint8_t das_charge = 0;    // at the spawn
    std::int64_t frame = 0;         // of the lock, in the video or on the console; 0 where there are no frames
    bool after_gap = false;         // pieces before this one were missed
    std::optional<double> seconds;  // of the lock, in the video or on the console

    // The first sight of the piece, each sight of it in a new column or orientation, and its first at rest.
    // Empty where the source has no frames.
    std::vector<PathPoint> path;

    bool operator==(const Turn&) const = default;
};

// One game, from self-play, an emulator or a video.
struct GameRecord {
    std::string origin;          // a file name, or who played and from which seed
    int player = 1;              // which field of a match, from the left
    int game = 1;                // which of that player's games in the origin
    std::optional<Rules> rules;  // known when a program played
    std::vector<Turn> turns;
    std::optional<std::int64_t> final_score;  // where it was seen; it may hold push-down points that no turn shows
    std::optional<double> frame_seconds;  // from one picture of the source to the next: how exact the paths' times are
    bool pal = false;                     // the European game, whose speeds differ
    bool b_type = false;                  // the game of 25 lines

    Region region() const { return rules ? rules->region : pal ? Region::Pal : Region::Ntsc; }
    const Timing& timing() const { return timing_of(region()); }

    bool operator==(const GameRecord&) const = default;
};

// Seconds of a recording in which a game went on but was not read.
struct UnreadPart {
    int player = 1;
    double from = 0;
    double to = 0;
    std::string reason;
    std::string file;

    bool operator==(const UnreadPart&) const = default;
};

// All that one file gave.
struct GamesRead {
    std::vector<GameRecord> records;
    std::vector<std::string> warnings;  // for a person, and each names the file; they tell of the unread parts too
    std::vector<UnreadPart> unread;
    bool stopped = false;  // on request, before the end
};

// The most turns that one file may hold: about a gigabyte once it is read.
inline constexpr std::size_t kMaxTurns = 10'000'000;

inline constexpr int kMaxNumbering = 1'000'000'000;                 // of players and games
inline constexpr std::int64_t kMaxCounter = 1'000'000'000'000'000;  // of frames, lines and points

// A game in figures. The counters are those after the last turn.
struct RecordSummary {
    std::int64_t placements = 0;
    std::int64_t gaps = 0;
    std::optional<int> level;
    std::optional<std::int64_t> lines;
    std::optional<std::int64_t> score;
};

RecordSummary summary_of(const GameRecord& record);
std::size_t turn_count(std::span<const GameRecord> records);

Turn turn_of(const Situation& situation, Placement placement, std::int64_t score, std::int64_t frame);

// What the player faced, under the given rules. An unknown level is the rules' start level.
Situation situation_of(const Turn& turn, const Rules& rules);

}  // namespace longbar
