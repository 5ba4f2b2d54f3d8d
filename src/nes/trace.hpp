#pragma once

#include <string>
#include <string_view>

#include "core/result.hpp"
#include "nes/console.hpp"

namespace longbar {

// Writes a game frame by frame, in the text format of docs/nes.md.
class TraceWriter {
public:
    // `start` is the console just before the first frame.
    explicit TraceWriter(const Console& start);

    // Adds the frame that `console` has just run.
    void add_frame(const Console& console);

    // The whole trace, with its end line.
    std::string finish() &&;

private:
    friend Result<std::string> replay_trace(std::string_view text);

    std::string text_;
    decltype(Console::field) field_;
    std::int64_t frames_ = 0;
    bool game_over_ = false;
};

// Runs the header and the buttons of a trace on a Console, and returns the whole trace of that run.
Result<std::string> replay_trace(std::string_view text);

}  // namespace longbar
