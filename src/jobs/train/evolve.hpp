#pragma once

#include "api/evolve.hpp"

namespace longbar::jobs {

// api::evolve, into files.
struct EvolveRequest {
    api::EvolveRequest evolve;
    std::string out;
    std::string log;
    Checkpointing checkpointing;

    api::Flags flags();
};

struct Evolved {
    Evolution evolution;
    std::string out;
    std::string log;
    double seconds = 0;
    bool leads = true;  // of the ranks of a cluster, one alone reports
};

Result<Evolved> evolve(EvolveRequest request, Context& context);

api::Json json_of(const Evolved& evolved);

}  // namespace longbar::jobs
