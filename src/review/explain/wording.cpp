#include "review/explain/wording.hpp"

#include <algorithm>

#include "core/drops.hpp"
#include "core/text.hpp"

namespace longbar {

namespace {

// "column 4" or "columns 4-6".
std::string columns_from(int first, int count) {
    return count == 1 ? fmt::format("column {}", first + 1) : fmt::format("columns {}-{}", first + 1, first + count);
}

std::string columns_of(Placement placement) {
    const auto [left, right] = std::ranges::minmax(placement.cells(), {}, &Cell::column);
    return columns_from(left.column, right.column - left.column + 1);
}

std::string_view clear_of(int rows) { return std::array{"single", "double", "triple"}[rows - 1]; }

// "an O", "a T".
std::string any_piece(Piece piece) {
    const char letter = letter_of(piece);
    return fmt::format("{} {}", std::string_view("OSLI").find(letter) == std::string_view::npos ? "a" : "an", letter);
}

// Those of the next piece have it for a subject. The others follow "This" or "it".
std::string words_for(const Fact& fact) {
    const int column = fact.column + 1;
    const char piece = letter_of(fact.piece);
    using enum Fact::Kind;
    switch (fact.kind) {
        case NoTetris: return "passes up a tetris";
        case Burns: return fmt::format("burns a {}", clear_of(fact.count));
        case CoversWell:
            return column == kColumns ? "covers the well" : fmt::format("covers the gap in column {}", column);
        case PlugsWell:
            return column == kColumns ? "plugs the well" : fmt::format("plugs the well in column {}", column);
        case Hole: return fmt::format("makes a hole in column {}", column);
        case Overhang: return fmt::format("makes an overhang in column {}", column);
        case StaysCovered: return fmt::format("leaves column {} covered", column);
        case Buries: return fmt::format("buries the hole in column {}", column);
        case BarGap: return fmt::format("leaves column {} needing an I", column);
        case NarrowGap: return fmt::format("leaves a narrow gap in column {}", column);
        case NotReady: return "is not tetris-ready";
        case Height: return fmt::format("leaves the stack {} high", fact.count);
        case Tower: return fmt::format("raises column {} to {} rows", column, fact.count);
        case Spike: return fmt::format("makes a spike in column {}", column);
        case LowLeft: return "leaves the left too low";
        case Step: return fmt::format("leaves a {}-row cliff at column {}", fact.count, column);
        case FarFromReady: return fmt::format("leaves a tetris {} away", counted(fact.count, "cell"));
        case NoSpot: return fmt::format("leaves no spot for {}", any_piece(fact.piece));
        case LeavesGap: return "leaves a gap in " + columns_from(fact.column, fact.count);
        case TakesSpot: return fmt::format("takes the next {}'s best spot", piece);
        case MakesSpot: return fmt::format("gives the next {} a better spot", piece);
        case StaysFlat:
            return fact.after ? fmt::format("is flatter after the {}", letter_of(fact.after->piece()))
                              : "stays flatter";
        case NextHasNoRoom: return fmt::format("leaves the next {} no room", piece);
        case NextHasNoTetris: return "gives the next I no tetris";
        case NextHasNoSpot: return fmt::format("leaves no spot for the next {}", piece);
        case NextIsNotReady: return fmt::format("keeps the {} from getting tetris-ready", piece);
        case NextCannotDig: return fmt::format("keeps the {} from cleaning up", piece);
        case Scores: return "scores a tetris";
        case Ready: return "is tetris-ready";
        case Uncovers: return fmt::format("{} column {}", fact.count == 0 ? "opens" : "mends a hole in", column);
        case StaysLow: return fmt::format("drops to {} rows", fact.count);
        case Raises: return "builds up the left";
        case Fills:
            return (fact.count == 1 ? "fills the gap in " : "enters the gap in ") +
                   columns_from(fact.column, fact.count);
        case Skims: return fmt::format("clears a {} to stay low", clear_of(fact.count));
        case ReopensSoon: return "a quick burn reopens it";
        case NextScores: return "sets up the tetris";
        case CountsOnNext: return "stakes too much on the I getting down";
        case NextGetsReady: return fmt::format("lets the {} get tetris-ready", piece);
        case NextDigs: return fmt::format("lets the {} clean up", piece);
        case NextReopens: return fmt::format("the {} can fix it", piece);
    }
    return {};
}

std::string sentence_of(const std::optional<Fact>& fault) {
    if (!fault) return "";
    if (fault->after) return fmt::format("Even the best {} {}.", letter_of(fault->after->piece()), words_for(*fault));
    return fmt::format("This {}.", words_for(*fault));
}

std::string joined(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + ' ' + second;
}

// The picture of the better move shows where.
std::string drawback_in_words(const Fact& fact, const std::optional<Fact>& merit) {
    using enum Fact::Kind;
    if (fact.kind == CoversWell && fact.count > 0 && !(merit && merit->kind == Skims))
        return fmt::format("burns a {} and {}", clear_of(fact.count), words_for(fact));
    return fact.kind == Hole ? "makes a hole" : fact.kind == Overhang ? "makes an overhang" : words_for(fact);
}

bool is_the_same_gap(const Fact& fault, const Fact& merit) {
    using enum Fact::Kind;
    const bool gap = fault.kind == LeavesGap || fault.kind == BarGap || fault.kind == NarrowGap;
    return gap && !fault.after && merit.kind == Fills && fault.column >= merit.column &&
           fault.column < merit.column + merit.count;
}

// Such a merit only says again what the fault did.
bool repeats(const Fact& fault, const Fact& merit) {
    using enum Fact::Kind;
    return merit.kind == NextGetsReady || merit.kind == NextDigs || fault.kind == NextHasNoTetris ||
           fault.kind == NoTetris || fault.kind == NotReady;
}

bool covers_cells(const Fact& fact) {
    return !fact.after && (fact.kind == Fact::Kind::Hole || fact.kind == Fact::Kind::Overhang);
}

std::string defence_of(const Fact& drawback, const std::optional<Fact>& fault, const std::optional<Fact>& merit) {
    const bool alike = fault && covers_cells(*fault) && covers_cells(drawback);
    const std::string cost = alike ? "covers a cell too" : drawback_in_words(drawback, merit);
    if (!merit) return fmt::format("Best {}{}.", cost, alike ? ", but in a better place" : " instead");
    return fmt::format("Best {}, {} {}.", cost, drawback.kind == Fact::Kind::Burns ? "and" : "but", words_for(*merit));
}

std::string remedy_for(const std::string& place, const Contrast& contrast) {
    const auto& [fault, drawback, merit] = contrast;
    if (drawback) return defence_of(*drawback, fault, merit);
    const std::string better = place.substr(place.starts_with("in ") ? 3 : 0);
    if (merit && !fault) return fmt::format("Better: {}. That {}.", better, words_for(*merit));
    if (merit && is_the_same_gap(*fault, *merit)) return merit->count == 1 ? "Best fills it." : "Best goes into it.";
    if (merit && !repeats(*fault, *merit)) return fmt::format("Best {}.", words_for(*merit));
    return fmt::format("{}Better: {}.", fault ? "" : "No fault stands out. ", better);
}

}  // namespace

std::string reason_for_choice(const Board& board, Placement played, Placement better, const Contrast& contrast) {
    return joined(sentence_of(contrast.fault), remedy_for(place_of(board, better, played), contrast));
}

std::string reason_for_misdrop(const Board& board, Placement played, Placement meant, Misdrop misdrop,
                               const std::optional<Fact>& harm) {
    const std::string there = columns_of(meant);
    const auto how = [&]() -> std::string {
        switch (misdrop) {
            case Misdrop::Hung: return "hung short of " + there;
            case Misdrop::Late: return "started too late for " + there;
            case Misdrop::LostCharge: return "had no DAS charge to reach " + there;
            case Misdrop::TurnedBack:
                return fmt::format("went {} first, and turned back too late", meant.x < played.x ? "right" : "left");
            case Misdrop::Short:
                return fmt::format("stopped {} short of {}", counted(std::abs(meant.x - played.x), "tap"), there);
            case Misdrop::Long: return fmt::format("went 1 tap {} of {}", meant.x < played.x ? "right" : "left", there);
            case Misdrop::WrongTurn: return "missed its turn to land " + place_of(board, meant, played);
            case Misdrop::MissedTuck: return "missed its tuck into " + there;
            case Misdrop::MissedSpin: return "missed its spin into " + there;
        }
        return {};
    };
    return joined(fmt::format("The {} {}.", letter_of(played.piece()), how()), sentence_of(harm));
}

std::string reason_for_near_miss(const Board& board, Placement played, Placement near,
                                 const std::optional<Fact>& harm) {
    const bool beside = near.orientation == played.orientation && near.x != played.x && is_straight_drop(board, near);
    return joined(sentence_of(harm), beside
                                         ? fmt::format("Better: {} {}.", counted(std::abs(near.x - played.x), "column"),
                                                       near.x < played.x ? "left" : "right")
                                         : fmt::format("Better: {}.", place_of(board, near, played)));
}

std::string reason_for_spent_charge(const Board& board, Placement played, Placement better) {
    return fmt::format("Getting there costs the DAS charge. Better: {}.", place_of(board, better, played));
}

std::string place_of(const Board& board, Placement placement, std::optional<Placement> beside) {
    const std::string columns = columns_of(placement);
    switch (approach_of({.board = board}, placement).way) {
        case Approach::Way::Tuck: return "tucked into " + columns;
        case Approach::Way::Spin: return "spun into " + columns;
        case Approach::Way::Trick: return "worked into " + columns;
        case Approach::Way::Drop: break;
    }
    const Piece piece = placement.piece();
    const int turns = index_of(placement.orientation) - index_of(first_orientation(piece));
    if (piece == Piece::O) return "in " + columns;
    if (piece == Piece::T)
        return fmt::format("pointing {} in {}", std::array{"up", "right", "down", "left"}[turns], columns);
    const Cells cells = placement.cells();
    const bool upright = cells.back().row - cells.front().row >= 2;
    const std::string_view pose = upright ? "upright" : "flat";
    if (orientation_count(piece) == 2 || (beside && columns_of(*beside) != columns))
        return fmt::format("{} in {}", pose, columns);
    // The hook is the short arm of a J or an L.
    const bool hook_up = upright == (cells[0].row == cells[1].row);
    return fmt::format("{}, hook {}, in {}", pose, hook_up ? "up" : "down", columns);
}

}  // namespace longbar
