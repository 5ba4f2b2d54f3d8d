#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "host/record_files.hpp"
#include "shell.hpp"

namespace longbar {
namespace {

using OwnCsv = Shell;

TEST_F(OwnCsv, IsReviewedAsItsGamesFileIsHoweverItsRowsAreSorted) {
    for (const std::string flags :
         {"--rules research --height 8", "--taps das --reaction 18", "--rules free --no-preview --player dt20"}) {
        const std::string arena = "longbar arena --player dt10 --games 2 --max-lines 6 " + flags;
        output_of(fmt::format("{0} --record a.games && {0} --record a.csv", arena));
        output_of("(head -1 a.csv; tail -n +2 a.csv | sort -t, -k7,7 -k1,1r) >sorted.csv");
        const auto games_in = [&](const std::string& name) {
            auto games = nlohmann::json::parse(output_of("longbar review --player dt10 --json " + name))["games"];
            for (auto& game : games) game = {game["player"], game["game"], game["limits"], game["moves"]};
            return games;
        };
        EXPECT_TRUE(games_in("a.csv") == games_in("a.games")) << flags;
        EXPECT_TRUE(games_in("sorted.csv") == games_in("a.games")) << flags;
    }
}

TEST_F(OwnCsv, KeepsTheMarksOfAGameWhenJoinedWithOtherColumns) {
    std::vector<GameRecord> records = read_records(source_path("tests/data/records/version2.games")).value();
    records.resize(1);
    ASSERT_TRUE(write_records(scratch_.path("a.csv"), records));
    records[0].rules.reset();
    records[0].pal = records[0].b_type = true;
    ASSERT_TRUE(write_records(scratch_.path("b.csv"), records));
    output_of("cat a.csv b.csv >joined.csv");
    const std::vector<GameRecord> read = read_records(scratch_.path("joined.csv")).value();
    ASSERT_EQ(read.size(), 2);
    EXPECT_TRUE(read[0].rules && !read[0].pal && !read[0].b_type);
    EXPECT_TRUE(!read[1].rules && read[1].pal && read[1].b_type);
}

TEST_F(OwnCsv, AndOtherTextsAreValidWhateverTheFilesAreCalled) {
    output_of(R"(set -e; cut -d, -f1-10 "$data/records/version1.csv" | tee $'caf\xe9.csv' >$'\xe5.csv'
        cp "$data/../../models/dt10.json" $'\xe9t\xe9.json'; mkdir out
        longbar convert *.csv --out out/a.csv >out/listing
        longbar arena --player *.json --games 1 --max-lines 1 --out out/b.csv --record out/c.csv --player dt10 >out/table
        longbar match *.csv --player *.json --out out/d.csv >out/matched
        longbar review . --player *.json --out out/review.txt
        longbar lua --player *.json --out out/bot.lua)");
    EXPECT_THAT(contents("out/a.csv"), testing::HasSubstr("caf\uFFFD.csv"));
    for (const auto& entry : std::filesystem::directory_iterator(scratch_.path("out"))) {
        EXPECT_TRUE(valid_text(contents_of(entry.path())) == contents_of(entry.path())) << entry.path();
    }
}

TEST_F(OwnCsv, ThatIsFullCostsNeitherTheSummaryNorTheTable) {
    const Outcome outcome = run(
        "longbar arena --rules research --games 3 --max-lines 120000 --threads 2 --record a.csv --out b.csv --json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::HasSubstr("a.csv is full; it keeps the first 800,000 of 900,0"));
    EXPECT_EQ(nlohmann::json::parse(outcome.out)["players"][0]["games"], 3);
    EXPECT_EQ(output_of("wc -l <b.csv; wc -l <a.csv"), "4\n800001\n");
}

}  // namespace
}  // namespace longbar
