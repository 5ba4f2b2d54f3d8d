#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "host/files.hpp"
#include "support/files.hpp"
#include "support/known_signature.hpp"
#include "support/program.hpp"

namespace longbar {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using Words = std::vector<std::string>;

Words operator+(Words left, const Words& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

Words words(std::string_view text) {
    const auto split = split_words(text);
    return {split.begin(), split.end()};
}

// Without the times, which never repeat.
json reported(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    json report = json::parse(outcome.out);
    report.erase("seconds");
    if (report.contains("players")) {
        for (json& player : report["players"]) player.erase("seconds");
    }
    return report;
}

json report_of(const Words& arguments) { return reported(run_longbar(arguments + Words{"--json"})); }

// Starts a command, waits until it has written a file, and runs a line of shell in which $job is the command's id.
Outcome disturbed(const Words& command, const std::string& file, const std::string& line) {
    const std::string script = R"(file=$1; shift; "$@" & job=$!
        while [[ ! -e $file ]] && kill -0 $job; do sleep 0.01; done; )" +
                               line + "; wait $job";
    return run_program(Words{"bash", "-c", script, "bash", file} + command);
}

const Words kSmallEvolution = words("evolve --rules research --height 6 --population 70 --threads 1");

void expect_origin_to_repeat(const Scratch& scratch, const std::string& weights) {
    const std::string origin = json::parse(contents_of(weights))["origin"];
    report_of(words(origin.substr(8, origin.find('(') - 8)) + Words{"--out", scratch.path("b.json")});
    EXPECT_EQ(contents_of(scratch.path("b.json")), contents_of(weights));
}

TEST(Evolve, WritesAPlayerWhoseOriginMakesItAgain) {
    const Scratch scratch;
    const std::string out = scratch.path("a.json");
    const json report = report_of(kSmallEvolution + words("--method cma --generations 4 --out") + Words{out});
    EXPECT_EQ(report["generations"], 4);
    EXPECT_EQ(std::ranges::count(contents_of(scratch.path("a.curve.csv")), '\n'), 5);
    EXPECT_GT(report_of(words("play --rules research --height 10 --player") + Words{out})["pieces"], 20);

    expect_origin_to_repeat(scratch, out);
}

TEST(Evolve, TheOriginOfARunOnRealGamesOrFromAPlayerMakesItAgain) {
    for (const char* flags : {"--real-games --max-lines 20 --level 19 --taps 12 --no-preview", "--player dt10"}) {
        const Scratch scratch;
        report_of(words("evolve --population 8 --generations 2") + words(flags) +
                  Words{"--out", scratch.path("a.json")});
        expect_origin_to_repeat(scratch, scratch.path("a.json"));
    }
}

TEST(Evolve, CtrlCKeepsTheBestPlayerAndResumes) {
    const Scratch scratch;
    const Words command = kSmallEvolution + Words{"--out", scratch.path("a.json")};
    const Outcome stopped =
        disturbed(Words{longbar_program()} + command, scratch.path("a.curve.csv"), "kill -INT $job");
    EXPECT_TRUE(refused(stopped, "holds the best player so far; --resume goes on"));
    const std::string total = std::to_string(std::ranges::count(contents_of(scratch.path("a.curve.csv")), '\n') + 1);
    report_of(command + Words{"--resume", "--generations", total});
    report_of(kSmallEvolution + Words{"--out", scratch.path("b.json"), "--generations", total});
    EXPECT_EQ(contents_of(scratch.path("a.json")), contents_of(scratch.path("b.json")));
    EXPECT_EQ(contents_of(scratch.path("a.curve.csv")), contents_of(scratch.path("b.curve.csv")));
}

TEST(Evolve, RefusesBadInputAndLosesNothing) {
    const Scratch scratch;
    const Words command = words("evolve --generations 1 --out") + Words{scratch.path("a.json")};
    const auto refuses = [&](std::string_view flags, const std::string& cause) {
        return refused(run_longbar(command + words(flags)), cause);
    };
    EXPECT_TRUE(refuses("--resume", "a.json.checkpoint"));
    report_of(command);
    const std::string before = contents_of(scratch.path("a.json"));
    EXPECT_TRUE(refuses("--resume --seed 2", "other settings: --seed was '1' and is now '2'"));
    EXPECT_TRUE(refuses("--resume --features dt", "--features was 'article' and is now 'dt'"));
    EXPECT_TRUE(refuses("--method pso", "unknown method 'pso'; expected ga or cma"));
    EXPECT_TRUE(refuses("--features holez", "unknown features 'holez'"));
    EXPECT_TRUE(refuses("--population 2", "the population is 2"));
    EXPECT_TRUE(refuses("--train-height 17", "the training height is 17; expected 4 to 16"));
    EXPECT_TRUE(refuses("--mix SZX", "the mix is 'SZX'"));
    EXPECT_TRUE(refuses("--seconds nan", "--seconds is nan"));
    EXPECT_TRUE(refuses("--player dt20 --features article", "weighs eroded_cells"));
    EXPECT_TRUE(refuses("--log /no/such/folder/a.csv", "cannot write it"));
    EXPECT_TRUE(refused(run_longbar(words("evolve --out /no/such/folder/a.json")), "a.json: cannot write it"));
    EXPECT_EQ(contents_of(scratch.path("a.json")), before);
}

TEST(LifespanCommand, SaysWhenItHasOnlyALowerBound) {
    const Words command = words("lifespan --player dt20 --repeats 2 --copies 16");
    EXPECT_THAT(run_longbar(command).out, HasSubstr("a lower bound: too few deaths"));
    const json report = report_of(command);
    EXPECT_TRUE(report["mean_lines"].is_null());
    EXPECT_GT(report["lines_low"], 1000);
}

TEST(LifespanCommand, ResumesItsOwnCheckpointOnly) {
    const Scratch scratch;
    const Words command = words("lifespan --height 8 --copies 16");
    const Words kept = command + Words{"--checkpoint", scratch.path("run")};
    report_of(kept + words("--repeats 5 --threads 1"));
    EXPECT_TRUE(refused(run_longbar(kept + words("--resume --player dt10")), "--player was 'dt20"));
    EXPECT_TRUE(refused(run_longbar(kept + words("--resume --search")), "--search was not given and is now 'given'"));
    EXPECT_EQ(report_of(kept + words("--repeats 12 --threads 3 --resume")), report_of(command + words("--repeats 12")));
    EXPECT_TRUE(refused(run_longbar(words("lifespan --rules nes")), "needs research rules"));
}

TEST(Move, ExplainsARatingByItsTerms) {
    const std::string board = std::string(180, '0') + "1110000000" + "1011110011";
    const Words command = words("move --explain --piece S --board") + Words{board};
    for (const char* flags : {"--player el-tetris --next I", "--player survivor --rules research --search"}) {
        const json report = report_of(command + words(flags));
        ASSERT_GE(report["moves"].size(), 17);
        for (const json& move : report["moves"]) {
            double sum = 0;
            for (const json& term : move["terms"]) sum += term.get<double>();
            EXPECT_NEAR(sum, move["rating"].get<double>(), 1e-6);
            EXPECT_GE(move["features"]["holes"], 1);
        }
    }
    EXPECT_THAT(run_longbar(command).out, HasSubstr("rows_with_holes"));
}

TEST(Bench, HasTheKnownSignature) {
    const json report = report_of(words("bench --seconds 0.01"));
    EXPECT_EQ(report["signature"], kKnownSignature);
    EXPECT_GT(report["pieces_per_second"]["dellacherie"], 0);
}

TEST(Demo, EvolvesAPlayerThatMaxesOut) {
    const Outcome outcome = run_longbar(words("demo --generations 5"));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("generation"), HasSubstr("holes"), HasSubstr("Maxed out")));
}

