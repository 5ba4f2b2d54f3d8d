#include "api/lifespan.hpp"

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"
#include "jobs/files/file_check.hpp"

namespace longbar::cli {

namespace {

class LifespanCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{threads_flag(threads_), json_flag(json_)}; }
    Status check_usage() const override { return request_.check_usage(); }

    Status run() override {
        LONGBAR_CHECK(jobs::check_files_apart(flags()));
        LONGBAR_TRY(named, api::open_player(request_.game, *on_terminal(), api::Role::Player));
        LONGBAR_TRY(result, api::lifespan(request_, named, *on_terminal(threads_)));
        if (!result.leads) return {};
        if (json_) {
            print_json(json_of(result));
        } else {
            print(fmt::format("{}, {}: {}\nBy {}: {}, {}.\n", result.player, describe(result.rules),
                              api::describe(result.lines), result.whole_games ? "whole games" : "multilevel splitting",
                              work_of(result), format_duration(result.seconds)));
        }
        return {};
    }

private:
    api::LifespanRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> lifespan_command() { return std::make_unique<LifespanCommand>(); }

}  // namespace longbar::cli
