#include "shell.hpp"

namespace longbar {
namespace {

// What ./run builds for a command line.
class Parts : public Shell {
protected:
    std::string parts_for(const std::string& arguments) const {
        return output_of(R"(source "$data/../../scripts/parts.sh"; parts_for )" + arguments + " | sort -u | xargs");
    }
};

TEST_F(Parts, OnlyThoseThatTheCommandUsesAreBuilt) {
    output_of("mkdir records evening && touch records/a.games records/b.CSV evening/one.ts 'no extension' own.json");
    for (const std::string plain :
         {"demo", "--version", "serve --help", "review records --player own.json", "train value --out a.safetensors",
          "bridge", "convert records/a.games --out a.csv"}) {
        EXPECT_EQ(parts_for(plain), "\n") << plain;
    }
    for (const std::string video :
         {"review evening", "review 'no extension'", "play --video a.GIF", "move --image=shot.png", "scrape x"}) {
        EXPECT_EQ(parts_for(video), "video\n") << video;
    }
    EXPECT_EQ(parts_for("review records/a.games --out a.html"), "page\n");
    EXPECT_EQ(parts_for("serve --out site"), "page\n");
    EXPECT_EQ(parts_for("serve"), "cnn_training page video\n");
    EXPECT_EQ(parts_for("imitate evening --out me.safetensors"), "cnn_training video\n");
    EXPECT_EQ(parts_for("rom a.nes --window"), "libretro window\n");
}

TEST_F(Parts, AnUnknownOneIsNamed) {
    const Outcome outcome = run(R"(LONGBAR_PARTS=video,sound "$data/../../run")");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr("there is no part 'sound'"));
}

}  // namespace
}  // namespace longbar
