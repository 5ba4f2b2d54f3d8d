#pragma once

#include <functional>
#include <optional>

namespace longbar {

bool output_is_terminal();
bool errors_go_to_terminal();
int terminal_rows();

// While it lasts, the terminal hands over each key at once and does not echo it.
class KeyReader {
public:
    KeyReader();
    ~KeyReader();
    KeyReader(const KeyReader&) = delete;
    KeyReader& operator=(const KeyReader&) = delete;

    // False if the input is no terminal, or the program runs in the background.
    bool active() const { return restore_ != nullptr; }

    // It does not wait.
    std::optional<char> next() const;

private:
    std::function<void()> restore_;
};

}  // namespace longbar
