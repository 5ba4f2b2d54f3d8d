#include "host/host_context.hpp"

#include "host/files.hpp"
#include "host/mpi_cluster.hpp"
#include "host/shipped_players.hpp"

namespace longbar {

Result<std::unique_ptr<Cluster>> HostContext::join_cluster() { return longbar::join_cluster(); }

Result<std::string> HostContext::read_player(const std::string& name) { return read_player_file(name); }

bool HostContext::has_file(const std::string& path) { return is_regular_file(path); }

Result<std::string> HostContext::read(const std::string& path, std::size_t max_bytes) {
    return read_file(path, max_bytes);
}

Status HostContext::check_writable(const std::string& path) { return longbar::check_writable(path); }

Status HostContext::write(const std::string& path, std::string_view bytes, std::size_t max_bytes) {
    return write_file(path, bytes, max_bytes);
}

void HostContext::remove(const std::string& path) { remove_file(path); }

}  // namespace longbar
