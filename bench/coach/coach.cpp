// Measures the coach on simulated people, and fits its constants; docs/figures.md says what the figures mean.
//   coach reading PEOPLE [SEED]   their hands, misdrops and causes, read back from uneven pictures
//   coach strength PEOPLE [SEED]  strength from one such game, against the mean of 200
//   coach matches COUNT [SEED]    the chance to win
//   coach accuracy GAMES [SEED]   the accuracy of bots, beside their scores
//   coach flags FILE              the flags in a file's games that ten times the search clears
//   coach people COUNT [SEED] | coach fit     the constants in people/strength.cpp
//   coach habits PEOPLE [SEED]    the table in review/report/usual_habits.cpp

#include <map>

#include "core/text.hpp"
#include "measures.hpp"

namespace longbar {
namespace {

constexpr std::uint64_t kSeed = 2027;

Status run(std::span<const std::string> words) {
    const std::map<std::string, void (*)(Trials)> measures{
        {"reading", measure_reading},   {"strength", measure_strength}, {"matches", measure_matches},
        {"accuracy", measure_accuracy}, {"people", print_people},       {"habits", print_usual_habits}};
    if (words.size() == 1 && words[0] == "fit") return fit_strength();
    if (words.size() == 2 && words[0] == "flags") return measure_flags(words[1]);
    const auto count = words.size() > 1 ? parse_integer(words[1]) : std::nullopt;
    const auto seed = words.size() > 2 ? parse_integer(words[2]) : kSeed;
    if (count < 2 || count > 10'000 || !seed || !measures.contains(words[0])) {
        return fail(
            "usage: coach reading|strength|matches|accuracy|people|habits COUNT [SEED], coach flags FILE, or coach "
            "fit");
    }
    measures.at(words[0])({static_cast<int>(*count), static_cast<std::uint64_t>(*seed)});
    return {};
}

}  // namespace
}  // namespace longbar

int main(int argc, char** argv) {
    const longbar::Status status = longbar::run(std::vector<std::string>(argv + 1, argv + argc));
    if (!status) fmt::print(stderr, "{}\n", status.error().message);
    return status ? 0 : 2;
}
