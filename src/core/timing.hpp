#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace longbar {

enum class Region : std::uint8_t { Ntsc, Pal };

inline constexpr std::array kRegions{Region::Ntsc, Region::Pal};

// All in which the two consoles differ. Soft drop, entry delay and line clears take the same frames on both.
struct Timing {
    double frames_per_second;
    int second_frames;  // the same as a whole number, by which tap rates are counted
    int full_charge;    // a held key shifts when the DAS counter gets here,
    int repeat_charge;  // and the counter then falls back to this
    int first_piece_frames;
    std::array<std::uint8_t, 30> frames_per_row;  // by level; the last holds from there on
    std::array<std::uint8_t, 5> das_only_taps;    // the earliest frames of a string of taps; later gaps repeat the last

    constexpr double frame_seconds() const { return 1 / frames_per_second; }
    constexpr int repeat_frames() const { return full_charge - repeat_charge; }

    // A button must be up for a frame between presses.
    constexpr int max_tap_hz() const { return second_frames / 2; }

    // The first level on which a piece falls a row a frame.
    constexpr int top_speed_level() const {
        return static_cast<int>(std::ranges::find(frames_per_row, 1) - frames_per_row.begin());
    }
};

inline constexpr Timing kNtscTiming{
    .frames_per_second = 60.0988,
    .second_frames = 60,
    .full_charge = 16,
    .repeat_charge = 10,
    .first_piece_frames = 96,
    .frames_per_row = {48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4,
                       4,  3,  3,  3,  2,  2,  2,  2,  2, 2, 2, 2, 2, 2, 1},
    .das_only_taps = {0, 4, 11, 18, 24},
};

inline constexpr Timing kPalTiming{
    .frames_per_second = 50.007,
    .second_frames = 50,
    .full_charge = 12,
    .repeat_charge = 8,
    .first_piece_frames = 76,
    .frames_per_row = {36, 32, 29, 25, 22, 18, 15, 11, 7, 5, 4, 4, 4, 3, 3,
                       3,  2,  2,  2,  1,  1,  1,  1,  1, 1, 1, 1, 1, 1, 1},
    .das_only_taps = {0, 3, 7, 12, 16},
};

constexpr const Timing& timing_of(Region region) { return region == Region::Pal ? kPalTiming : kNtscTiming; }

// What players call the killscreen, as opposed to Rules::killscreen, which doubles the speed.
inline constexpr int kKillscreenLevel = kNtscTiming.top_speed_level();

// The most in either region.
inline constexpr int kFullCharge = kNtscTiming.full_charge;
inline constexpr int kMaxTapRate = kNtscTiming.max_tap_hz();

}  // namespace longbar
