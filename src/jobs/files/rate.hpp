#pragma once

#include "api/rate.hpp"

namespace longbar::jobs {

// api::rate, where the position may come from a picture.
struct RateRequest {
    api::RateRequest rate;
    std::string image;
    int field = 1;

    api::Flags flags();
    Status check_usage() const;
};

Result<api::RatedMoves> rate(RateRequest request, Context& context);

}  // namespace longbar::jobs
