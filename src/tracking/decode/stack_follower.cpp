#include "tracking/decode/stack_follower.hpp"

#include <algorithm>

#include "core/situation.hpp"
#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

// What an account pays for a frame. The cap makes a menu or a pause cost every account the same.
constexpr double kWrongCell = 0.75;
constexpr double kSmearedPiece = 0.375;
constexpr double kOverdrawn = 0.5;
constexpr double kRestlessMask = 0.3;
constexpr double kFrameCap = 3;
constexpr double kRepeatWeight = 0.5;
constexpr int kRepeatsCounted = 4;

// What it pays to move on.
constexpr double kPlacement = 0.5;
constexpr double kUnwitnessed = 0.75;
constexpr double kOtherPiece = 2;
constexpr double kPlacementUnderMask = 1;
constexpr double kMask = 5;
constexpr double kRestart = 9;
constexpr double kCorrectedRestart = 3;

// Old accounts that explain nothing all pay alike, and would keep out a dear new one for ever. So some places go to
// those that explain the latest frame, whatever they have paid so far.
constexpr std::size_t kCheapestKept = 12;
constexpr std::size_t kFittingKept = 6;
constexpr double kBeam = 18;
constexpr std::size_t kUnsettledTracks = 12;

constexpr double kLongestWipeSeconds = 0.9;
constexpr int kFewestCellsBesideMask = 8;
constexpr int kMostMaskedCells = kCells / 2;
constexpr int kMostCellsGuessed = 8;

double price_of(const StackFit& fit) {
    const bool smeared = fit.moving_cells > 0 && !fit.piece && !fit.at_top;
    return std::min(kWrongCell * fit.errors + (smeared ? kSmearedPiece : 0), kFrameCap);
}

FieldReading behind(FieldReading reading, const Board& mask) {
    reading.covered = either(reading.covered, mask);
    reading.lit = without(reading.lit, mask);
    return reading;
}

// A piece that is partly out of sight is taken only for the piece that was expected.
bool could_be_there(Placement placement, const FieldReading& reading, std::optional<Piece> expected) {
    int hidden = 0;
    int covered = 0;
    int unlit = 0;
    for (const auto [row, column] : placement.cells()) {
        if (row < 0) {
            ++hidden;
        } else if (reading.covered.filled(row, column)) {
            ++covered;
        } else if (!reading.lit.filled(row, column) && (!reading.faint.filled(row, column) || ++unlit > 1)) {
            return false;
        }
    }
    return hidden + covered == 0 || (placement.piece() == expected && hidden + covered <= 2);
}

// The smallest rectangle round some cells. A banner runs from wall to wall, even where it happens to match.
Board rectangle_round(const Board& cells) {
    const Column rows = rows_of(cells);
    const Column band = (Column{1} << height_of(rows)) - (rows & (0 - rows));
    int left = 0;
    int right = kColumns - 1;
    while (cells.columns[left] == 0) ++left;
    while (cells.columns[right] == 0) --right;
    const bool wide = right - left >= kColumns / 2;
    Board rectangle;
    for (int x = 0; x < kColumns; ++x) rectangle.columns[x] = wide || (x >= left && x <= right) ? band : 0;
    return rectangle;
}

// The cells without the cluster that is a piece in flight, if one is.
Board without_falling_piece(const Board& extra, const Board& stack) {
    for (Board rest = extra; rows_of(rest) != 0;) {
        const Board cluster = first_cluster(rest);
        const StackFit fit = fit_to({.lit = either(stack, cluster)}, stack);
        if (fit.airborne && (fit.piece || fit.at_top)) return without(extra, cluster);
        rest = without(rest, cluster);
    }
    return extra;
}

// A few covered cells inside a stack are taken to be filled where there is a block above them.
std::optional<PieceTrack> picked_up(const Board& stack, const Board& covered) {
    PieceTrack track{.stack = stack};
    const Column reach = (Column{2} << stack.max_height()) - 1;
    for (int x = 0; x < kColumns; ++x) {
        const int height = stack.height(x);
        track.unseen.columns[x] = covered.columns[x] & reach & ((Column{2} << height) - 1);
        track.stack.columns[x] |= covered.columns[x] & ((Column{1} << height) - 1);
    }
    if (track.unseen.cell_count() > kMostCellsGuessed || track.stack.full_rows() != 0) return std::nullopt;
    if (rows_of(stack) == 0) track.unseen = {};
    return track;
}

}  // namespace

