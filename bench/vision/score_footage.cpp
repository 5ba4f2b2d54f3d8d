// Draws videos of one family, reads them, and marks what was read against the truth.
#include "core/text.hpp"
#include "footage/marks.hpp"
#include "host/shipped_players.hpp"

namespace longbar {
namespace {

Status score(const std::vector<std::string>& words) {
    const auto number = [&](std::size_t at) { return at < words.size() ? parse_integer(words[at]) : std::nullopt; };
    if (!number(1) || !number(2) || words.size() > 4 || (words.size() == 4 && number(3).value_or(0) < 1))
        return fail("usage: score_footage FAMILY FIRST_SEED COUNT [PIECES]");
    LONGBAR_TRY(player, load_player("dt10"));
    Marks all;
    for (std::int64_t seed = *number(1); seed < *number(1) + *number(2); ++seed) {
        LONGBAR_TRY(script, script_of_family(words[0], seed));
        script.pieces = static_cast<int>(number(3).value_or(script.pieces));
        Footage footage(script, *player);
        const GamesRead read = read_footage(footage);
        Marks marks;
        marks.add(footage, read.records);
        all.add(footage, read.records);
        fmt::print("seed {}: {}\n", seed, describe(marks));
    }
    fmt::print("{}: {}\n", words[0], describe(all));
    return {};
}

}  // namespace
}  // namespace longbar

int main(int count, char** words) {
    const longbar::Status status = longbar::score({words + 1, words + count});
    if (!status) fmt::print(stderr, "{}\n", status.error().message);
    return status ? 0 : 1;
}
