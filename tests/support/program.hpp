#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace longbar {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

// This build's, unless LONGBAR_UNDER_TEST names another.
std::string longbar_program();

// Runs a program from PATH with no input, and waits for it.
Outcome run_program(const std::vector<std::string>& command);
Outcome run_longbar(std::vector<std::string> arguments);

// Whether the program failed with this status, no output, and one line on stderr that holds `cause`.
testing::AssertionResult refused(const Outcome& outcome, const std::string& cause, int status = 1);

}  // namespace longbar
