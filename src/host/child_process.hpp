#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/result.hpp"

namespace longbar {

// A command of sh, or on Windows of cmd, whose input and output are ours, and whose errors go where ours do. Ctrl-C
// does not reach it, and all that it started ends with this object. Bytes move only inside wait(), on one thread at a
// time.
class ChildProcess {
public:
    static Result<std::unique_ptr<ChildProcess>> start(const std::string& command);

    virtual ~ChildProcess() = default;

    // Not while it is still sending.
    virtual void send(std::string bytes) = 0;
    virtual bool sending() const = 0;

    // Returns once something has happened, or after this long.
    virtual void wait(int milliseconds) = 0;

    // What it has written. The caller takes off what it has used.
    virtual std::string& output() = 0;
    virtual bool output_closed() const = 0;

    // Gives it a moment to end: "ended with status 3", or nothing if it runs on.
    virtual std::optional<std::string> ending() = 0;
};

}  // namespace longbar
