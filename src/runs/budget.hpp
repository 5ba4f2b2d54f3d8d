#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace longbar {

// How long a run may go on. A limit on work repeats exactly, and one in seconds does not.
struct Budget {
    std::optional<std::int64_t> work;  // in the run's own unit: generations, positions, steps
    std::optional<double> seconds;

    double fraction_of_work(std::int64_t done) const {
        return work ? static_cast<double>(done) / static_cast<double>(*work) : 0;
    }

    // Of whichever limit is nearer.
    double fraction_done(std::int64_t work_done, double seconds_spent) const {
        return std::min(std::max(fraction_of_work(work_done), seconds ? seconds_spent / *seconds : 0), 1.0);
    }
};

// As the flag that asks for a budget with one limit: "--steps 600" or "--seconds 30".
inline std::string flag_of(const Budget& budget, std::string_view work_flag) {
    return budget.work ? fmt::format("{} {}", work_flag, *budget.work)
                       : fmt::format("--seconds {}", budget.seconds.value_or(0));
}

}  // namespace longbar
