#include <algorithm>

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"
#include "core/notation.hpp"
#include "jobs/rate.hpp"

namespace longbar::cli {

namespace {

void print_explanation(const Explanation& explanation) {
    const auto term_of = [&](std::string_view name) {
        const auto term = std::ranges::find(explanation.terms, name, &Explanation::Values::value_type::first);
        return term == explanation.terms.end() ? std::string() : fmt::format("{:>12.3f}", term->second);
    };
    for (const auto& [name, value] : explanation.features) {
        print(fmt::format("  {:<22}{:>12}{}\n", name, value, term_of(name)));
    }
    if (const std::string term = term_of(kNextPieceTerm); !term.empty()) {
        print(fmt::format("  {:<34}{}\n", kNextPieceTerm, term));
    }
}

void print_table(const api::RatedMoves& rated) {
    if (rated.moves.empty()) return print("No move: the game is lost.\n");
    print(fmt::format("{:<22}{:>14}\n", "cells (row:column)", "rating"));
    if (!rated.moves[0].explanation.terms.empty()) {
        print(fmt::format("  {:<22}{:>12}{:>12}\n", "feature", "value", "term"));
    }
    for (const auto& entry : rated.moves) {
        print(fmt::format("{:<22}{:>14.2f}\n", format_cells(entry.rated.move.placement), entry.shown_rating));
        print_explanation(entry.explanation);
    }
}

class MoveCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{json_flag(json_)}; }
    Status check_usage() const override { return request_.check_usage(); }

    Status run() override {
        LONGBAR_TRY(rated, jobs::rate(request_, *on_terminal()));
        if (const Situation& seen = rated.situation; !json_ && !request_.image.empty()) {
            print(fmt::format("Piece {}, next {}.\n", letter_of(seen.piece),
                              seen.next ? std::string(1, letter_of(*seen.next)) : "unknown"));
        }
        json_ ? print_json(json_of(rated)) : print_table(rated);
        return {};
    }

private:
    jobs::RateRequest request_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> move_command() { return std::make_unique<MoveCommand>(); }

}  // namespace longbar::cli
