#pragma once

#include <map>
#include <string>

#include "server/jobs.hpp"
#include "server/site.hpp"

namespace longbar::server {

// A request's query.
using Parameters = std::multimap<std::string, std::string>;

// What a job does with its upload.
using Task = decltype(Job::Work::run);

// What this build leaves out.
Unavailable missing_parts();

// Reads a video, and makes a .games file.
Result<Task> scraping(const Parameters& parameters);

// Trains a CNN on the upload or on a shipped player's games, and makes a model file, even if it is stopped.
Result<Task> training(const Parameters& parameters);

// The same for a bot that plays like the person in the uploaded files.
Result<Task> imitating(const Parameters& parameters);

}  // namespace longbar::server
