#include "host/libretro_cores.hpp"

namespace longbar {

const char* const kNowhere = "NUL";

std::vector<std::string> usual_core_files(const std::string& name) {
    return {R"(C:\RetroArch-Win64\cores\)" + name + "_libretro.dll"};
}

}  // namespace longbar
