#include <csignal>

#include "core/text.hpp"
#include "shell.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;
using testing::Not;

// All commands print through one function, and take their numbers through one parser.
using Surroundings = Shell;

TEST_F(Surroundings, AFullStandardOutputIsNamed) {
    for (const std::string command : {"--help", "manual", "play --max-lines 1", "lua --json"}) {
        EXPECT_TRUE(refused(run("longbar " + command + " >/dev/full"), "standard output: cannot write it: No space"));
    }
}

TEST_F(Surroundings, AClosedPipeEndsTheProgramQuietlyAfterItsFilesAreWritten) {
    const Outcome outcome =
        run("exec 3> >(true); wait $!; env --default-signal=PIPE longbar play --max-lines 1 --record 'ä b.csv' >&3; "
            "exit $?");
    EXPECT_EQ(outcome.status, 128 + SIGPIPE);
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(output_of("longbar convert 'ä b.csv' --out 'ç d.games' --json"), HasSubstr(R"("source":"ä b.csv")"));
}

TEST_F(Surroundings, NoColorKeepsColoursOffATerminal) {
    const std::string play = "TERM=xterm script -qec 'longbar play --max-lines 1 --speed 0' /dev/null";
    EXPECT_THAT(output_of("NO_COLOR= " + play), HasSubstr("\x1b[38;"));
    EXPECT_THAT(output_of("NO_COLOR=1 " + play), testing::AllOf(HasSubstr("[]"), Not(HasSubstr("\x1b[38;"))));
}

TEST_F(Surroundings, ADecimalCommaLocaleChangesNothing) {
    scratch_.write("source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    const std::string german = "export LOCPATH=$PWD LC_ALL= LANG=C LC_NUMERIC=comma; ";
    run("localedef -c -i source ./comma");
    if (run(german + "env printf %.1f 1").out != "1,0") GTEST_SKIP() << "localedef cannot make a locale here";
    const std::string commands =
        "longbar evolve --population 70 --generations 2 --seconds 99.5 --threads 1 --out a.json >/dev/null && "
        R"(cat a.json a.curve.csv && longbar review "$data/records/version1.csv" --player a.json --threads 1)";
    EXPECT_EQ(output_of(german + commands), output_of(commands));
}

}  // namespace
}  // namespace longbar
