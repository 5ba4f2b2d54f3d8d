#include "records/follower.hpp"

#include <algorithm>

#include "records/cell_sets.hpp"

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
constexpr std::size_t kUnsettledStays = 8;

double price_of(const Glance& glance) {
    const bool smeared = glance.moving_cells > 0 && !glance.piece && !glance.at_top;
    return std::min(kWrongCell * glance.errors + (smeared ? kSmearedPiece : 0), kFrameCap);
}

// A piece that is partly out of sight is taken only for the piece that was expected.
bool could_be_there(Placement placement, const Sighting& sighting, std::optional<Piece> expected) {
    const Board cells = cells_of(placement);
    const Board in_sight = without(cells, sighting.covered);
    const Board unlit = without(in_sight, sighting.lit);
    if (rows_of(without(unlit, sighting.faint)) != 0 || unlit.cell_count() > 1) return false;
    const int count = in_sight.cell_count();
    return count == 4 || (placement.piece() == expected && count >= (count == cells.cell_count() ? 2 : 3));
}

}  // namespace

Follower::Follower() : accounts_(1) {}

double Follower::observe(Account& account, const Sighting& sighting) {
    account.glance = glance_at(sighting, account.stay.stack);
    if (!account.stay.flight_seen && account.filled.full_rows() != 0 && price_of(account.glance) > 0) {
        const Glance wipe = glance_at_wipe(sighting, account.filled, account.stay.stack);
        if (price_of(wipe) < price_of(account.glance)) account.glance = wipe;
    }
    if (account.stay.is_overdrawn(account.glance)) return std::max(price_of(account.glance), kOverdrawn);
    account.stay.note(sighting, account.glance);
    return price_of(account.glance);
}

void Follower::add_placements(Account& account, const Sighting& sighting, std::vector<Account>& born) {
    const Stay& stay = account.stay;
    if (account.glance.errors == 0 && (account.glance.airborne || account.glance.moving_cells == 0)) return;
    if (!account.places) account.places = std::make_shared<std::vector<Placement>>(resting_places(stay.stack));
    const std::optional<Piece> previewed = account.past.empty() ? std::nullopt : account.past.back()->next.value;
    const std::optional<Piece> expected = stay.piece.value ? stay.piece.value : previewed;
    std::shared_ptr<const Stay> ended;
    for (const Placement placement : *account.places) {
        Board filled = stay.stack;
        filled.add(placement);
        if (filled.full_rows() == 0 && !could_be_there(placement, sighting, expected)) continue;
        Account child{.stay = {.stack = stay.stack, .arrival = placement}, .filled = filled};
        lock_piece(child.stay.stack, placement, RuleSet::Nes);
        const double price = observe(child, sighting);
        if (price >= kFrameCap) continue;
        const bool witnessed = stay.rest && stay.rest->placement == placement;
        child.cost = account.cost + price + kPlacement;
        if (!witnessed) child.cost += kUnwitnessed + (expected && expected != placement.piece() ? kOtherPiece : 0);
        if (!ended) ended = std::make_shared<Stay>(stay);
        child.past = account.past;
        child.past.push_back(ended);
        born.push_back(std::move(child));
    }
}

void Follower::add_restarts(const Account& best, const Sighting& sighting, std::vector<Account>& born) {
    const Board lit = without(sighting.lit, sighting.covered);
    if (best.glance.errors == 0 || rows_of(lit) == 0) return;
    const bool fresh = !best.stay.arrival;
    const bool established = !fresh && best.past.back()->arrival;
    Board floor;
    floor.columns.fill(1);
    // The piece is above the stack, or beside it, or has left cells that were taken for the stack.
    for (const Board& cells : {lit, cluster_of(lit, both(lit, floor)), both(lit, fresh ? best.stay.stack : lit)}) {
        const Board stack = below_first_empty_row(cells);
        // A cell or two that stay misread must not overturn a stack that the rules have built.
        if (stack.full_rows() != 0 || differing(stack, best.stay.stack).cell_count() <= (established ? 2 : 0)) continue;
        Account child{.stay = {.stack = stack}, .past = best.past};
        const bool replaces = fresh && !best.stay.rest;
        child.cost = best.cost + observe(child, sighting) + (replaces ? kCorrectedRestart : kRestart);
        if (!replaces) child.past.push_back(std::make_shared<Stay>(best.stay));
        born.push_back(std::move(child));
    }
}

void Follower::see(const Sighting& sighting) {
    const bool curtain = (either(sighting.lit, sighting.covered).full_rows() & rows_of(sighting.lit) & row_bit(0)) != 0;
    if (curtain) return;
    repeats_ = sighting.lit == last_lit_ ? std::min(repeats_ + 1, kRepeatsCounted + 1) : 0;
    last_lit_ = sighting.lit;
    const double weight = repeats_ == 0 ? 1 : repeats_ <= kRepeatsCounted ? kRepeatWeight : 0;
    std::vector<Account> born;
    for (Account& account : accounts_) {
        const double price = observe(account, sighting);
        if (repeats_ == 0) add_placements(account, sighting, born);
        if (repeats_ == 0 && &account == &accounts_.front()) add_restarts(account, sighting, born);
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
        const auto twin = std::ranges::find(kept, account.stay.stack, [](const Account& a) { return a.stay.stack; });
        if (twin == kept.end()) {
            kept.push_back(std::move(account));
        } else if (twin->cost == account.cost && twin->past == account.past) {
            twin->stay.ambiguous = twin->stay.ambiguous || twin->stay.arrival != account.stay.arrival;
        }
    }
    accounts_ = std::move(kept);
}

void Follower::settle() {
    if (accounts_.front().past.size() <= kUnsettledStays) return;
    const std::shared_ptr<const Stay> oldest = accounts_.front().past.front();
    std::erase_if(accounts_, [&](const Account& other) { return other.past.size() < 2 || other.past[0] != oldest; });
    for (Account& account : accounts_) account.past.erase(account.past.begin());
    settled_placements_ += oldest->arrival ? 1 : 0;
    settled_.push_back(*oldest);
}

std::int64_t Follower::placements() const {
    const Account& best = accounts_.front();
    return settled_placements_ + (best.stay.arrival ? 1 : 0) +
           std::ranges::count_if(best.past, [](const auto& stay) { return stay->arrival.has_value(); });
}

std::vector<GameRecord> Follower::games() const {
    std::vector<Stay> stays = settled_;
    for (const auto& stay : accounts_.front().past) stays.push_back(*stay);
    stays.push_back(accounts_.front().stay);
    return games_of(stays);
}

}  // namespace longbar
