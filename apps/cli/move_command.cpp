#include <cmath>
#include <nlohmann/json.hpp>

#include "core/notation.hpp"
#include "game_flags.hpp"
#include "nes/console.hpp"
#include "players/linear/explain.hpp"
#include "players/ranking.hpp"
#include "video/scraper.hpp"

namespace longbar::cli {

namespace {

void add_explanation(Json& move, const Explanation& explanation) {
    for (const auto& [name, value] : explanation.features) {
        move["features"][name] = value == std::round(value) ? Json(std::llround(value)) : Json(value);
    }
    for (const auto& [name, value] : explanation.terms) move["terms"][name] = value;
}

void print_explanation(const Json& move) {
    for (const auto& [name, value] : move["features"].items()) {
        const bool weighed = move.contains("terms") && move["terms"].contains(name);
        print(fmt::format("  {:<22}{:>12}{}\n", name, value.dump(),
                          weighed ? fmt::format("{:>12.3f}", move["terms"][name].get<double>()) : ""));
    }
    if (move.contains("terms") && move["terms"].contains(kNextPieceTerm)) {
        print(fmt::format("  {:<34}{:>12.3f}\n", kNextPieceTerm, move["terms"][kNextPieceTerm].get<double>()));
    }
}

class MoveCommand : public Command {
public:
    Flags flags() override {
        return game_.flags() +
               Flags{
                   {"--board", &board_, "200 characters 0 or 1, row by row from the top"},
                   {"--piece", &piece_, "The falling piece: T J Z O S L or I"},
                   {"--next", &next_, "The piece in the preview"},
                   {"--lines", &lines_, "Lines cleared so far; --level is the level now", Range{0, kMaxCount}},
                   {"--charge", &charge_, "With --taps das, the charge at the spawn", Range{0, kFullCharge}},
                   {"--explain", &explain_, "Show each move's features, and what a linear player makes of them"},
                   {"--image", &image_, "Read the position from a picture; other flags override it"},
                   {"--field", &field_, "Which field of the picture, from 1 at the left"},
                   json_flag(json_),
               };
    }

    Status check_usage() const override {
        if (image_.empty() && (board_.empty() || piece_.empty()))
            return fail("expected --board and --piece, or --image");
        return {};
    }

    Status run() override {
        if (!image_.empty()) LONGBAR_CHECK(read_image());
        LONGBAR_TRY(situation, read_situation());
        LONGBAR_TRY(named, game_.load_one_player(situation.rules));
        Json listed = Json::array();
        for (const auto& [move, rating] : ranked_moves(*named.player, situation)) {
            listed.push_back({{"cells", format_cells(move.placement)}, {"rating", named.player->shown(rating)}});
            if (explain_) add_explanation(listed.back(), explain(*named.player, situation, move, rating));
        }
        if (json_) {
            print_json({{"player", named.name}, {"moves", listed}});
        } else {
            print_table(listed);
        }
        return {};
    }

private:
    // Fills in the flags that were left out.
    Status read_image() {
        LONGBAR_TRY(fields, fields_in_still(image_));
        LONGBAR_CHECK(check_range("--field", field_, {1, static_cast<double>(fields.size())}));
        const StillField& field = fields[field_ - 1];
        if (!field.board) return fail("{}: the game-over curtain hides the board", image_);
        const auto [stack, falling] = take_falling_piece(*field.board);
        if (!falling && piece_.empty())
            return fail("{}: no piece is clear of the stack; name one with --piece", image_);
        if (board_.empty()) board_ = format_board(stack);
        if (piece_.empty()) piece_ = letter_of(falling->piece());
        if (next_.empty() && field.next) next_ = letter_of(*field.next);
        if (!game_.level) game_.level = field.level;
        if (!lines_) lines_ = field.lines;
        if (!json_) print(fmt::format("Piece {}, next {}.\n", piece_, next_.empty() ? "unknown" : next_));
        return {};
    }

    Result<Situation> read_situation() const {
        LONGBAR_TRY(rules, game_.rules());
        LONGBAR_TRY(board, at("--board", parse_board(board_)));
        LONGBAR_TRY(piece, at("--piece", parse_piece(piece_)));
        if (board.full_rows() != 0)
            return fail("--board: row {} is full; expected cleared rows to be gone",
                        kRows - height_of(board.full_rows()));
        if (board.max_height() > rules.height) {
            return fail("--board: the stack is {} rows high; expected at most --height {}", board.max_height(),
                        rules.height);
        }
        Situation situation{board, piece, std::nullopt, rules.start_level, lines_.value_or(0), 0, rules};
        if (rules.limits.das) situation.das_charge = charge_;
        if (!next_.empty()) {
            LONGBAR_TRY(next, at("--next", parse_piece(next_)));
            if (rules.preview) situation.next = next;
        }
        return situation;
    }

    static void print_table(const Json& moves) {
        if (moves.empty()) return print("No move: the game is lost.\n");
        print(fmt::format("{:<22}{:>14}\n", "cells (row:column)", "rating"));
        if (moves[0].contains("terms")) print(fmt::format("  {:<22}{:>12}{:>12}\n", "feature", "value", "term"));
        for (const Json& move : moves) {
            print(fmt::format("{:<22}{:>14.2f}\n", move["cells"].get<std::string>(), move["rating"].get<double>()));
            if (move.contains("features")) print_explanation(move);
        }
    }

    GameFlags game_;
    std::string board_;
    std::string piece_;
    std::string next_;
    std::string image_;
    int field_ = 1;
    std::optional<std::int64_t> lines_;
    int charge_ = kFullCharge;
    bool explain_ = false;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> move_command() { return std::make_unique<MoveCommand>(); }

}  // namespace longbar::cli
