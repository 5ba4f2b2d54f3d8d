#pragma once

#include <sys/types.h>

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace longbar {

// A program from PATH that runs beside the test, and is ended with this object.
class Child {
public:
    explicit Child(const std::vector<std::string>& command);
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    void write(std::string_view bytes) const;

    // Without its "\n". Nothing once the program has ended, or after a minute of silence.
    std::optional<std::string> read_line();

    // All of its standard error so far.
    std::string errors() const;

private:
    Scratch scratch_;
    pid_t id_ = 0;
    std::FILE* stream_ = nullptr;
};

}  // namespace longbar
