#include "tracking/follower.hpp"

#include <algorithm>

#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

// What an account pays for a frame. The cap makes a menu or a pause cost every account the same.
constexpr double kWrongCell = 0.75;
constexpr double kSmearedPiece = 0.375;
constexpr double kOverdrawn = 0.5;
constexpr double kFrameCap = 3;
constexpr double kRepeatWeight = 0.5;
constexpr int kRepeatsCounted = 4;

// What it pays to move on.
constexpr double kPlacement = 0.5;
constexpr double kUnwitnessed = 0.75;
constexpr double kOtherPiece = 2;
constexpr double kRestart = 9;
constexpr double kCorrectedRestart = 3;

constexpr std::size_t kMaxAccounts = 16;
constexpr double kBeam = 18;
constexpr std::size_t kUnsettledTracks = 8;

double price_of(const StackFit& fit) {
    const bool smeared = fit.moving_cells > 0 && !fit.piece && !fit.at_top;
    return std::min(kWrongCell * fit.errors + (smeared ? kSmearedPiece : 0), kFrameCap);
}

// A piece that is partly out of sight is taken only for the piece that was expected.
bool could_be_there(Placement placement, const FieldReading& reading, std::optional<Piece> expected) {
    const Board cells = cells_of(placement);
    const Board in_sight = without(cells, reading.covered);
    const Board unlit = without(in_sight, reading.lit);
    if (rows_of(without(unlit, reading.faint)) != 0 || unlit.cell_count() > 1) return false;
    const int count = in_sight.cell_count();
    return count == 4 || (placement.piece() == expected && count >= (count == cells.cell_count() ? 2 : 3));
}

}  // namespace

Follower::Follower() : accounts_(1) {}

double Follower::observe(Account& account, const FieldReading& reading) {
    account.fit = fit_to(reading, account.track.stack);
    if (!account.track.flight_seen && account.filled.full_rows() != 0 && price_of(account.fit) > 0) {
        const StackFit wipe = fit_to_wipe(reading, account.filled, account.track.stack);
        if (price_of(wipe) < price_of(account.fit)) account.fit = wipe;
    }
    if (account.track.is_overdrawn(account.fit)) return std::max(price_of(account.fit), kOverdrawn);
    account.track.note(reading, account.fit);
    return price_of(account.fit);
}

void Follower::add_placements(Account& account, const FieldReading& reading, std::vector<Account>& born) {
    const PieceTrack& track = account.track;
    if (account.fit.errors == 0 && (account.fit.airborne || account.fit.moving_cells == 0)) return;
    if (!account.places) account.places = std::make_shared<std::vector<Placement>>(resting_places(track.stack));
    const std::optional<Piece> previewed = account.past.empty() ? std::nullopt : account.past.back()->next.value;
    const std::optional<Piece> expected = track.piece.value ? track.piece.value : previewed;
    std::shared_ptr<const PieceTrack> ended;
    for (const Placement placement : *account.places) {
        Board filled = track.stack;
        filled.add(placement);
        if (filled.full_rows() == 0 && !could_be_there(placement, reading, expected)) continue;
        Account child{.track = {.stack = track.stack, .arrival = placement}, .filled = filled};
        lock_piece(child.track.stack, placement, RuleSet::Nes);
        const double price = observe(child, reading);
        if (price >= kFrameCap) continue;
        const bool witnessed = track.rest && track.rest->placement == placement;
        child.cost = account.cost + price + kPlacement;
        if (!witnessed) child.cost += kUnwitnessed + (expected && expected != placement.piece() ? kOtherPiece : 0);
        if (!ended) ended = std::make_shared<PieceTrack>(track);
        child.past = account.past;
        child.past.push_back(ended);
        born.push_back(std::move(child));
    }
}

void Follower::add_restarts(const Account& best, const FieldReading& reading, std::vector<Account>& born) {
    const Board lit = without(reading.lit, reading.covered);
    if (best.fit.errors == 0 || rows_of(lit) == 0) return;
    const bool fresh = !best.track.arrival;
    const bool established = !fresh && best.past.back()->arrival;
    Board floor;
    floor.columns.fill(1);
    // The piece is above the stack, or beside it, or has left cells that were taken for the stack.
    for (const Board& cells : {lit, cluster_of(lit, both(lit, floor)), both(lit, fresh ? best.track.stack : lit)}) {
        const Board stack = below_first_empty_row(cells);
        // A cell or two that stay misread must not overturn a stack that the rules have built.
        if (stack.full_rows() != 0 || differing(stack, best.track.stack).cell_count() <= (established ? 2 : 0))
            continue;
        Account child{.track = {.stack = stack}, .past = best.past};
        const bool replaces = fresh && !best.track.rest;
        child.cost = best.cost + observe(child, reading) + (replaces ? kCorrectedRestart : kRestart);
        if (!replaces) child.past.push_back(std::make_shared<PieceTrack>(best.track));
        born.push_back(std::move(child));
    }
}

void Follower::see(const FieldReading& reading) {
    const bool curtain = (either(reading.lit, reading.covered).full_rows() & rows_of(reading.lit) & row_bit(0)) != 0;
    if (curtain) return;
    repeats_ = reading.lit == last_lit_ ? std::min(repeats_ + 1, kRepeatsCounted + 1) : 0;
    last_lit_ = reading.lit;
    const double weight = repeats_ == 0 ? 1 : repeats_ <= kRepeatsCounted ? kRepeatWeight : 0;
    std::vector<Account> born;
    for (Account& account : accounts_) {
        const double price = observe(account, reading);
        if (repeats_ == 0) add_placements(account, reading, born);
        if (repeats_ == 0 && &account == &accounts_.front()) add_restarts(account, reading, born);
        account.cost += weight * price;
    }
    if (weight == 0) return;
    std::ranges::move(born, std::back_inserter(accounts_));
    keep_the_best();
    settle();
}

void Follower::keep_the_best() {
    std::ranges::stable_sort(accounts_, {}, &Account::cost);
    std::vector<Account> kept;
    const double least = accounts_.front().cost;
    for (Account& account : accounts_) {
        account.cost -= least;
        if (account.cost > kBeam || kept.size() == kMaxAccounts) break;
        const auto twin = std::ranges::find(kept, account.track.stack, [](const Account& a) { return a.track.stack; });
        if (twin == kept.end()) {
            kept.push_back(std::move(account));
        } else if (twin->cost == account.cost && twin->past == account.past) {
            twin->track.ambiguous = twin->track.ambiguous || twin->track.arrival != account.track.arrival;
        }
    }
    accounts_ = std::move(kept);
}

void Follower::settle() {
    if (accounts_.front().past.size() <= kUnsettledTracks) return;
    const std::shared_ptr<const PieceTrack> oldest = accounts_.front().past.front();
    std::erase_if(accounts_, [&](const Account& other) { return other.past.size() < 2 || other.past[0] != oldest; });
    for (Account& account : accounts_) account.past.erase(account.past.begin());
    settled_placements_ += oldest->arrival ? 1 : 0;
    settled_.push_back(*oldest);
}

std::int64_t Follower::placements() const {
    const Account& best = accounts_.front();
    return settled_placements_ + (best.track.arrival ? 1 : 0) +
           std::ranges::count_if(best.past, [](const auto& track) { return track->arrival.has_value(); });
}

std::vector<GameRecord> Follower::games() const {
    std::vector<PieceTrack> tracks = settled_;
    for (const auto& track : accounts_.front().past) tracks.push_back(*track);
    tracks.push_back(accounts_.front().track);
    return games_of(tracks);
}

}  // namespace longbar
