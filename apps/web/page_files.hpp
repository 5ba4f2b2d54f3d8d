#pragma once

#include "core/result.hpp"
#include "host/embedded.hpp"

namespace longbar {

// The page, its engine and the report's script, as they were built into the program. None without LONGBAR_PAGE.
std::span<const EmbeddedFile> page_files();

inline tl::unexpected<Error> no_page() {
    return fail("this build has no page; configure it with -DLONGBAR_PAGE=ON and build again");
}

inline Result<std::string_view> page_file(std::string_view name) {
    for (const EmbeddedFile& file : page_files()) {
        if (file.name == name) return file.bytes;
    }
    return no_page();
}

}  // namespace longbar
