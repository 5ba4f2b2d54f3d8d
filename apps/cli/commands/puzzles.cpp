#include "api/puzzles.hpp"

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "cli/terminal_context.hpp"
#include "core/text.hpp"
#include "review/explain/contrast.hpp"
#include "review/report/board_text.hpp"

namespace longbar::cli {

namespace {

void print_puzzle(const Puzzle& puzzle, std::size_t number) {
    const Situation& seen = puzzle.situation;
    const InputLimits& limits = seen.rules.limits;
    print(fmt::format("Puzzle {}, rated {}: where does the {} go, with the {} next?\n", number, puzzle.rating,
                      letter_of(seen.piece), letter_of(*seen.next)));
    print(fmt::format("Level {}, {}, {}{}\n", seen.level, counted(seen.lines, "line"), describe_taps(limits),
                      limits.das ? fmt::format(" with a charge of {}", seen.das_charge) : ""));
    const int top = std::max(kRows - seen.board.max_height() - 2, 0);
    for (const std::string& row : draw_board(seen.board, std::nullopt, top, Grade::Best, {has_colour()})) {
        print("  " + row + "\n");
    }
    print(fmt::format("In the page: {}\n\n", api::link_to(puzzle)));
}

// The answers come last, so that the puzzles can be tried first.
void print_sheet(std::span<const Puzzle> puzzles) {
    for (std::size_t index = 0; index < puzzles.size(); ++index) print_puzzle(puzzles[index], index + 1);
    print("Answers\n");
    for (std::size_t index = 0; index < puzzles.size(); ++index) {
        const auto& [situation, answer, tempting, theme, rating] = puzzles[index];
        print(fmt::format("{:>3}. {}: {}, not {}.\n", index + 1, info_of(theme).text, place_of(situation.board, answer),
                          place_of(situation.board, tempting)));
    }
    print("\nA rating is an estimate, from how often simulated people miss the answer.\n");
}

class PuzzlesCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{threads_flag(threads_), json_flag(json_)}; }

    Status check_usage() const override { return request_.check_usage(); }

    Status run() override {
        LONGBAR_TRY(judge, api::open_player(request_.game, *on_terminal(), api::Role::Judge));
        LONGBAR_TRY(puzzles, api::puzzles(request_, judge, *on_terminal(threads_)));
        if (!json_) {
            print_sheet(puzzles);
            return {};
        }
        Json all;
        for (const Puzzle& puzzle : puzzles) all["puzzles"].push_back(api::json_of(puzzle));
        print_json(all);
        return {};
    }

private:
    api::PuzzlesRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> puzzles_command() { return std::make_unique<PuzzlesCommand>(); }

}  // namespace longbar::cli
