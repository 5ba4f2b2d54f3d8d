#include "jobs/files/convert.hpp"

#include "api/json.hpp"
#include "cli/game_listing.hpp"
#include "cli/terminal_context.hpp"

namespace longbar::cli {

namespace {

class ConvertCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{threads_flag(threads_), json_flag(json_)}; }

    Status run() override {
        LONGBAR_TRY(games, jobs::convert(request_, *on_terminal(threads_)));
        json_ ? print_json(jobs::json_of(games)) : print(table_of(games.records));
        return {};
    }

private:
    jobs::ConvertRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> convert_command() { return std::make_unique<ConvertCommand>(); }

}  // namespace longbar::cli
