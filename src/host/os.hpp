#pragma once

#include <uv.h>

#include <cstdio>
#include <functional>
#include <string>

// For this folder alone: the calls that posix/ and windows/ each make in their own way.
// One that fails leaves the cause in errno.
namespace longbar::os {

// In binary, and not for the programs that this one starts. Null after a failure.
std::FILE* open_to_read(const std::string& path);
std::FILE* open_to_write(const std::string& path);
std::FILE* open_temporary();

bool exists(const std::string& path);
bool may_write(const std::string& path);

// A device or a pipe, such as /dev/null or NUL.
bool is_special(const std::string& path);

// In one case, where the system's file names ignore case.
std::string comparable_name(const std::string& path);

// Opens or makes a file and locks it against other holders. Returns its descriptor, or -1, with EBUSY if it is held.
int hold(const std::string& path);

// Once its bytes are on the disk, a held file takes the place of `destination`.
bool put_in_place(int held, const std::string& path, const std::string& destination);

// At each interrupt `ends_now` is called, maybe in a signal handler, and says whether the program ends at once.
void on_interrupts(bool (*ends_now)());

// A new descriptor for wherever standard error goes now, or -1 if it goes nowhere. The caller closes it.
int copy_of_standard_error();

// Starts a command of the system's shell, which Ctrl-C does not reach. Returns libuv's error code.
// `kill` is set to a function that ends the command and all that it started.
int spawn_shell(uv_loop_t& loop, uv_process_t& process, uv_process_options_t options, std::string command,
                std::function<void()>& kill);

}  // namespace longbar::os
