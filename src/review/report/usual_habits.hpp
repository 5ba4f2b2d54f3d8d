#pragma once

#include "review/explain/habit.hpp"

namespace longbar {

// Of all the points that flagged moves cost people of this strength, the share that usually goes to this habit.
double usual_share(Habit habit, double strength);

}  // namespace longbar
