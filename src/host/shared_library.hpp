#pragma once

#include <memory>
#include <string>

#include "core/result.hpp"

namespace longbar {

// Loaded for as long as this object or a copy lasts.
class SharedLibrary {
public:
    // The error is the system's own words.
    static Result<SharedLibrary> open(const std::string& path);

    // Null if it has none of this name.
    void* symbol(const char* name) const;

private:
    std::shared_ptr<void> handle_;
};

}  // namespace longbar
