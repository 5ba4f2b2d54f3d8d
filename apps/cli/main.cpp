#include <CLI/CLI.hpp>
#include <map>
#include <sstream>

#include "cli/command.hpp"
#include "cli/process.hpp"
#include "core/text.hpp"
#include "host/desktop.hpp"
#include "host/startup.hpp"
#include "server/serve.hpp"

namespace longbar::cli {

namespace {

// CLI11 reads a leading zero as octal, lets a negative number wrap and takes nothing for 0, so it is given no numbers.
CLI::Option* add_number(CLI::App& app, const Flag& flag) {
    const auto store = [flag](const std::string& text) {
        if (const Status set = set_flag(flag, flag.name, text); !set) throw CLI::ConversionError(set.error().message);
    };
    CLI::Option* option = app.add_option_function<std::string>(flag.name, store, flag.help);
    return flag.alone != nullptr ? option->expected(0, 1) : option;
}

template <class Variable>
CLI::Option* add_flag(CLI::App& app, const Flag& flag, Variable& variable) {
    if constexpr (std::is_same_v<Variable, bool>) {
        return app.add_flag(flag.name, variable, flag.help);
    } else if constexpr (std::is_arithmetic_v<Variable>) {
        return add_number(app, flag)->default_str(fmt::format("{}", variable));
    } else if constexpr (std::is_same_v<Variable, std::string>) {
        return app.add_option(flag.name, variable, flag.help)->capture_default_str();
    } else if constexpr (std::is_same_v<Variable, std::vector<std::string>>) {
        return app.add_option(flag.name, variable, help_of(flag))->allow_extra_args(!flag.name.starts_with('-'));
    } else {
        return add_number(app, flag);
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

int exit_status(const Status& status) {
    const Status whole = status ? check_printed() : status;
    if (!whole) print_error(whole.error().message);
    return whole ? 0 : kFailed;
}

// CLI11 also ends --help and --version by an exception.
int end_unparsed(const CLI::App& app, const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) {
        print_error(usage_error(app, error));
        return kBadUsage;
    }
    std::ostringstream text;
    app.exit(error, text);
    print(text.str());
    return exit_status({});
}

// What a double click on the program does.
int open_page() {
    const int status = exit_status(show_on_desktop("longbar.html", server::write_single_file));
    if (status != 0) {
        print("Press Enter to close this window.\n");
        std::ignore = std::getchar();
    }
    return status;
}

int run(int argc, char** argv) {
    if (argc == 1 && has_own_console()) return open_page();
    CLI::App app("Longbar: a Tetris AI for the NES game and the research benchmark", "longbar");
    app.set_version_flag("--version", "longbar " LONGBAR_VERSION);
    app.require_subcommand(1);
    app.allow_windows_style_options(false);  // or /games/a.csv would be a flag there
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
            const auto add = [&](auto* variable) { return add_flag(*parser, flag, *variable); };
            std::visit(add, flag.variable)->type_name(value_name(flag))->required(flag.required);
        }
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return end_unparsed(app, error);
    }
    Command& command = *std::ranges::find_if(commands, [](const auto& each) { return each.first->parsed(); })->second;
    if (const Status usage = command.check_usage(); !usage) {
        print_error(usage.error().message);
        return kBadUsage;
    }
    if (command.trains_cnn()) restart_with_short_spins(argv);
    return exit_status(check_values(command.flags()).and_then([&] { return command.run(); }));
}

}  // namespace

}  // namespace longbar::cli

int main(int argc, char** argv) {
    longbar::cli::guard_process();
    try {
        return longbar::cli::run(argc, argv);
    } catch (const std::exception&) {
        longbar::cli::print_exception();
        return longbar::cli::kFailed;
    }
}
