#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "support/files.hpp"
#include "support/program.hpp"

namespace longbar {

// A folder, with a space and an accent in its name, in which to run lines of bash. There `longbar` is the program, and
// $data is tests/data.
class Shell : public testing::Test {
protected:
    Outcome run(const std::string& lines) const {
        return run_program({"bash", "-c", R"(cd "$1" && PATH=${2%/*}:$PATH && data=$3 && eval "$4")", "bash",
                            scratch_.path(""), longbar_program(), source_path("tests/data"), lines});
    }

    // Standard output, from lines that must succeed.
    std::string output_of(const std::string& lines) const {
        const Outcome outcome = run(lines);
        EXPECT_EQ(outcome.status, 0) << lines << "\n" << outcome.err;
        return outcome.out;
    }

    std::string contents(std::string_view name) const { return contents_of(scratch_.path(name)); }

    std::set<std::string> names() const {
        std::set<std::string> found;
        for (const auto& entry : std::filesystem::directory_iterator(scratch_.path(""))) {
            found.insert(entry.path().filename());
        }
        return found;
    }

    Scratch scratch_;
};

}  // namespace longbar
