#include "fuzz/parsers.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <map>

#include "core/random.hpp"
#include "support/files.hpp"

namespace longbar {
namespace {

class Parsers : public testing::TestWithParam<Parser> {
protected:
    static std::map<std::string, std::string> samples() {
        std::map<std::string, std::string> files;
        for (const auto& file :
             std::filesystem::directory_iterator(source_path("tests/data/fuzz/") += GetParam().name)) {
            files[file.path().filename()] = contents_of(file.path());
        }
        return files;
    }
};

// What the fuzzer found is among the samples, named for the fault.
TEST_P(Parsers, RefuseExactlyTheSamplesNamedBad) {
    ASSERT_FALSE(samples().empty());
    for (const auto& [name, bytes] : samples()) EXPECT_EQ(accepts(GetParam(), bytes), !name.starts_with("bad")) << name;
}

TEST_P(Parsers, KeepTheirPromisesOnDamagedSamples) {
    Random random(1);
    int refused = 0;
    for (const auto& [name, sample] : samples()) {
        for (int round = 0; round < 12; ++round) {
            std::string bytes = sample;
            const int place = random.below(static_cast<int>(bytes.size()));
            bytes[place] = static_cast<char>(random.below(256));
            if (round % 4 == 0) bytes.resize(round == 0 ? 3 : place);
            refused += accepts(GetParam(), bytes) ? 0 : 1;
        }
    }
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Each, Parsers, testing::ValuesIn(all_parsers()),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace longbar
