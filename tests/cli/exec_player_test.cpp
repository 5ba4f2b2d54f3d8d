#include <nlohmann/json.hpp>

#include "api/players.hpp"
#include "host/host_context.hpp"
#include "shell.hpp"

namespace longbar {
namespace {

class ExecPlayer : public Shell {
protected:
    Outcome move_by(const std::string& script) const {
        scratch_.write("player", script);
        return run("longbar move --board $(printf %0200d 0) --piece O --next I --json --player 'exec:sh player'");
    }
};

TEST_F(ExecPlayer, IsAskedInJsonAndAnswersWithARatingForEachMove) {
    // A move is rated by the column of its first cell.
    const Outcome outcome = move_by(R"(ratings="0 1 2 8.5 -inf 5 6 7 1e-3"
while read -r line; do
  [ -f question ] || echo "$line" >question
  for column in $(echo "$line" | grep -o 'cells":"[0-9]*:.' | cut -d: -f3); do
    echo $ratings | cut -d' ' -f$((column + 1))
  done | paste -sd, | sed 's/.*/[&]/'
done)");
    const auto question = nlohmann::json::parse(contents("question"));
    const auto rated = nlohmann::json::parse(outcome.out)["moves"];
    EXPECT_EQ(question["next"], "I");
    EXPECT_EQ(question["moves"][3]["after"], std::string(183, '0') + "11" + std::string(8, '0') + "1100000");
    EXPECT_EQ(rated.front()["cells"], question["moves"][3]["cells"]);
    EXPECT_EQ(rated.front()["rating"], 8.5);
    EXPECT_EQ(rated.back()["cells"], question["moves"][4]["cells"]);
}

TEST_F(ExecPlayer, OneThatFailsIsNamed) {
    EXPECT_TRUE(refused(move_by("exit 3"), "the player 'exec:sh player': it ended with status 3 before it answered"));
    EXPECT_TRUE(refused(move_by("read -r line; echo hello"), "it answered 'hello'; expected 9 numbers"));
    EXPECT_TRUE(refused(move_by("read -r line; echo 1 2 3 4 5 6 7 8 nan"), "it rated a move 'nan'"));
    EXPECT_TRUE(refused(move_by("read -r line; printf %070000d 0; cat 2>&-"), "longer than 64 KB"));
    EXPECT_TRUE(refused(run("LONGBAR_EXEC_SECONDS=0.1 longbar arena --player 'exec:sleep 100'"), "no answer in 0.1 s"));
}

TEST_F(ExecPlayer, ResumesOnlyIfItRatesAsItDid) {
    // It rates a move by the row of its first cell, with a sign from another file once 100 lines are cleared.
    scratch_.write("player.py", R"(import json, sys
sign = int(open("sign").read())
for question in map(json.loads, sys.stdin):
    late = sign if question["lines"] > 100 else 1
    print(*(late * int(move["cells"].split(":")[0]) for move in question["moves"]), flush=True)
)");
    const std::string arena =
        "longbar arena --player 'exec:python3 player.py' --rules research --height 6 --games 2 --checkpoint kept";
    const std::string first = output_of("echo 1 >sign; " + arena);
    EXPECT_EQ(output_of(arena + " --resume"), first);
    EXPECT_TRUE(refused(run("echo -1 >sign; " + arena + " --resume"), "other settings: --player"));
    EXPECT_TRUE(
        refused(run("echo 1 >sign; echo pass >>player.py; " + arena + " --resume"), "other settings: --player"));
}

TEST_F(ExecPlayer, EndsWithAllThatItStarted) {
    EXPECT_TRUE(refused(move_by("sleep 1000 >&- 2>&- & echo $! >id; echo no"), "it answered 'no'"));
    output_of("for try in {1..500}; do grep -qs ') [RS]' /proc/$(cat id)/stat || exit 0; sleep 0.02; done; false");
}

TEST_F(ExecPlayer, IsRefusedWhereNoUserTypedIt) {
    HostContext server(1);
    const auto loaded = api::open_players({.players = {"exec:touch " + scratch_.path("ran")}}, server);
    EXPECT_THAT(loaded.error().message, testing::HasSubstr("for the command line and Python alone"));
    EXPECT_THAT(names(), testing::IsEmpty());
}

}  // namespace
}  // namespace longbar
