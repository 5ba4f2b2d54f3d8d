#include "command.hpp"

#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace longbar::cli {

Flags operator+(Flags left, const Flags& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

Flag json_flag(bool& json) { return {"--json", &json, "Print one JSON object"}; }

Flag threads_flag(int& threads) { return {"--threads", &threads, "Threads to use; 0 is all cores"}; }

Status check_flag(std::string_view name, double value, double low, double high) {
    if (value >= low && value <= high) return {};
    const auto shown = [](double number) {
        const bool whole = std::abs(number) < 1e18 && number == std::round(number);
        return whole ? with_commas(static_cast<std::int64_t>(number)) : fmt::format("{}", number);
    };
    return fail("{} is {}; expected {} to {}", name, shown(value), shown(low), shown(high));
}

Status check_threads(int threads) { return check_flag("--threads", threads, 0, 1024); }

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void print_json(const Json& object) { print(object.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"); }

}  // namespace longbar::cli
