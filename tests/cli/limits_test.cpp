#include "core/text.hpp"
#include "shell.hpp"

namespace longbar {
namespace {

class Limits : public Shell {
protected:
    void SetUp() override {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        GTEST_SKIP() << "a sanitizer does not run under a cap on memory";
#endif
    }

    Outcome capped(const std::string& lines) const { return run("ulimit -v 1048576; " + lines); }
};

TEST_F(Limits, AHugeFileIsRefusedByEveryReader) {
    output_of("for name in a.games a.ngf a.dataset a.checkpoint a.json b.checkpoint; do truncate -s 20G $name; done");
    for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
             {"convert a.games --out b.csv", "a.games: larger than the limit of 256 MB"},
             {"review a.ngf", "a.ngf: larger than the limit of 128 MB"},
             {"match a.dataset", "a.dataset: larger than the limit of 256 MB"},
             {"trace a.json", "a.json: larger than the limit of 128 MB"},
             {"scrape a.mp4 --layout a.json", "a.json: larger than the limit of 64 KB"},
             {"arena --resume --checkpoint a.checkpoint --threads 1", "a.checkpoint: larger than the limit of 256 MB"},
             {"train value --resume --out b", "b.checkpoint: larger than the limit of 256 MB"},
             {"play --player /dev/zero", "/dev/zero: larger than the limit of 64 MB"},
         }) {
        EXPECT_TRUE(refused(capped("longbar " + command), cause));
    }
}

TEST_F(Limits, AGzipBombIsRefused) {
    output_of("head -c 4M /dev/zero | gzip >part; cat $(yes part | head -1000) >bomb.csv.gz");
    EXPECT_TRUE(
        refused(capped("longbar convert bomb.csv.gz --out a.games"), "bomb.csv.gz: larger than the limit of 128 MB"));
}

TEST_F(Limits, RunningOutOfThreadsOrMemoryIsAFailedRun) {
    EXPECT_TRUE(refused(capped("ulimit -s 8192; longbar arena --threads 1000"), "cannot start 1000 threads"));
    const std::string little = "ulimit -d 80000; ";
    EXPECT_TRUE(refused(run(little + "longbar convert - --out a.games </dev/zero"), "out of memory"));
}

TEST_F(Shell, TheDocsStateALimitForEveryNumericFlag) {
    const std::string limits = contents_of(source_path("docs/limits.md"));
    const std::string flags =
        output_of(R"(longbar manual | grep 'fI[NX]\\' | tr -d '\\' | grep -oP '(?<=&)--[a-z-]+(?=fR)')");
    ASSERT_GT(split_words(flags).size(), 100);
    for (const std::string_view flag : split_words(flags)) {
        EXPECT_NE(limits.find(fmt::format("`{}`", flag)), std::string::npos) << flag;
    }
}

}  // namespace
}  // namespace longbar
