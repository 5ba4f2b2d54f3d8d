#include "review/report/usual_habits.hpp"

namespace longbar {

double usual_share(Habit /*habit*/, double /*strength*/) { return 0; }

}  // namespace longbar
