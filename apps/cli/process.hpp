#pragma once

namespace longbar::cli {

inline constexpr int kFailed = 1;
inline constexpr int kBadUsage = 2;

// Call first. From then on, what would end the program without a word gives a message and kFailed.
void guard_process();

// Prints the cause of the exception that is being handled.
void print_exception();

}  // namespace longbar::cli
