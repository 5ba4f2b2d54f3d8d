#pragma once

#include <string>
#include <vector>

namespace longbar {

// The files that the libretro core of this name, such as "nestopia", would be if a package or RetroArch installed it.
std::vector<std::string> usual_core_files(const std::string& name);

// A path at which nothing can be found or made.
extern const char* const kNowhere;

}  // namespace longbar
