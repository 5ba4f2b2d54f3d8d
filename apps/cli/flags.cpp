#include "flags.hpp"

namespace longbar::cli {

namespace {

template <class T>
std::optional<double> number_in(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<double>(value);
    } else if constexpr (requires { value.has_value(); }) {
        return value ? number_in(*value) : std::nullopt;
    } else {
        return std::nullopt;
    }
}

template <class... Types>
bool fills(const Flag& flag) {
    return (std::holds_alternative<Types*>(flag.variable) || ...);
}

}  // namespace

Flag required(Flag flag) {
    flag.required = true;
    return flag;
}

Flags operator+(Flags left, const Flags& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

std::string value_name(const Flag& flag) {
    if (fills<bool>(flag) || !flag.name.starts_with('-')) return "";
    if (fills<std::string, std::vector<std::string>>(flag)) return "TEXT";
    return fills<double, std::optional<double>>(flag) ? "X" : "N";
}

Status check_values(const Flags& flags) {
    for (const Flag& flag : flags) {
        const auto* const* text = std::get_if<std::string*>(&flag.variable);
        if (flag.required && text != nullptr && (*text)->empty())
            return fail("{} is empty; expected a file's name", flag.name);
        const auto value = std::visit([](const auto* variable) { return number_in(*variable); }, flag.variable);
        if (value && flag.range) LONGBAR_CHECK(check_range(flag.name, *value, *flag.range));
    }
    return {};
}

Flag json_flag(bool& json) { return {"--json", &json, "Print one JSON object"}; }

Flag threads_flag(int& threads) { return {"--threads", &threads, "Threads to use; 0 is all cores", Range{0, 1024}}; }

Flag seed_flag(std::uint64_t& seed) { return {"--seed", &seed, "One seed gives one result"}; }

Flag resume_flag(bool& resume) { return {"--resume", &resume, "Go on from the checkpoint of the same command"}; }

Flag speed_flag(double& speed) {
    return {"--speed", &speed, "On a terminal or in a window, times real time; 0 is flat out", Range{0, 1e6}};
}

Flag record_flag(std::string& path) { return {"--record", &path, "Write the placements to a .games or .csv file"}; }

Flag trace_flag(std::string& path) { return {"--trace", &path, "Write every frame to this file"}; }

}  // namespace longbar::cli
