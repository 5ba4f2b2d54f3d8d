#include "cli/command.hpp"

#include <fmt/ranges.h>

#include "host/shipped_players.hpp"

namespace longbar::cli {

namespace {

template <class... Types>
bool fills(const Flag& flag) {
    return (std::holds_alternative<Types*>(flag.variable) || ...);
}

}  // namespace

Flag json_flag(bool& json) { return {"--json", &json, "Print one JSON object"}; }

Flag threads_flag(int& threads) { return {"--threads", &threads, "Threads to use; 0 is all cores", Range{0, 1024}}; }

Flag speed_flag(double& speed) {
    return {"--speed", &speed, "On a terminal or in a window, times real time; 0 is flat out", Range{0, 1e6}};
}

std::string value_name(const Flag& flag) {
    if (fills<bool>(flag) || !flag.name.starts_with('-')) return "";
    if (flag.file != api::FileRole::None) return flag.file == api::FileRole::Player ? "PLAYER" : "FILE";
    if (fills<std::string, std::vector<std::string>>(flag)) return "TEXT";
    return fills<double, std::optional<double>>(flag) ? "X" : "N";
}

std::string help_of(const Flag& flag) {
    if (flag.name != "--player") return flag.help;
    return fmt::format("{}. Shipped: {}", flag.help, fmt::join(shipped_player_names(), " "));
}

}  // namespace longbar::cli