class Mpi : public testing::Test {
protected:
    void SetUp() override {
        if (!LONGBAR_MPI) GTEST_SKIP() << "this build has no MPI";
    }

    // The ranks talk through shared memory, and each leaves its process id in the scratch folder.
    Words on_ranks(int ranks, const Words& arguments) const {
        const std::string rank = R"(echo $$ >"rank$OMPI_COMM_WORLD_RANK"; ASAN_OPTIONS=detect_leaks=0 exec "$0" "$@")";
        return words("mpirun --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader") +
               words("--mca oob_tcp_if_include lo -n " + std::to_string(ranks)) +
               Words{"--wdir", scratch_.path(""), "sh", "-c", rank, longbar_program()} + arguments;
    }

    json report_on(int ranks, const Words& arguments) const {
        return reported(run_program(on_ranks(ranks, arguments + Words{"--json"})));
    }

    Outcome lose_rank(int rank, const Words& arguments, const std::string& checkpoint) const {
        return disturbed(on_ranks(2, arguments), scratch_.path(checkpoint),
                         fmt::format("kill -KILL $(<'{}{}')", scratch_.path("rank"), rank));
    }

    Scratch scratch_;
};

TEST_F(Mpi, RanksGiveTheResultOfOneProcess) {
    const Words evolve = kSmallEvolution + words("--method cma --generations 5 --out") + Words{scratch_.path("a.json")};
    for (const Words& command :
         {evolve, words("arena --rules research --height 6 --player dt20 --player bcts --games 50 --threads 1"),
          words("lifespan --height 8 --copies 16 --repeats 13 --threads 2"),
          words("lifespan --height 6 --deaths 500 --threads 1")}) {
        EXPECT_EQ(report_on(3, command), report_of(command)) << command.front();
    }
    EXPECT_FALSE(file_exists(scratch_.path("arena.checkpoint")));
}

TEST_F(Mpi, EvolutionResumesAfterALostRank) {
    const Words command = kSmallEvolution + Words{"--out", scratch_.path("a.json")};
    EXPECT_NE(lose_rank(1, command, "a.json.checkpoint").status, 0);
    const json resumed = report_on(2, command + words("--resume --seconds 0.05"));
    EXPECT_EQ(resumed, report_of(command + Words{"--generations", resumed["generations"].dump()}));
}

TEST_F(Mpi, LifespanResumesAfterTheLeadingRankIsLost) {
    const Words command = words("lifespan --height 8 --copies 16 --threads 1");
    EXPECT_NE(lose_rank(0, command, "lifespan.checkpoint").status, 0);
    const json resumed = report_on(2, command + words("--resume --seconds 0.05"));
    EXPECT_EQ(resumed, report_of(command + Words{"--repeats", resumed["repeats"].dump()}));
}

TEST_F(Mpi, ArenaResumesAfterALostRank) {
    const Words command = words("arena --rules research --height 10 --player dellacherie --games 8000 --threads 1");
    EXPECT_NE(lose_rank(1, command, "arena.checkpoint").status, 0);
    EXPECT_EQ(report_of(command + Words{"--resume", "--checkpoint", scratch_.path("arena.checkpoint")}),
              report_of(command));
}

}  // namespace
}  // namespace longbar
