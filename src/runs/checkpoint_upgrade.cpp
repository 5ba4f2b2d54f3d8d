#include "runs/checkpoint_upgrade.hpp"

#include "core/rule_settings.hpp"
#include "core/text.hpp"
#include "runs/checkpoint.hpp"

namespace longbar {

namespace {

// Takes in "nes rules, level 18, DAS with quick taps, reaction 0, up to 1,490 lines, first piece T".
Status add_described(RunIdentity& identity, std::string_view sentence) {
    std::string rules = fmt::format("{} max-lines=0", sentence.substr(0, sentence.find(' ')));
    for (std::size_t comma = 0; (comma = sentence.find(", ")) != std::string_view::npos;) {
        sentence.remove_prefix(comma + 2);
        std::string phrase(sentence.substr(0, sentence.find(", ")));
        std::erase(phrase, ',');
        const std::vector<std::string_view> words = split_words(phrase);
        if (words.empty()) return fail("the checkpoint is damaged: its rules cannot be read");
        const std::string_view last_number = words[words.size() > 1 ? words.size() - 2 : 0];
        if (phrase.starts_with("10x")) rules += " height=" + phrase.substr(3);
        if (words[0] == "level" || words[0] == "reaction" || words[0] == "killscreen") {
            rules += fmt::format(" {}={}", words[0], words.back());
        }
        if (words[0] == "DAS" || phrase.ends_with(" Hz")) rules += fmt::format(" taps={}", words[0]);
        if (phrase.ends_with("quick taps")) rules += " quick-tap=true";
        if (phrase == "plain moves") rules += " plain-moves=true";
        if (phrase == "no preview") rules += " no-preview=true";
        if (phrase.starts_with("up to")) rules += fmt::format(" max-lines={}", last_number);
        if (phrase.starts_with("from a board")) identity.settings["--lines"] = last_number;
        if (phrase.starts_with("first piece")) identity.settings["--piece"] = words.back();
        if (phrase.starts_with("second piece")) identity.settings["--next"] = words.back();
        if (phrase.starts_with("TetrisGYM seed")) identity.settings["--gym-seed"] = words.back();
        identity.add_switch("--gym-seeds", phrase == "TetrisGYM's pieces");
    }
    return parse_rules(rules).map([&](const Rules& parsed) { identity.add_rules(parsed); });
}

}  // namespace

Status upgrade_from_version_1(TensorFile& checkpoint) {
    RunIdentity upgraded;
    for (const auto& [name, value] : checkpoint.metadata) {
        if (value == "not given" || value == "none") continue;
        upgraded.add_switch("--real-games", name == "real games");
        if (name == "--rules" || name == "real games") {
            LONGBAR_CHECK(add_described(upgraded, value));
        } else {
            upgraded.settings[name == "starting weights" ? "--player" : name] = value;
        }
    }
    checkpoint.metadata = std::move(upgraded.settings);
    return {};
}

}  // namespace longbar
