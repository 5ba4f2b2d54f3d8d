#pragma once

#include <string>
#include <string_view>

namespace longbar::web {

// Carries out one of the Calls of apps/web/src/protocol.ts. Returns {"reply": ...} or {"error": "one line"}.
std::string answer(std::string_view request, std::string_view bytes);

// What the page lends the engine.
[[clang::import_module("page"), clang::import_name("progress")]] void report_progress(double fraction);
[[clang::import_module("page"), clang::import_name("milliseconds")]] double milliseconds();

}  // namespace longbar::web
