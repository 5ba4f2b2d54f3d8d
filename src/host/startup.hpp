#pragma once

// How a program starts and ends.
namespace longbar {

// From here on, a closed standard stream and a limit on the size of files give errors like any other, and the
// standard streams carry bytes unchanged, which a terminal shows as UTF-8.
void guard_files();

// Call it when a write to standard output has just failed. If the reader of its pipe has left, as `head` does, the
// program ends quietly, with the status that a shell gives for SIGPIPE.
void end_if_reader_left();

// OpenMP's threads spin for milliseconds while they wait, which on a busy machine makes training a hundred times
// slower. It reads its settings as it is loaded, so this starts the program again, unless the user has chosen a
// setting.
void restart_with_short_spins(char** argv);

}  // namespace longbar
