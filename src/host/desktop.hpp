#pragma once

#include <functional>
#include <string>

#include "core/result.hpp"

namespace longbar {

// Whether Windows made a console for this program alone, as it does for a double click. It closes when the program
// ends. Never true on another system.
bool has_own_console();

// Has `write` make a file of this name in the user's own folder, and opens it in the program for its kind.
Status show_on_desktop(const std::string& name, const std::function<Status(const std::string& path)>& write);

}  // namespace longbar
