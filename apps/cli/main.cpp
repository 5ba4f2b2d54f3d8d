#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <map>

#include "command.hpp"
#include "core/text.hpp"

namespace longbar::cli {

namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

int report(std::string message, int status) {
    std::ranges::replace_if(message, [](unsigned char letter) { return letter < ' '; }, ' ');
    std::fflush(stdout);
    std::fputs(fmt::format("longbar: {}\n", message).c_str(), stderr);
    return status;
}

// CLI11 reads a leading zero as octal and lets a negative number wrap, so whole numbers are parsed here.
template <class Number, class Variable>
CLI::Option* add_whole_number(CLI::App& app, const Flag& flag, Variable& variable) {
    const auto store = [name = flag.name, &variable](const std::string& text) {
        Number number{};
        const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc{} || stop != text.data() + text.size()) {
            throw CLI::ConversionError(fmt::format("{} is {}; expected a whole number{}", name, in_quotes(text),
                                                   std::is_signed_v<Number> ? "" : " from 0"));
        }
        variable = number;
    };
    CLI::Option* option = app.add_option_function<std::string>(flag.name, store, flag.help)->type_name("N");
    return flag.alone.empty() ? option : option->expected(0, 1)->default_str(flag.alone);
}

template <class Variable>
CLI::Option* add_flag(CLI::App& app, const Flag& flag, Variable& variable) {
    if constexpr (std::is_same_v<Variable, bool>) {
        return app.add_flag(flag.name, variable, flag.help);
    } else if constexpr (std::is_integral_v<Variable>) {
        return add_whole_number<Variable>(app, flag, variable)->default_str(std::to_string(variable));
    } else if constexpr (std::is_same_v<Variable, std::optional<int>> ||
                         std::is_same_v<Variable, std::optional<std::int64_t>>) {
        return add_whole_number<typename Variable::value_type>(app, flag, variable);
    } else if constexpr (std::is_same_v<Variable, std::vector<std::string>>) {
        return app.add_option(flag.name, variable, flag.help)->allow_extra_args(!flag.name.starts_with('-'));
    } else {
        return app.add_option(flag.name, variable, flag.help)->capture_default_str();
    }
}

std::string usage_error(const CLI::App& app, const CLI::ParseError& error) {
    std::string path = "longbar";
    for (const CLI::App* inner = &app; !inner->get_subcommands().empty();) {
        inner = inner->get_subcommands().front();
        path += " " + inner->get_name();
    }
    const bool unknown_command = app.get_subcommands().empty() && !app.remaining().empty();
    return fmt::format("{} (see {} --help)",
                       unknown_command ? "unknown command " + in_quotes(app.remaining().front()) : error.what(), path);
}

int run(int argc, char** argv) {
    CLI::App app("Longbar: a Tetris AI for the NES game and the research benchmark", "longbar");
    app.set_version_flag("--version", "longbar " LONGBAR_VERSION);
    app.require_subcommand(1);
    const auto entries = all_commands();
    std::map<const CLI::App*, Command*> commands;
    for (const CommandEntry& entry : entries) {
        const auto words = split_words(entry.name);
        CLI::App* parent = words.size() > 1 ? app.get_subcommand(std::string(words.front())) : &app;
        CLI::App* parser = parent->add_subcommand(std::string(words.back()), entry.summary);
        parser->require_subcommand(entry.command ? 0 : 1);
        if (!entry.command) continue;
        commands[parser] = entry.command.get();
        for (const Flag& flag : entry.command->flags()) {
            std::visit([&](auto* variable) { add_flag(*parser, flag, *variable)->required(flag.required); },
                       flag.variable);
        }
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return error.get_exit_code() == 0 ? app.exit(error) : report(usage_error(app, error), kBadUsage);
    }
    for (const auto& [parser, command] : commands) {
        if (!parser->parsed()) continue;
        if (const Status status = command->run(); !status) return report(status.error().message, kFailed);
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        return report(fmt::format("cannot write the output: {}", std::strerror(errno)), kFailed);
    }
    return 0;
}

}  // namespace

}  // namespace longbar::cli

int main(int argc, char** argv) {
    try {
        return longbar::cli::run(argc, argv);
    } catch (const std::bad_alloc&) {
        return longbar::cli::report("out of memory", longbar::cli::kFailed);
    } catch (const std::exception& error) {
        return longbar::cli::report(error.what(), longbar::cli::kFailed);
    }
}
