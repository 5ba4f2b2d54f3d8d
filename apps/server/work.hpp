#pragma once

#include <map>
#include <memory>
#include <string>

#include "server/jobs.hpp"
#include "server/site.hpp"

namespace longbar::server {

// A request's query.
using Parameters = std::multimap<std::string, std::string>;

// What this build leaves out.
Unavailable missing_parts();

// Reads a video, and makes a .games file.
Result<Job::Work> scraping(const Parameters& parameters, std::shared_ptr<Upload> upload);

// Trains a CNN on the upload or on a shipped player's games, and makes a model file, even if it is stopped.
Result<Job::Work> training(const Parameters& parameters, std::shared_ptr<Upload> upload);

}  // namespace longbar::server
