#include "host/shared_library.hpp"

#include <dlfcn.h>

#include <filesystem>

namespace longbar {

Result<SharedLibrary> SharedLibrary::open(const std::string& path) {
    const std::filesystem::path file = std::filesystem::absolute(path);  // dlopen searches for a bare name
    void* handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) return fail("{}", dlerror());
    SharedLibrary library;
    library.handle_ = {handle, dlclose};
    return library;
}

void* SharedLibrary::symbol(const char* name) const { return dlsym(handle_.get(), name); }

}  // namespace longbar
