#include "host/desktop.hpp"

namespace longbar {

bool has_own_console() { return false; }

Status show_on_desktop(const std::string& name, const std::function<Status(const std::string&)>& /*write*/) {
    return fail("only on Windows can the program open {} itself", name);
}

}  // namespace longbar
