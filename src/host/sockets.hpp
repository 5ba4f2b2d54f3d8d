#pragma once

#include <cstdint>

namespace longbar {

// For a listener, before it is bound: it may take the port of one that has just ended, but never share a port.
void allow_quick_restart(std::intptr_t socket);

// Programs that this one starts will not hold this socket open.
void keep_from_children(std::intptr_t socket);

}  // namespace longbar
