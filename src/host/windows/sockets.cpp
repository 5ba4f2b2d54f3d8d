#include "host/sockets.hpp"

#include <winsock2.h>

namespace longbar {

// Windows allows it unasked. Its SO_REUSEADDR would let two programs share the port.
void allow_quick_restart(std::intptr_t /*socket*/) {}

void keep_from_children(std::intptr_t socket) {
    SetHandleInformation(reinterpret_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);  // NOLINT(*-no-int-to-ptr)
}

}  // namespace longbar
