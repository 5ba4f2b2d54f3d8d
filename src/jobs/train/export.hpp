#pragma once

#include "api/flags.hpp"
#include "api/json_fwd.hpp"
#include "net/cnn_model.hpp"

namespace longbar::jobs {

// A CNN in a file for other programs.
struct ExportRequest {
    std::string model;
    std::string out;

    api::Flags flags();
};

struct Exported {
    std::string out;
    CnnModel model;
};

Result<Exported> export_cnn(ExportRequest request);

api::Json json_of(const Exported& exported);

}  // namespace longbar::jobs
