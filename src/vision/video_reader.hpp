#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vision/layout.hpp"
#include "vision/row_gauge.hpp"

namespace longbar {

struct TimedFrame {
    Frame frame;
    Moment moment;
};

// Watches a video: finds the fields, finds them again when the scene changes, and reads them.
class VideoReader {
public:
    // With `given` fields it looks for no others.
    explicit VideoReader(std::span<const FieldLayout> given = {});

    // Takes about half a second at a time. A field is found in the last frame, and then read from the first.
    std::vector<FieldView> watch(std::span<const TimedFrame> frames);

    // The fields in which a game was to be seen in the last frame.
    std::vector<FieldLayout> fields_in_play() const;

private:
    // One place of a field.
    struct Seat {
        FieldLayout layout;
        int id = 0;
        bool on_screen = true;  // until another field takes its place
        bool in_play = false;
        double panels_read_at = -1;
        int looks = 0;
        std::array<float, kCells> overlaid_share{};  // of the recent looks
        Board overlaid;
        RowGauge gauge;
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
    void seat_newcomers(const Frame& frame, const std::vector<Rect>& fields, std::vector<Finding>& findings);
    static bool is_better_fit(const Frame& frame, Rect field, const Seat& seat);
    static void count_rows(Seat& seat, const Frame& frame);
    static void look_at(Seat& seat, const Frame& frame);
    static FieldView view_of(Seat& seat, std::span<const TimedFrame> frames);

    std::vector<Seat> seats_;
    bool fixed_;
    int next_id_ = 0;
    double searched_at_ = 0;
    double scouted_at_ = 0;
    Thumbnail searched_scene_;
    int quiet_searches_ = 0;  // since a field last moved
};

}  // namespace longbar
