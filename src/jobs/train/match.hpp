#pragma once

#include "api/match.hpp"

namespace longbar::jobs {

// api::match, on files.
struct MatchRequest {
    std::vector<std::string> paths;
    api::MatchRequest match;
    std::string out;

    api::Flags flags();
};

Result<api::MatchResult> match(MatchRequest request, Context& context);

}  // namespace longbar::jobs
