#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/cluster.hpp"
#include "core/executor.hpp"
#include "core/result.hpp"
#include "players/player.hpp"

namespace longbar {

// What a use case needs of the front end around it: threads, someone to tell, a clock and files.
// This one has one thread and none of the rest, as in a browser. HostContext has the machine's.
class Context : public Executor {
public:
    // From any thread.
    virtual void show(std::string_view /*status*/, double /*fraction_done*/) {}
    virtual void warn(std::string_view /*warning*/) {}

    // The fractions start from 0 again.
    virtual void next_stage() {}

    // From here on the work looks at stopping() and ends in good order, so Ctrl-C need not end the program.
    virtual void allow_stop() {}

    virtual double seconds() const { return 0; }
    virtual Result<std::unique_ptr<Cluster>> join_cluster() { return std::make_unique<Cluster>(); }

    // A shipped player's file by its name, or else by a path.
    virtual Result<std::string> read_player(const std::string& name) { return no_files(name); }

    // A player in another process. Only a front end that its own user types into allows one.
    virtual Result<std::unique_ptr<Player>> start_player(const std::string& /*command*/) {
        return fail("an exec: player is for the command line and Python alone");
    }

    // Not a folder, a pipe or a device.
    virtual bool has_file(const std::string& /*path*/) { return false; }
    virtual Result<std::string> read(const std::string& path, std::size_t /*max_bytes*/) { return no_files(path); }
    virtual Status check_writable(const std::string& path) { return no_files(path); }
    virtual Status write(const std::string& path, std::string_view /*bytes*/, std::size_t /*max_bytes*/) {
        return no_files(path);
    }
    virtual void remove(const std::string& /*path*/) {}

private:
    static tl::unexpected<Error> no_files(const std::string& path) { return fail("{}: there are no files here", path); }
};

}  // namespace longbar
