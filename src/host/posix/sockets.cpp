#include "host/sockets.hpp"

#include <fcntl.h>
#include <sys/socket.h>

namespace longbar {

void allow_quick_restart(std::intptr_t socket) {
    const int yes = 1;
    setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

void keep_from_children(std::intptr_t socket) { fcntl(static_cast<int>(socket), F_SETFD, FD_CLOEXEC); }

}  // namespace longbar
