#include "cli/output.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "api/json.hpp"
#include "core/text.hpp"
#include "host/startup.hpp"

namespace longbar::cli {

namespace {

int first_error = 0;

}  // namespace

void print(std::string_view text) {
    const bool written = std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    if (written || first_error != 0) return;
    first_error = errno;
    end_if_reader_left();
}

void print_json(const Json& object) { print(api::format_json(object) + "\n"); }

Status check_printed() {
    if (first_error == 0) return {};
    return fail("standard output: cannot write it: {}", std::strerror(first_error));
}

void print_error(std::string_view message) {
    std::string line = fmt::format("longbar: {}", valid_text(message));
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    std::fputs((line + "\n").c_str(), stderr);
}

}  // namespace longbar::cli
