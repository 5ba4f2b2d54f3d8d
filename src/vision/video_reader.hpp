#pragma once

#include <span>
#include <vector>

#include "vision/field_watcher.hpp"
#include "vision/fields/grid.hpp"

namespace longbar {

// Watches a video: finds the fields, finds them again when the scene changes, and reads them.
class VideoReader {
public:
    // With `given` fields it looks for no others, and a view's id is the index of its field.
    explicit VideoReader(std::span<const FieldLayout> given = {}) : given_(given.begin(), given.end()) {}

    // Takes about half a second at a time. A field is found in the last frame, and then read from the first.
    std::vector<FieldView> watch(std::span<const TimedFrame> frames);

    // The fields in which a game was to be seen in the last frame.
    std::vector<FieldLayout> fields_in_play() const;

private:
    struct Place {
        FieldWatcher watcher;
        int id = 0;
        bool cut_off = false;
        bool is_a_guess = false;
        bool is_new = true;       // or newly fitted, so that the frames in hand are yet to be read here
        bool was_in_play = true;  // at the last search
        int panel_searches = 0;
        double panels_due_at = 0;
        std::vector<FieldReading> readings;
        std::optional<int> turned_from;
        std::optional<double> misplaced_since;

        // Whether to keep this place where a search has found that grid.
        bool is_better_than(const Grid& grid, const Frame& frame) const;

        // From one search for panels to the next.
        double patience() const;
    };

    void drop_misplaced_grids(const TimedFrame& latest, std::vector<FieldView>& closed);
    void follow_scene(const TimedFrame& latest);
    bool is_search_due(const TimedFrame& latest);
    std::vector<Grid> search(const TimedFrame& latest);
    bool holds_a_game(const Well& well) const;
    std::vector<Grid> look_into_vacant_wells(const TimedFrame& latest);
    void take_field(const Grid& grid, std::span<const TimedFrame> frames, std::vector<FieldView>& closed);
    void look_for_panels(std::span<const TimedFrame> frames);
    FieldView view_of(Place& place, const Frame& frame) const;

    std::vector<FieldLayout> given_;
    std::vector<Place> places_;
    std::vector<Well> vacant_;
    std::vector<float> scene_;  // the latest frame, very small
    std::vector<float> searched_scene_;
    Thumbnail searched_glow_;
    std::vector<float> opening_scene_;
    double scene_since_ = 0;
    int next_id_ = 0;
    int quiet_searches_ = 0;  // since a field last turned up
    double searched_at_ = 0;
    double peeked_at_ = 0;
};

}  // namespace longbar
