#include "host/libretro_cores.hpp"

#include <cstdlib>

namespace longbar {

const char* const kNowhere = "/dev/null";

std::vector<std::string> usual_core_files(const std::string& name) {
    const char* home = std::getenv("HOME");
    std::vector<std::string> files{std::string("/usr/lib/") + LONGBAR_MULTIARCH + "/libretro", "/usr/lib64/libretro",
                                   "/usr/lib/libretro", "/usr/local/lib/libretro"};
    if (home != nullptr) files.push_back(std::string(home) + "/.config/retroarch/cores");
    for (std::string& file : files) file.append("/").append(name).append("_libretro.so");
    return files;
}

}  // namespace longbar
