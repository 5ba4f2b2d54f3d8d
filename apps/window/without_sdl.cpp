// Stands in for sdl_window.cpp when LONGBAR_WINDOW is off.

#include "window/window.hpp"

namespace longbar {

Result<std::unique_ptr<DesktopWindow>> DesktopWindow::open(const std::string& /*title*/, int /*scale*/) {
    return fail("this build has no window; install libsdl2-dev and configure with -DLONGBAR_WINDOW=ON");
}

}  // namespace longbar
