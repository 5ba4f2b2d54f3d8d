#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"

namespace longbar {

// The parts of a run, in the order in which they come.
enum class Lesson : std::uint8_t {
    Easy,     // games that end before any hard speed
    Speeds,   // every speed
    Hard,     // hard speeds, the lines before them, and quick taps; the weights for easy speeds stay
    Slips,    // misdrops; the weights for steady hands stay
    Chances,  // the forecaster; the value network stays
};

std::string_view name_of(Lesson lesson);

// "slips,chances". They are put in order.
Result<std::vector<Lesson>> parse_lessons(std::string_view list);
std::string list_of(std::span<const Lesson> lessons);

// Where a run stands.
struct LessonPlace {
    std::size_t index = 0;
    double done = 0;  // of that lesson
    double rate = 1;  // its learning rate, as a share of the first lesson's
};

// Each lesson has a fixed share of the run.
LessonPlace place_at(std::span<const Lesson> lessons, double run_done);

}  // namespace longbar
