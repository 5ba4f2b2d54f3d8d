#include "api/flags.hpp"

#include <cerrno>
#include <charconv>
#include <cstdlib>

#include "core/text.hpp"

namespace longbar::api {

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

template <class Number>
std::from_chars_result read_number(const std::string& text, Number& number) {
    if constexpr (std::is_floating_point_v<Number>) {  // WebAssembly's library has no from_chars for these
        char* stop = nullptr;
        errno = 0;
        number = std::strtod(text.c_str(), &stop);
        return {stop, text.empty() ? std::errc::invalid_argument : static_cast<std::errc>(errno)};
    } else {
        return std::from_chars(text.data(), text.data() + text.size(), number);
    }
}

template <class Number>
Result<Number> parse_number(std::string_view name, const std::string& text) {
    Number number{};
    const auto [stop, error] = read_number(text, number);
    if (error == std::errc{} && stop == text.data() + text.size()) return number;
    const char* expected = error == std::errc::result_out_of_range ? "a number with fewer digits"
                           : std::is_floating_point_v<Number>      ? "a number such as 0.5"
                           : std::is_signed_v<Number>              ? "a whole number"
                                                                   : "a whole number from 0";
    return fail("{} is {}; expected {}", name, in_quotes(text), expected);
}

template <class Variable>
Status set(Variable& variable, std::string_view name, std::string_view text) {
    if constexpr (std::is_same_v<Variable, bool>) {
        if (text != "true" && text != "false") return fail("{} is {}; expected true or false", name, in_quotes(text));
        variable = text == "true";
    } else if constexpr (std::is_arithmetic_v<Variable>) {
        LONGBAR_TRY(number, parse_number<Variable>(name, std::string(text)));
        variable = number;
    } else if constexpr (std::is_same_v<Variable, std::string>) {
        variable = text;
    } else if constexpr (std::is_same_v<Variable, std::vector<std::string>>) {
        variable.emplace_back(text);
    } else {
        return set(variable.emplace(), name, text);
    }
    return {};
}

Status check_value(const Flag& flag, std::string_view name) {
    const auto* const* text = std::get_if<std::string*>(&flag.variable);
    if (flag.required && text != nullptr && (*text)->empty()) return fail("{} is empty; expected a file's name", name);
    const auto value = std::visit([](const auto* variable) { return number_in(*variable); }, flag.variable);
    return value && flag.range ? check_range(name, *value, *flag.range) : Status();
}

}  // namespace

Flag required(Flag flag) {
    flag.required = true;
    return flag;
}

Flag names_input(Flag flag) {
    flag.file = FileRole::Input;
    return flag;
}

Flag names_player(Flag flag) {
    flag.file = FileRole::Player;
    return flag;
}

Flag names_output(Flag flag) {
    flag.file = FileRole::Output;
    return flag;
}

Flags operator+(Flags left, const Flags& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

Status set_flag(const Flag& flag, std::string_view name, std::string_view text) {
    if (flag.alone == nullptr || !text.empty()) {
        return std::visit([&](auto* variable) { return set(*variable, name, text); }, flag.variable);
    }
    *flag.alone = true;
    return {};
}

bool differs(const Flag& flag, const Flag& untouched) {
    const auto has_changed = [&]<class T>(T* value) { return *value != *std::get<T*>(untouched.variable); };
    return std::visit(has_changed, flag.variable) || (flag.alone != nullptr && *flag.alone);
}

Status check_values(const Flags& flags) {
    for (const Flag& flag : flags) LONGBAR_CHECK(check_value(flag, flag.name));
    return {};
}

Status fill(const Flags& flags, const Fields& fields) {
    for (const Flag& flag : flags) {
        const std::string_view name = std::string_view(flag.name).substr(flag.name.find_first_not_of('-'));
        const auto field = fields.find(name);
        if (field == fields.end() || trimmed(field->second).empty()) continue;
        LONGBAR_CHECK(set_flag(flag, name, trimmed(field->second)));
        LONGBAR_CHECK(check_value(flag, name));
    }
    return {};
}

Flag seed_flag(std::uint64_t& seed) { return {"--seed", &seed, "One seed gives one result"}; }

Flag record_flag(std::string& path) {
    return names_output({"--record", &path, "Write the placements to a .games or .csv file"});
}

Flag trace_flag(std::string& path) { return names_output({"--trace", &path, "Write every frame to this file"}); }

Flags checkpoint_flags(Checkpointing& checkpointing) {
    return {names_output({"--checkpoint", &checkpointing.path, "Keep the state of the run in this file"}),
            {"--resume", &checkpointing.resume, "Go on from the checkpoint of the same command"},
            {"--restart", &checkpointing.restart, "Start anew, although the checkpoint holds an unfinished run"}};
}

}  // namespace longbar::api
