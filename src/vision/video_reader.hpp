#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tracking/follower.hpp"
#include "vision/layout.hpp"
#include "vision/row_gauge.hpp"

namespace longbar {

struct TimedFrame {
    Frame frame;
    Moment moment;
};

// Watches a video: finds the fields, finds them again when the scene changes, and follows each player's games.
class VideoReader {
public:
    // With `given` fields it looks for no others.
    explicit VideoReader(std::span<const FieldLayout> given = {});

    // Takes about half a second at a time. A field is found in the last frame, and then read from the first.
    void watch(std::span<const TimedFrame> frames);

    // The fields in which a game was to be seen in the last frame.
    std::vector<FieldLayout> fields_in_play() const;
    std::int64_t placements() const;

    // Whether a field was passed over because only some of its rows are in sight.
    bool saw_cut_off_field() const { return saw_cut_off_field_; }

    // Players are numbered from the left, or as the given fields are.
    std::vector<GameRecord> games() const;

private:
    // One player, and where their game is now.
    struct Seat {
        FieldLayout layout;
        Follower follower;
        bool on_screen = true;  // until another field takes its place
        bool in_play = false;
        float first_place = 0;       // across the picture, from 0 to 1
        std::size_t read_until = 0;  // among the frames in hand
        double panels_read_at = -1;
        int looks = 0;
        std::array<float, kCells> overlaid_share{};  // of the recent looks
        Board overlaid;
        RowGauge gauge;
        std::optional<Follower> before_gauging;  // what to go back to, should the field turn out to be cut off
        std::optional<float> row_height;
        bool cut_off = false;
    };

    // What a search found for one seat.
    struct Finding {
        std::size_t seat;
        FieldLayout layout;
    };

    bool is_search_due(const TimedFrame& latest);
    bool has_a_field_opened(const TimedFrame& latest);
    std::vector<Finding> search(const Frame& frame);
    void seat_newcomers(const Frame& frame, std::vector<Rect> fields, std::vector<Finding>& findings);
    static bool is_better_fit(const Frame& frame, Rect field, const Seat& seat);
    void count_rows(Seat& seat, const Frame& frame);
    static void look_at(Seat& seat, const Frame& frame);
    static void follow(Seat& seat, const FieldLayout& layout, std::span<const TimedFrame> frames);

    std::vector<Seat> seats_;
    bool fixed_;
    bool saw_cut_off_field_ = false;
    double searched_at_ = 0;
    double scouted_at_ = 0;
    Thumbnail searched_scene_;
    int quiet_searches_ = 0;  // since a field last moved
};

}  // namespace longbar
