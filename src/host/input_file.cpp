#include "host/input_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "host/os.hpp"

namespace longbar {

InputFile::InputFile(const std::string& path)
    : stream_(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : os::open_to_read(path), std::fclose) {
    struct stat about{};
    if (stream_ && fstat(fileno(stream()), &about) == 0 && S_ISREG(about.st_mode)) size_ = about.st_size;
}

std::int64_t InputFile::seek(std::int64_t offset, int whence) const {
    return fseeko(stream(), offset, whence) == 0 ? ftello(stream()) : -1;
}

}  // namespace longbar
