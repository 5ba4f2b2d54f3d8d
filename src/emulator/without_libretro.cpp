// Stands in for libretro.cpp when LONGBAR_LIBRETRO is off.

#include "emulator/emulator.hpp"

namespace longbar {

Result<std::string> find_nestopia() {
    return fail("this build hosts no emulator; install retroarch-dev and configure with -DLONGBAR_LIBRETRO=ON");
}

Result<std::unique_ptr<Emulator>> open_libretro(const std::string& /*core_path*/, std::string_view /*image*/) {
    return tl::unexpected(find_nestopia().error());
}

}  // namespace longbar
