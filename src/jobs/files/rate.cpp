#include "jobs/files/rate.hpp"

#include "api/pasted_board.hpp"
#include "api/screenshot.hpp"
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
    const api::SeenPosition seen = api::position_in(field);
    api::RateRequest& position = request.rate;
    if (!seen.piece && position.piece.empty()) {
        return fail("{}: no piece is clear of the stack; name one with --piece", request.image);
    }
    if (position.board.empty()) position.board = format_board(seen.stack);
    if (position.piece.empty()) position.piece = letter_of(*seen.piece);
    if (position.next.empty() && seen.next) position.next = letter_of(*seen.next);
    if (!position.game.level) position.game.level = seen.level;
    if (!position.lines) position.lines = seen.lines;
    return {};
}

// Likewise. The judge is never taken from a link.
Status read_link(api::RateRequest& position) {
    const api::Flags flags = position.flags();
    api::RateRequest untouched;
    const api::Flags defaults = untouched.flags();
    api::Flags left_out;
    for (std::size_t index = 0; index < flags.size(); ++index) {
        const bool of_the_judge = flags[index].name == "--player" || flags[index].name == "--search";
        if (!of_the_judge && !differs(flags[index], defaults[index])) left_out.push_back(flags[index]);
    }
    return at("--board", api::fill(left_out, api::fields_in_link(position.board)));
}

}  // namespace

api::Flags RateRequest::flags() {
    return rate.flags() +
           api::Flags{
               api::names_input({"--image", &image, "Read the position from a picture; other flags override it"}),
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
    LONGBAR_TRY(judge, api::open_player(request.rate.game, context, api::Role::Judge));
    return api::rate(request.rate, judge);
}

}  // namespace longbar::jobs
