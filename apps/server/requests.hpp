#pragma once

#include <string>

namespace longbar::server {

// As JSON, the type and the range of each flag of the requests that the page has forms for. Its fields are made from
// it.
std::string describe_requests();

}  // namespace longbar::server
