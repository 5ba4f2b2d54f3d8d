#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/result.hpp"

namespace longbar::server {

Result<std::string> gzipped(std::string_view bytes);

// The page with these files at the end of its body, as apps/web/src/site_files.ts reads them.
Result<std::string> with_files_inside(std::string_view page, const std::map<std::string, std::string>& files);

}  // namespace longbar::server
