#include <fmt/format.h>

#include "cli/command.hpp"
#include "core/text.hpp"
#include "host/files.hpp"

namespace longbar::cli {

namespace {

std::string in_roff(std::string_view text) {
    std::string escaped = "\\&";  // so that a leading dot is no request
    for (const char letter : text) escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
    return escaped;
}

std::string man_page() {
    std::string page =
        ".TH LONGBAR 1\n.SH NAME\nlongbar \\- a Tetris AI for the NES game and the research benchmark\n"
        ".SH SYNOPSIS\n.B longbar\n.I command\n.RI [ flags ]\n.SH COMMANDS\n";
    for (const CommandEntry& entry : all_commands()) {
        if (!entry.command) continue;
        page += fmt::format(".SS {}\n{}.\n", entry.name, in_roff(entry.summary));
        for (const Flag& flag : entry.command->flags()) {
            const std::string value = value_name(flag);
            page += fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", in_roff(flag.name),
                                value.empty() ? "" : " \\fI" + value + "\\fR", in_roff(help_of(flag)));
        }
    }
    return page + ".SH EXIT STATUS\n0 for success, 1 for bad input or a failed run, 2 for bad usage.\n";
}

std::string bash_completion() {
    std::string cases;
    std::string commands;
    const auto entries = all_commands();
    for (const CommandEntry& entry : entries) {
        const auto words = split_words(entry.name);
        if (words.size() == 1) commands += entry.name + " ";
        std::string choices;
        for (const Flag& flag : entry.command ? entry.command->flags() : Flags{}) {
            if (flag.name.starts_with('-')) choices += flag.name + " ";
        }
        for (const CommandEntry& inner : entries) {
            if (inner.name.starts_with(entry.name + " ")) choices += inner.name.substr(entry.name.size() + 1) + " ";
        }
        cases += entry.command ? fmt::format("    '{} '*) [[ $2 == -* ]] && words='{}--help' ;;\n", entry.name, choices)
                               : fmt::format("    '{} ') words='{}' ;;\n", entry.name, choices);
    }
    return fmt::format(
        "_longbar() {{\n  local words=''\n  case \"${{COMP_WORDS[*]:1:COMP_CWORD-1}} \" in\n"
        "    ' ') words='{}--help --version' ;;\n{}  esac\n"
        "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}}\ncomplete -o default -F _longbar longbar\n",
        commands, cases);
}

class ManualCommand : public Command {
public:
    Flags flags() override {
        return {{"--bash", &bash_, "Write the completion script for bash instead"},
                api::names_output({"--out", &out_, "The file to write; standard output by default"})};
    }

    Status run() override {
        LONGBAR_CHECK(check_output_of_kind(out_, bash_ ? ".bash" : ".1"));
        const std::string text = bash_ ? bash_completion() : man_page();
        if (!out_.empty()) return write_file(out_, text);
        print(text);
        return {};
    }

private:
    bool bash_ = false;
    std::string out_;
};

}  // namespace

std::unique_ptr<Command> manual_command() { return std::make_unique<ManualCommand>(); }

}  // namespace longbar::cli
