#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace longbar {

// A path inside the repository.
std::string source_path(std::string_view relative);

// A path inside the build folder.
std::string built_path(std::string_view relative);

// A file of the reference material beside the repository. Users do not have it: skip the test when it is absent.
std::optional<std::string> reference_path(std::string_view relative);

std::string contents_of(const std::string& path);

// A folder that lasts as long as this object.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::string path(std::string_view name) const;
    std::string write(std::string_view name, std::string_view bytes) const;

private:
    std::string outer_;
    std::string folder_;
};

}  // namespace longbar
