#include "server/serve.hpp"
#include "web/page_files.hpp"

namespace longbar::server {

Status serve(const ServeOptions& /*options*/, const std::function<void(int)>& /*on_ready*/) { return no_page(); }

Status write_site(const std::string& /*folder*/) { return no_page(); }

Status write_single_file(const std::string& /*path*/) { return no_page(); }

}  // namespace longbar::server
