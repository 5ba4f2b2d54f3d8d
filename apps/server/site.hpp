#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace longbar::server {

inline constexpr std::uint64_t kMaxUploadBytes = std::uint64_t{4} << 30;

// Why no server here can read the videos that the browser cannot, or train a CNN; empty where one can.
struct Unavailable {
    std::string video;
    std::string training;
};

// Every file of the site by its relative address: the page, the shipped players, and site.json, which lists them.
// A server gives its usual address, since a browser keeps a library for each.
std::map<std::string, std::string> site_files(const Unavailable& unavailable, std::string_view usual_address = {});

std::string content_type_of(const std::string& path);

}  // namespace longbar::server
