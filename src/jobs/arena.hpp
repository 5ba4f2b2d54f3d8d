#pragma once

#include "api/arena.hpp"

namespace longbar::jobs {

// api::arena, with players from files and its games into one.
struct ArenaRequest {
    api::ArenaRequest arena;
    std::string record;

    api::Flags flags() { return arena.flags() + api::Flags{api::record_flag(record)}; }
};

Result<api::ArenaResult> arena(const ArenaRequest& request, Context& context);

}  // namespace longbar::jobs
