#include "jobs/files/rate.hpp"

#include "api/pasted_board.hpp"
#include "core/notation.hpp"
#include "host/files.hpp"
#include "jobs/files/scraper.hpp"

namespace longbar::jobs {

namespace {

// Fills in what was left out.
Status read_image(RateRequest& request) {
    LONGBAR_TRY(fields, fields_in_still(request.image));
    LONGBAR_CHECK(check_range("--field", request.field, {1, static_cast<double>(fields.size())}));
    const StillField& field = fields[request.field - 1];
    if (!field.board) return fail("{}: the game-over curtain hides the board", request.image);
    const auto [stack, falling] = take_falling_piece(*field.board);
    api::RateRequest& position = request.rate;
    if (!falling && position.piece.empty()) {
        return fail("{}: no piece is clear of the stack; name one with --piece", request.image);
    }
    if (position.board.empty()) position.board = format_board(stack);
    if (position.piece.empty()) position.piece = letter_of(falling->piece());
    if (position.next.empty() && field.next) position.next = letter_of(*field.next);
    if (!position.game.level) position.game.level = field.level;
    if (!position.lines) position.lines = field.lines;
    return {};
}

// Likewise. The judge is never taken from a link.
Status read_link(api::RateRequest& position) {
    api::RateRequest linked;
    LONGBAR_CHECK(at("--board", api::fill(linked.flags(), api::fields_in_link(position.board))));
    const auto fill_in = []<class Value>(Value& given, const Value& from_link) {
        if (given == Value{}) given = from_link;
    };
    fill_in(position.piece, linked.piece);
    fill_in(position.next, linked.next);
    fill_in(position.lines, linked.lines);
    fill_in(position.game.level, linked.game.level);
    fill_in(position.game.rule_set, linked.game.rule_set);
    fill_in(position.game.taps, linked.game.taps);
    fill_in(position.game.quick_tap, linked.game.quick_tap);
    fill_in(position.game.reaction, linked.game.reaction);
    fill_in(position.game.killscreen, linked.game.killscreen);
    fill_in(position.game.max_lines, linked.game.max_lines);
    fill_in(position.skill.tucks, linked.skill.tucks);
    fill_in(position.skill.delay, linked.skill.delay);
    if (position.charge == kFullCharge) position.charge = linked.charge;
    return {};
}

}  // namespace

api::Flags RateRequest::flags() {
    return rate.flags() + api::Flags{
                              {"--image", &image, "Read the position from a picture; other flags override it"},
                              {"--field", &field, "Which field of the picture, from 1 at the left"},
                          };
}

Status RateRequest::check_usage() const {
    if (image.empty() &&
        (rate.board.empty() || (rate.piece.empty() && !api::fields_in_link(rate.board).contains("piece")))) {
        return fail("expected --board and --piece, or --image");
    }
    return {};
}

Result<api::RatedMoves> rate(RateRequest request, Context& context) {
    LONGBAR_CHECK(request.check_usage());
    if (const std::string& board = request.rate.board; board == "-" || extension_of(board) == ".txt") {
        LONGBAR_TRY(text, read_file(board, kMegabyte));
        request.rate.board = std::move(text);
    }
    LONGBAR_CHECK(read_link(request.rate));
    if (!request.image.empty()) LONGBAR_CHECK(read_image(request));
    LONGBAR_TRY(judge, api::load_judge(request.rate.game, context));
    return api::rate(request.rate, judge);
}

}  // namespace longbar::jobs
