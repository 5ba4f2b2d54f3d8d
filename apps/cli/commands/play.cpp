#include "jobs/files/play.hpp"

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "cli/terminal_context.hpp"
#include "cli/watch.hpp"

namespace longbar::cli {

namespace {

class PlayCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{speed_flag(speed_), json_flag(json_)}; }

    Status run() override {
        LONGBAR_TRY(rules, request_.play.game.rules());
        LONGBAR_TRY(result, jobs::play(request_, *on_terminal(), [&](LiveGame& game, const std::string& player) {
                        return watch_game(game, {player, has_terminal() && !json_, speed_});
                    }));
        json_ ? print_json(api::json_of(result, rules.set)) : print(summary_of(result, rules.set));
        return {};
    }

private:
    jobs::PlayRequest request_;
    double speed_ = 1;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<PlayCommand>(); }

}  // namespace longbar::cli
