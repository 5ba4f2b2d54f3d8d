#pragma once

#include "api/arena.hpp"

namespace longbar::jobs {

// api::arena, with players from files and its games into one.
struct ArenaRequest {
    api::ArenaRequest arena;
    std::string record;
    std::string out;

    api::Flags flags() {
        return arena.flags() +
               api::Flags{api::record_flag(record),
                          api::names_output({"--out", &out, "Write a row for each game to this .csv file"})};
    }
};

// `players` are the request's, where the caller has opened them.
Result<api::ArenaResult> arena(ArenaRequest request, Context& context, std::span<const api::NamedPlayer> players = {});

}  // namespace longbar::jobs
