// libFuzzer's way into the parser that the environment's PARSER names. scripts/fuzz runs it.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "fuzz/parsers.hpp"

namespace {

const longbar::Parser& chosen_parser() {
    const char* name = std::getenv("PARSER");
    const auto parsers = longbar::all_parsers();
    const auto parser = std::ranges::find(parsers, name == nullptr ? "" : name, &longbar::Parser::name);
    if (parser != parsers.end()) return *parser;
    fmt::print(stderr, "PARSER must name a folder of tests/data/fuzz\n");
    std::_Exit(2);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const longbar::Parser& parser = chosen_parser();
    longbar::accepts(parser, {reinterpret_cast<const char*>(bytes), size});
    return 0;
}