void StackFollower::observe(Account& account, const FieldReading& reading) {
    PieceTrack& track = account.track;
    const auto fit_of = [&](const FieldReading& shown) {
        const StackFit fit = fit_to(shown, track.stack);
        const bool may_wipe = !track.flight_seen && account.filled.full_rows() != 0 &&
                              shown.moment.seconds - account.born < kLongestWipeSeconds;
        if (!may_wipe || price_of(fit) == 0) return fit;
        const StackFit wipe = fit_to_wipe(shown, account.filled, track.stack);
        return price_of(wipe) < price_of(fit) ? wipe : fit;
    };
    account.fit = fit_of(reading);
    if (price_of(account.fit) == 0) account.mask = {};
    track.masked = rows_of(account.mask) != 0;
    const FieldReading shown = behind(reading, account.mask);
    if (track.masked) account.fit = fit_of(shown);
    account.price = price_of(account.fit);
    if (track.is_overdrawn(account.fit)) {
        account.price = std::max(account.price, kOverdrawn);
    } else {
        track.note(shown, account.fit);
    }
}

void StackFollower::add_placements(Account& account, const FieldReading& reading, std::vector<Account>& born) {
    const PieceTrack& track = account.track;
    if (account.fit.errors == 0 && (account.fit.airborne || account.fit.moving_cells == 0)) return;
    if (!account.places) account.places = std::make_shared<std::vector<Placement>>(resting_places(track.stack));
    const std::optional<Piece> previewed = account.past.empty() ? std::nullopt : account.past.back()->next.value;
    const std::optional<Piece> expected = track.piece.value ? track.piece.value : previewed;
    const FieldReading shown = behind(reading, account.mask);
    Track ended;
    for (const Placement placement : *account.places) {
        Board filled = track.stack;
        filled.add(placement);
        if (filled.full_rows() == 0 && !could_be_there(placement, shown, expected)) continue;
        Account child{.track = {.stack = track.stack,
                                .arrival = placement,
                                .unseen = either(track.unseen, both(cells_of(placement), shown.covered)),
                                .last_seen = track.last_seen},
                      .filled = filled,
                      .born = reading.moment.seconds,
                      .mask = account.mask};
        lock_piece(child.track.stack, placement, RuleSet::Nes);
        child.track.unseen.remove_rows(filled.full_rows());
        observe(child, reading);
        if (child.price >= kFrameCap) continue;
        child.cost = account.cost + child.price + kPlacement + (child.track.masked ? kPlacementUnderMask : 0);
        if (!track.witnessed(placement))
            child.cost += kUnwitnessed + (expected && expected != placement.piece() ? kOtherPiece : 0);
        if (!ended) ended = std::make_shared<PieceTrack>(track);
        child.past = account.past;
        child.past.push_back(ended);
        born.push_back(std::move(child));
    }
}

// A stack that the rules have built does not change in one part while the rest stays as it was.
void StackFollower::add_mask(const Account& best, const FieldReading& reading, std::vector<Account>& born) {
    const Board& stack = best.track.stack;
    if (best.fit.errors < 3 || !best.track.arrival) return;
    const Board missing = without(stack, either(reading.lit, either(reading.covered, reading.faint)));
    const Board extra = without_falling_piece(without(reading.lit, stack), stack);
    if (rows_of(either(missing, extra)) == 0) return;
    const Board mask = either(best.mask, rectangle_round(either(missing, extra)));
    const bool like_pieces = rows_of(missing) == 0 && extra.cell_count() <= 16 && extra.cell_count() % 4 == 0;
    const bool hides_stack =
        rows_of(both(mask, stack)) != 0 && without(stack, mask).cell_count() < kFewestCellsBesideMask;
    if (mask == best.mask || like_pieces || hides_stack || mask.cell_count() > kMostMaskedCells) return;
    Account child = best;
    child.mask = mask;
    observe(child, reading);
    child.cost += kMask + child.price;
    born.push_back(std::move(child));
}

