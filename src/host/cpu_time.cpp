#include "host/cpu_time.hpp"

#include <uv.h>

namespace longbar {

double cpu_seconds() {
    uv_rusage_t used{};
    uv_getrusage(&used);
    return used.ru_utime.tv_sec + used.ru_stime.tv_sec + 1e-6 * (used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

}  // namespace longbar
