#pragma once

namespace longbar::cli {

inline constexpr int kFailed = 1;
inline constexpr int kBadUsage = 2;

// Call first. From then on, what would end the program without a word gives a message and kFailed.
void guard_process();

// OpenMP's threads spin for milliseconds while they wait, which on a busy machine makes training a hundred times
// slower. It reads its settings as it is loaded, so this starts the program again, unless the user has chosen a
// setting.
void restart_with_short_spins(char** argv);

// Prints the cause of the exception that is being handled.
void print_exception();

}  // namespace longbar::cli
