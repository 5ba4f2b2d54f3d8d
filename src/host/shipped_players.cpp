#include "host/shipped_players.hpp"

#include <fmt/ranges.h>

#include "core/text.hpp"
#include "host/embedded.hpp"
#include "host/files.hpp"

namespace longbar {

namespace {

constexpr std::size_t kMaxPlayerBytes = 64 * kMegabyte;  // the largest CNN fits

std::string_view player_name(const EmbeddedFile& file) { return file.name.substr(0, file.name.rfind('.')); }

}  // namespace

std::vector<std::string_view> shipped_player_names() {
    std::vector<std::string_view> names;
    for (const EmbeddedFile& file : shipped_models()) names.push_back(player_name(file));
    return names;
}

Result<std::string> read_player_file(const std::string& name_or_path) {
    for (const EmbeddedFile& file : shipped_models()) {
        if (player_name(file) == lower_case(name_or_path)) return std::string(file.bytes);
    }
    if (name_or_path.find_first_of("./\\") == std::string::npos && !file_exists(name_or_path)) {
        return fail("unknown player {}; expected a weights or model file, or one of {}", in_quotes(name_or_path),
                    fmt::join(shipped_player_names(), ", "));
    }
    return read_file(name_or_path, kMaxPlayerBytes);
}

Result<std::unique_ptr<Player>> load_player(const std::string& name_or_path, const PlayerOptions& options) {
    LONGBAR_TRY(bytes, read_player_file(name_or_path));
    return at(name_or_path, make_player(bytes, options));
}

}  // namespace longbar
