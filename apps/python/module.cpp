#include <algorithm>

#include "binding.hpp"
#include "core/text.hpp"

namespace longbar::python {

namespace {

bool is_part_of_flag(char letter) { return letter == '-' || (letter >= 'a' && letter <= 'z'); }

std::string with_keywords(std::string text) {
    for (std::size_t flag = 0; (flag = text.find("--", flag)) != std::string::npos;) {
        if (flag > 0 && text[flag - 1] != ' ') {
            flag += 2;
            continue;
        }
        text.erase(flag, 2);
        for (; flag < text.size() && is_part_of_flag(text[flag]); ++flag) {
            if (text[flag] == '-') text[flag] = '_';
        }
    }
    return text;
}

std::string in_python_words(const Error& error) {
    if (error.code != ErrorCode::UnfinishedRun) return with_keywords(error.message);
    return fmt::format("{}: its run may not be finished; resume=True goes on from it, and restart=True starts anew",
                       error.value("checkpoint"));
}

}  // namespace

void raise(const Error& error, PyObject* kind) {
    const std::string message = in_python_words(error);  // a file's name in it need not be UTF-8
    PyErr_SetObject(kind, nb::steal(PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "replace")).ptr());
    throw nb::python_error();
}

void fill(const api::Flags& flags, const Settings& settings) {
    const auto keyword_of = [](const api::Flag& flag) { return with_keywords(flag.name); };
    for (const auto& [keyword, value] : settings) {
        std::string name = "--" + keyword;
        std::ranges::replace(name, '_', '-');
        const auto flag = std::ranges::find(flags, name, &api::Flag::name);
        if (flag == flags.end()) {
            std::string known;
            for (const api::Flag& each : flags) known += (known.empty() ? "" : ", ") + keyword_of(each);
            throw nb::type_error(
                fmt::format("unknown setting {}; expected one of {}", in_quotes(keyword), known).c_str());
        }
        if (flag->alone != nullptr && (value == "true" || value == "false")) {
            *flag->alone = value == "true";
        } else {
            value_of(set_flag(*flag, keyword, value));
        }
    }
    value_of(check_values(flags));
}

}  // namespace longbar::python

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param): the macro's
    using namespace longbar::python;
    nb::set_leak_warnings(false);  // an object that a user's traceback keeps until the end is no leak
    import_numpy();
    bind_players(module);
    bind_games(module);
    bind_observations(module);
    bind_environments(module);
    bind_measures(module);
    bind_evolution(module);
    bind_data(module);
}
