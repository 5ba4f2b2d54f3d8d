#pragma once

namespace longbar {

// The CPU time that this program has used. On Windows, std::clock() is the time on the wall.
double cpu_seconds();

}  // namespace longbar
