#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/result.hpp"
#include "footage/signal.hpp"

namespace longbar {

// Where the panels are: as in the original, or as broadcasts put them.
enum class Panels : std::uint8_t { Original, Above, Beside, Inset };

// The first four are TetrisGYM's.
enum class ScoreStyle : std::uint8_t { Capped, Letters, SevenDigits, Hidden, Plain, Grouped, Commas };

// What a drawn video shows. Whatever is not said here comes from the seed.
struct Script {
    std::uint64_t seed = 0;

    int players = 1;
    int games = 1;    // each; all but the last end in a top-out or a reset, and a menu
    int pieces = 20;  // that are played in earnest, in each game
    int level = 19;
    int lines = 0;  // at the start of each game
    int score = 0;

    Panels panels = Panels::Original;
    ScoreStyle score_style = ScoreStyle::Capped;
    bool smooth_font = false;
    bool picture_behind = false;
    bool look_alikes = false;  // a lead, a pace, a statistic, and pieces in the wallpaper

    bool interruptions = false;  // a pause, a banner or an instant replay in each game
    bool close_up = false;       // for a while, the last player fills the picture

    int height = 240;  // of the video, in pixels
    double fps = 30;
    bool interlaced = false;  // each picture has two frames of the console
    std::optional<Signal> signal;
    float mask = 0;     // the depth of a filmed screen's stripes
    bool worn = false;  // by blur, noise and raised black
    bool mirrored = false;
    float tilt = 0;      // degrees
    float keystone = 0;  // how much longer a near side is than a far one, as a share
    float drift = 0;     // in heights of the picture
    float glare = 0;     // the luma that it adds
};

// evening, broadcast, filmed, capture, dark, gym, filmed-broadcast or smooth.
Result<Script> script_of_family(std::string_view family, std::uint64_t seed);

}  // namespace longbar
