#include "api/players.hpp"

#include "core/checksum.hpp"
#include "core/text.hpp"
#include "review/judge/judge.hpp"

namespace longbar::api {

namespace {

constexpr std::string_view kExecPrefix = "exec:";

Result<std::vector<std::string>> player_names(const GameSettings& game) {
    LONGBAR_TRY(by_default, default_player_of(game));
    return game.players.empty() ? std::vector{by_default} : game.players;
}

}  // namespace

Result<NamedPlayer> open_player(const PlayerChoice& choice, Context& context) {
    const std::string& name = choice.name;
    if (!choice.file && name.starts_with(kExecPrefix)) {
        LONGBAR_TRY(player, context.start_player(name.substr(kExecPrefix.size())));
        return NamedPlayer{valid_text(name), std::move(player), checksum(name)};
    }
    LONGBAR_TRY(read, choice.file ? std::string() : context.read_player(name));
    const std::string_view file = choice.file.value_or(read);
    LONGBAR_TRY(player, at(name, make_player(file, choice.options)));
    if (choice.role == Role::Judge) player = as_judge(std::move(player), choice.options.champion_nodes());
    return NamedPlayer{valid_text(name), std::move(player), checksum(file)};
}

Result<std::vector<NamedPlayer>> open_players(const GameSettings& game, Context& context) {
    LONGBAR_TRY(names, player_names(game));
    std::vector<NamedPlayer> opened;
    for (const std::string& name : names) {
        LONGBAR_TRY(named, open_player({name, game.search}, context));
        opened.push_back(std::move(named));
    }
    return opened;
}

Result<NamedPlayer> open_player(const GameSettings& game, Context& context, Role role) {
    LONGBAR_TRY(names, player_names(game));
    if (names.size() > 1) return fail("--player is given {} times; this command takes one", names.size());
    return open_player({names.front(), game.search, role}, context);
}

Result<std::string> default_player_of(const GameSettings& game) {
    LONGBAR_TRY(rules, game.rules());
    if (!game.default_player.empty()) return game.default_player;
    return rules.set == RuleSet::Research ? "dt20" : "champion";
}

std::vector<std::string> words_of_command(std::string_view name) {
    if (!name.starts_with(kExecPrefix)) return {};
    std::vector<std::string> words(1);
    char quote = 0;
    for (std::size_t index = kExecPrefix.size(); index < name.size(); ++index) {
        const char letter = name[index];
        // Any other backslash is part of a Windows path.
        if (letter == '\\' && quote != '\'' && name.substr(index + 1, 1).find_first_of(" \"'") == 0) {
            words.back() += name[++index];
        } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
            quote = quote == 0 ? letter : '\0';
        } else if (quote == 0 && std::string_view(" \t\n;|&<>()=").find(letter) != std::string_view::npos) {
            words.emplace_back();
        } else {
            words.back() += letter;
        }
    }
    std::erase(words, "");
    return words;
}

}  // namespace longbar::api
