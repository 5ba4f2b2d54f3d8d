#include "host/shared_library.hpp"

#include <uv.h>

#include "core/text.hpp"
#include "host/paths.hpp"

namespace longbar {

Result<SharedLibrary> SharedLibrary::open(const std::string& path) {
    const std::string file = std::filesystem::absolute(native_path(path)).string();  // a bare name is searched for
    const std::shared_ptr<uv_lib_t> handle(new uv_lib_t{}, [](uv_lib_t* opened) {
        uv_dlclose(opened);
        delete opened;
    });
    if (uv_dlopen(file.c_str(), handle.get()) != 0) return fail("{}", trimmed(uv_dlerror(handle.get())));
    SharedLibrary library;
    library.handle_ = handle;
    return library;
}

void* SharedLibrary::symbol(const char* name) const {
    void* address = nullptr;
    return uv_dlsym(static_cast<uv_lib_t*>(handle_.get()), name, &address) == 0 ? address : nullptr;
}

}  // namespace longbar
