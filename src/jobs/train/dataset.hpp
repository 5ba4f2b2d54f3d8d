#pragma once

#include "api/flags.hpp"
#include "api/json_fwd.hpp"
#include "dataset/dataset.hpp"

namespace longbar::jobs {

// Games merged, split and augmented for a CNN.
struct DatasetRequest {
    std::vector<std::string> paths;
    std::string out;
    std::string picture;
    DatasetOptions options;
    std::string augment;
    bool no_augment = false;
    std::string input = "article";

    api::Flags flags();
    Status check_usage() const;
};

struct DatasetSummary {
    struct Part {
        std::int64_t games = 0;
        std::int64_t placements = 0;
        std::int64_t samples = 0;
    };

    std::string out;
    Part training;
    Part held_out;
    std::array<std::int64_t, kDropReasons> dropped{};
    std::int64_t repeated = 0;

    std::int64_t dropped_for(DropReason why) const { return dropped[static_cast<int>(why)]; }
};

Result<DatasetSummary> dataset(DatasetRequest request, Context& context);

api::Json json_of(const DatasetSummary& summary);

}  // namespace longbar::jobs
