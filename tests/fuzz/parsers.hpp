#pragma once

#include <span>
#include <string_view>

#include "core/result.hpp"

namespace longbar {

// One kind of input. `read` parses any bytes and uses what it got, as the commands would. It aborts where a promise
// breaks, such as a file that does not read back as it was written. Its samples are in tests/data/fuzz/NAME.
struct Parser {
    std::string_view name;
    Status (*read)(std::string_view bytes);
};

std::span<const Parser> all_parsers();

// Whether the bytes were accepted. Aborts unless a refusal is one line of text.
bool accepts(const Parser& parser, std::string_view bytes);

// The server's answer to a request, from a server on loopback that lasts as long as the program.
Status read_request(std::string_view bytes);

}  // namespace longbar