void StackFollower::add_restarts(const Account& best, const FieldReading& reading, std::vector<Account>& born) {
    const Board& lit = reading.lit;
    if ((best.fit.errors == 0 && !best.track.masked) || rows_of(lit) == 0) return;
    const bool fresh = !best.track.arrival;
    const bool established = !fresh && best.past.back()->arrival;
    const Board floor = whole_rows(row_bit(kRows - 1));
    // The piece is above the stack, or beside it, or has left cells that were taken for the stack.
    for (const Board& cells : {lit, cluster_of(lit, both(lit, floor)), both(lit, fresh ? best.track.stack : lit)}) {
        std::optional<PieceTrack> track = picked_up(below_first_empty_row(cells), reading.covered);
        if (!track) continue;
        // A cell or two that stay misread must not overturn a stack that the rules have built.
        const Board changed = differing(track->stack, best.track.stack);
        const bool guessed = rows_of(both(changed, best.track.unseen)) != 0;
        if (changed.cell_count() <= (established && !guessed && rows_of(track->stack) != 0 ? 2 : 0)) continue;
        Account child{.track = std::move(*track)};
        observe(child, reading);
        if (child.price >= kFrameCap) continue;
        const bool replaces = fresh && !best.track.rest;
        child.cost = best.cost + child.price + (replaces ? kCorrectedRestart : kRestart);
        child.past = best.past;
        if (!replaces) child.past.push_back(std::make_shared<PieceTrack>(best.track));
        born.push_back(std::move(child));
    }
}

StackFollower::Track StackFollower::see(const FieldReading& reading) {
    const Board changed = differing(reading.lit, std::exchange(last_lit_, reading.lit));
    repeats_ = rows_of(changed) == 0 ? std::min(repeats_ + 1, kRepeatsCounted + 1) : 0;
    const double weight = repeats_ == 0 ? 1 : repeats_ <= kRepeatsCounted ? kRepeatWeight : 0;
    std::vector<Account> born;
    for (Account& account : accounts_) {
        observe(account, reading);
        if (repeats_ == 0) add_placements(account, reading, born);
        if (repeats_ == 0 && &account == &accounts_.front()) {
            add_mask(account, reading, born);
            add_restarts(account, reading, born);
        }
        account.cost += weight * account.price + (rows_of(both(changed, account.mask)) != 0 ? kRestlessMask : 0);
    }
    if (weight == 0) return nullptr;
    std::ranges::move(born, std::back_inserter(accounts_));
    keep_the_best();
    return settle();
}

void StackFollower::keep_the_best() {
    std::vector<Account*> order(accounts_.size());
    std::ranges::transform(accounts_, order.begin(), [](Account& account) { return &account; });
    std::ranges::stable_sort(order, {}, &Account::cost);
    const double least = order.front()->cost;
    std::vector<Account> kept;
    kept.reserve(kCheapestKept + kFittingKept);
    for (Account* account : order) {
        account->cost -= least;
        if (account->cost > kBeam || kept.size() == kCheapestKept + kFittingKept) break;
        const auto twin = std::ranges::find_if(kept, [&](const Account& other) {
            return other.track.stack == account->track.stack && other.mask == account->mask;
        });
        if (twin == kept.end()) {
            if (kept.size() < kCheapestKept || account->price < kFrameCap) kept.push_back(std::move(*account));
        } else if (twin->cost == account->cost && twin->past == account->past) {
            twin->track.ambiguous = twin->track.ambiguous || twin->track.arrival != account->track.arrival;
        }
    }
    accounts_ = std::move(kept);
}

StackFollower::Track StackFollower::settle() {
    if (past().size() <= kUnsettledTracks) return nullptr;
    Track oldest = past().front();
    std::erase_if(accounts_, [&](const Account& other) { return other.past.size() < 2 || other.past[0] != oldest; });
    for (Account& account : accounts_) account.past.erase(account.past.begin());
    return oldest;
}

}  // namespace longbar
