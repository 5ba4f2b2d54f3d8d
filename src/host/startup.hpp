#pragma once

// What a program does before its work.
namespace longbar {

// From here on, a closed standard stream and a limit on the size of files give errors like any other, and the
// standard streams carry bytes unchanged, which a terminal shows as UTF-8.
void guard_files();

// OpenMP's threads spin for milliseconds while they wait, which on a busy machine makes training a hundred times
// slower. It reads its settings as it is loaded, so this starts the program again, unless the user has chosen a
// setting.
void restart_with_short_spins(char** argv);

}  // namespace longbar
