#pragma once

namespace longbar {

// From now on Ctrl-C, a hang-up or SIGTERM only asks the program to stop, so that it can save its work and restore
// the terminal. A second Ctrl-C, two seconds later, ends it at once.
void catch_interrupts();

bool interrupted();

}  // namespace longbar
