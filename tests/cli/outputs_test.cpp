#include <map>
#include <regex>

#include "core/text.hpp"
#include "shell.hpp"

namespace longbar {
namespace {

using Outputs = Shell;

// A command's arguments that name files, as its manual has them.
struct FileArguments {
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::vector<std::string> texts;
};

std::map<std::string, FileArguments> arguments_by_command(const std::string& manual) {
    const std::set<std::string> kInputFlags{"--image", "--layout", "--load-state", "--core"};
    const std::regex argument(R"(\\fB\\&(\S+)\\fR(?: \\fI(\w+)\\fR)?)");
    std::map<std::string, FileArguments> commands;
    FileArguments* command = nullptr;
    for (std::string_view rest = manual; !rest.empty();) {
        const std::string line(take_line(rest));
        if (line.starts_with(".SS ")) command = &commands[line.substr(4)];
        std::smatch found;
        if (!std::regex_match(line, found, argument)) continue;
        std::string name = found[1];
        std::erase(name, '\\');
        if (found[2] == "TEXT") command->texts.push_back(name);
        if (!name.starts_with('-')) command->inputs.emplace_back();
        if (found[2] == "PLAYER" || kInputFlags.contains(name)) command->inputs.push_back(name);
        if (found[2] == "FILE" && !kInputFlags.contains(name)) command->outputs.push_back(name);
    }
    return commands;
}

// With whatever else the command requires.
std::string command_line(const std::string& command, const FileArguments& arguments,
                         const std::map<std::string, std::string>& given) {
    std::string line = "longbar " + command;
    for (const auto& [flag, path] : given) line += fmt::format(" {} {}", flag, path);
    if (std::ranges::count(arguments.inputs, "") > 0 && !given.contains("")) line += " other";
    if (std::ranges::count(arguments.outputs, "--out") > 0 && !given.contains("--out")) line += " --out another";
    return line;
}

TEST_F(Outputs, OfEveryCommandReplaceNoInputAndNoOtherOutputUnderAnyName) {
    output_of("echo precious >file; ln file hard; ln -s file soft; mkdir folder; ln -s .. folder/up; ln -s new loose");
    const std::string before = output_of("ls -R; cat file");
    const std::array kNamesOfFile{"file", "hard", "soft", "./folder/../file", "folder/up/file", R"("$PWD/file")"};
    // Wine hides a link that leads nowhere.
    const std::array kNamesOfNew{"new", longbar_program() == built_path("longbar") ? "loose" : "./new",
                                 "folder/up/new"};
    std::size_t pairs = 0;
    for (const auto& [command, arguments] : arguments_by_command(output_of("longbar manual"))) {
        for (const std::string& output : arguments.outputs) {
            for (const std::string& input : arguments.inputs) {
                const std::string line = command_line(
                    command, arguments, {{input, "file"}, {output, kNamesOfFile[++pairs % kNamesOfFile.size()]}});
                EXPECT_TRUE(refused(run(line), "it is also an input")) << line;
            }
            for (const std::string& other : arguments.outputs) {
                if (other >= output) continue;
                const std::string line = command_line(
                    command, arguments, {{other, "new"}, {output, kNamesOfNew[++pairs % kNamesOfNew.size()]}});
                EXPECT_TRUE(refused(run(line), "name the same file")) << line;
            }
        }
    }
    EXPECT_GT(pairs, 70);
    EXPECT_EQ(output_of("ls -R; cat file"), before);
}

// A new flag that names a file must say so, or the test above would pass it by.
TEST_F(Outputs, AndInputsAreAllMarked) {
    const auto of_no_file = split_words(
        "--rules --taps --board --piece --next --gym-seed --played --method --features --mix --layers --input "
        "--optimizer "
        "--precision --credit --hold-out --augment --only --from --to --instruction-set --region --lessons --theme "
        "--day");
    for (const auto& [command, arguments] : arguments_by_command(output_of("longbar manual"))) {
        EXPECT_THAT(arguments.texts, testing::Each(testing::AnyOfArray(of_no_file))) << command;
    }
}

TEST_F(Outputs, ThatNoFlagNamesAndInputsThatNoFlagNamesAreKeptApartToo) {
    output_of(
        R"(mkdir folder; for name in a.games a.partial.games a.curve.csv a.curve.svg a.held-out.games a.json.checkpoint \
                 shot-2.png 'my bot.sh' folder/game.txt; do cp "$data/records/version1.csv" "$name"; done)");
    const std::string before = output_of("cksum *.* folder/*");
    for (const std::string command : {
             "convert - --out a.games <a.games",
             "review folder --out folder/game.txt",
             "review . --out ./folder/../folder/game.txt",
             R"(play --player 'exec:sh "my bot.sh"' --trace 'my bot.sh')",
             "evolve --player a.json.checkpoint --out a.json",
             "evolve --player a.curve.csv --out a.json",
             "scrape a.png shot-2.png --preview shot.png",
             "scrape a.partial.games --out a.games",
             "train value --from a.curve.csv --out a.safetensors",
             "train cnn a.curve.svg --out a.safetensors",
             "imitate a.held-out.games --out a.safetensors",
         }) {
        EXPECT_TRUE(refused(run("longbar " + command), "it is also an input")) << command;
    }
    EXPECT_EQ(output_of("cksum *.* folder/*"), before);
}

TEST_F(Outputs, MayReplaceAnEarlierReportInTheFolderOrShareAShippedPlayersName) {
    const std::string review = "longbar review . --player dt10 --out report.txt";
    const std::string first = output_of(R"(cp "$data/records/version1.games" . && )" + review);
    EXPECT_EQ(output_of(review), first);
    output_of("longbar play --player dt10 --max-lines 1 --trace dt10 && longbar trace dt10");
}

TEST_F(Outputs, OfTheSiteReplaceOnlyAnEarlierSite) {
    if (run("longbar serve --out site").status != 0) GTEST_SKIP() << "this build has no page";
    output_of("longbar serve --out site && mkdir mine && echo precious >mine/index.html");
    EXPECT_TRUE(refused(run("longbar serve --out mine"), "mine/index.html: the site would replace it"));
    EXPECT_EQ(output_of("ls mine; cat mine/*"), "index.html\nprecious\n");
}

TEST_F(Outputs, MayNotHaveTheNameOfAnotherFormat) {
    EXPECT_TRUE(refused(run("longbar dataset a.games --out a.mp4"), "expected a name that ends in .dataset"));
    EXPECT_TRUE(refused(run("longbar train value --out a.onnx"), "expected a name that ends in .safetensors"));
    EXPECT_TRUE(refused(run("longbar evolve --out a.games"), "expected a name that ends in .json"));
    EXPECT_TRUE(refused(run("longbar play --trace a.safetensors"), "expected a name that ends in .txt"));
    EXPECT_TRUE(refused(run("longbar evolve --out a.json --log a.games"), "expected a name that ends in .csv"));
    EXPECT_TRUE(refused(run("longbar demo --out a.csv"), "expected a name that ends in .json"));
}

TEST_F(Outputs, OfTrainingUnderResearchRulesPlayAndResume) {
    const std::string train = "longbar train value --rules research --positions 1 --out a.safetensors";
    EXPECT_TRUE(refused(run(train + " --from champion"), "need nes rules", 2));
    output_of(train + " && cp a.safetensors first && " + train + " --resume && cmp first a.safetensors");
    output_of("longbar arena --player a.safetensors --rules research --games 2 --max-lines 5");
    EXPECT_TRUE(contents("a.curve.csv").starts_with("seconds,positions,error,lines\n"));
}

TEST_F(Outputs, OfTrainingLeaveFilesOfTheSameStemAlone) {
    scratch_.write("mine.csv", "records");
    const std::string evolve = "longbar evolve --population 70 --generations 1 --threads 1 --out mine.json";
    output_of(evolve + " && longbar train value --positions 1 --threads 1 --out mine.safetensors && " + evolve +
              " --resume");
    EXPECT_EQ(contents("mine.csv"), "records");
}

}  // namespace
}  // namespace longbar
