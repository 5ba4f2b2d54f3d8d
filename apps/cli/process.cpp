#include "cli/process.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>

#include "cli/output.hpp"
#include "host/startup.hpp"

namespace longbar::cli {

void guard_process() {
    guard_files();
    // For an exception that cannot reach main: on a library's thread, or in a destructor.
    std::set_terminate([] {
        if (!std::current_exception()) std::abort();
        print_exception();
        std::_Exit(kFailed);
    });
}

void print_exception() {
    try {
        std::rethrow_exception(std::current_exception());
    } catch (const std::bad_alloc&) {
        std::fputs("longbar: out of memory\n", stderr);
    } catch (const std::exception& error) {
        print_error(error.what());
    }
}

}  // namespace longbar::cli
