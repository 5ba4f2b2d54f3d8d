#pragma once

#include "api/flags.hpp"

namespace longbar::jobs {

// A file that a request uses without a flag for it: one beside an output, or one in a folder.
struct FileUse {
    std::string name;  // for messages
    std::string path;
    api::FileRole role = api::FileRole::Output;
};

// Every request that writes calls this first. No output may be an input or another output, under whatever name.
Status check_files_apart(const api::Flags& flags, std::vector<FileUse> others = {});

}  // namespace longbar::jobs
