#include "tracking/decode/decoder.hpp"

#include <algorithm>

#include "records/game_mode.hpp"
#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

using Hypothesis = Decoder::Hypothesis;
using Step = Decoder::Step;

// The same picture again tells less, and soon nothing.
constexpr float kRepeatWeight = 0.5F;
constexpr int kRepeatsCounted = 4;

// Old hypotheses that explain nothing all pay alike, and would keep out a dear new one for ever. So some places go to
// those that explain the latest frame, whatever they have paid so far.
constexpr std::size_t kCheapestKept = 14;
constexpr std::size_t kFittingKept = 6;
constexpr float kBeamOverPickUp = 8;
constexpr std::size_t kUnsettledTracks = 12;

constexpr double kLatestRiseSeconds = 2;  // after the last piece landed
constexpr float kLeastLight = 1.9F;
constexpr float kNoError = 0.1F;
constexpr float kManyErrors = 2.5F;
constexpr int kFewestCellsBesideMask = 8;
constexpr int kMostMaskedCells = kCells / 2;

// Every place where a piece could lock on the stack, tucks and spins included.
std::vector<Placement> resting_places(const Board& stack) {
    std::vector<Placement> places;
    const int highest = std::max(kRows - stack.max_height() - 2, 0);
    for (int orientation = 0; orientation < kOrientationCount; ++orientation) {
        for (int x = 0; x < kColumns; ++x) {
            Placement place{static_cast<Orientation>(orientation), static_cast<std::int8_t>(x), kRows - 1};
            for (bool room_below = false; place.y >= highest; --place.y) {
                const bool room = stack.fits(place);
                if (room && !room_below) places.push_back(place);
                room_below = room;
            }
        }
    }
    return places;
}

// The smallest rectangle round some cells. A banner runs from wall to wall, even where it happens to match.
Board rectangle_round(const Board& cells) {
    const auto span_of = [](unsigned bits) { return (1U << std::bit_width(bits)) - (bits & (0 - bits)); };
    const unsigned columns = span_of(columns_of(cells));
    Board rectangle;
    for (int x = 0; x < kColumns; ++x)
        rectangle.columns[x] =
            std::popcount(columns) > kColumns / 2 || (columns >> x & 1) != 0 ? span_of(rows_of(cells)) : 0;
    return rectangle;
}

// The cells without the cluster that is a piece in flight, if one is.
Board without_falling_piece(const Board& extra, const Board& stack) {
    for (const Board& cluster : clusters_of(extra)) {
        if (cluster.cell_count() <= 6 && !is_supported(cluster, stack)) return without(extra, cluster);
    }
    return extra;
}

// Hidden cells inside a stack are taken to be filled where there is a block above them.
std::optional<PieceTrack> picked_up(const Board& blocks, const Evidence& seen) {
    PieceTrack track{.stack = blocks};
    for (int x = 0; x < kColumns; ++x) {
        track.unsure.columns[x] = (Column{2} << blocks.height(x)) - 1;
        track.stack.columns[x] |= seen.hidden.columns[x] & ((Column{1} << blocks.height(x)) - 1);
    }
    track.unsure = seen.doubtful(track.unsure);
    const Column floor = (Column{1} << std::countr_one(blocks.full_rows())) - 1;
    return track.stack.full_rows() == floor ? std::optional(track) : std::nullopt;
}

bool has_step(const Hypothesis& hypothesis, const Step& step) {
    return std::ranges::count(hypothesis.past, step.key, &Step::key) > 0;
}

// A rival that is dropped leaves its doubt on the placements that it did not share, or doubted itself.
void inherit_doubts(Hypothesis& heir, const Hypothesis& rival) {
    for (Step& step : heir.past) {
        const auto twin = std::ranges::find(rival.past, step.key, &Step::key);
        step.margin = std::min(step.margin, rival.cost - heir.cost + (twin == rival.past.end() ? 0 : twin->margin));
    }
}

}  // namespace

void Decoder::fit_frame(Hypothesis& hypothesis, const Evidence& seen) const {
    const PieceTrack& track = hypothesis.track;
    const auto price_of = [&](const FrameFit& fit) {
        const bool smeared = rows_of(fit.moving) != 0 && !fit.piece && !fit.at_top;
        return std::min(
            prices_.wrong_cell * fit.errors + (smeared ? prices_.smear : 0) + (fit.ghost ? prices_.ghost : 0),
            prices_.frame);
    };
    const auto fit_behind = [&](const Board& mask) {
        const FrameFit fit = seen.fit(track.stack, mask);
        const bool may_wipe =
            !track.flight_seen && hypothesis.filled.full_rows() != track.stack.full_rows() && track.arrival;
        if (!may_wipe || price_of(fit) == 0) return fit;
        const FrameFit wipe = seen.fit_wipe(hypothesis.filled, track.stack, mask);
        return price_of(wipe) < price_of(fit) ? wipe : fit;
    };
    hypothesis.fit = fit_behind({});
    const Board explained = hypothesis.fit.airborne ? hypothesis.fit.moving : Board{};
    const Board unexplained = without(differing(seen.lit, track.stack), explained);
    if (price_of(hypothesis.fit) < kNoError || seen.weight_of(both(unexplained, hypothesis.mask)) < kNoError)
        hypothesis.mask = {};
    if (rows_of(hypothesis.mask) != 0) hypothesis.fit = fit_behind(hypothesis.mask);
    hypothesis.price = price_of(hypothesis.fit);
}

void Decoder::note_frame(Hypothesis& hypothesis, const Evidence& seen) const {
    PieceTrack& track = hypothesis.track;
    const bool was_overdue = track.is_overdue();
    const bool had_flown = track.flight_seen;
    if (track.is_another_piece(hypothesis.fit)) hypothesis.cost += prices_.lost_piece;
    track.note(seen, hypothesis.fit, hypothesis.mask);
    if (track.is_overdue() && !was_overdue) hypothesis.cost += prices_.overdue;
    const bool cleared = track.arrival && hypothesis.filled.cell_count() > track.stack.cell_count();
    if (cleared && track.flight_seen && !had_flown && !track.wipe_seen) hypothesis.cost += prices_.no_wipe;
}

void Decoder::offer(Hypothesis child, float event, const Evidence& seen) {
    fit_frame(child, seen);
    if (child.price >= prices_.frame) return;
    note_frame(child, seen);
    child.cost += event + child.price;
    born_.push_back(std::move(child));
}

void Decoder::add_locks(Hypothesis& parent, const Evidence& seen) {
    const PieceTrack& track = parent.track;
    if (!parent.places) parent.places = std::make_shared<std::vector<Placement>>(resting_places(track.stack));
    const std::optional<Piece> previewed = track.arrival ? parent.past.back().track->next.value : std::nullopt;
    const std::optional<Piece> expected = track.piece.value ? track.piece.value : previewed;
    const Board out_of_sight = either(seen.hidden, parent.mask);
    const Board walls = walls_of(track.stack);
    const bool in_sight = (parent.fit.airborne || (parent.fit.piece && parent.fit.errors < kNoError)) &&
                          !track.is_another_piece(parent.fit);
    std::shared_ptr<const PieceTrack> ended;
    for (const Placement placement : *parent.places) {
        const Board cells = cells_of(placement);
        const Board filled = either(track.stack, cells);
        const bool clears = filled.full_rows() != track.stack.full_rows();
        // Only the piece that was expected is supposed where it does not show.
        const Board unlit = without(cells, seen.lit);
        const bool shows = both(cells, seen.lit).cell_count() == 4;
        const bool may_hide =
            placement.piece() == expected && !in_sight && seen.weight_of(without(unlit, out_of_sight)) <= 1;
        if (!clears && !shows && !may_hide && !track.witnessed(placement)) continue;
        Hypothesis child{.track = {.stack = track.stack,
                                   .arrival = placement,
                                   .unsure = either(track.unsure, both(cells, out_of_sight)),
                                   .last_seen = track.last_seen,
                                   .previews = track.previews},
                         .filled = filled,
                         .born = seen.moment.seconds,
                         .mask = parent.mask,
                         .cost = parent.cost,
                         .past = parent.past};
        lock_above_floor(child.track.stack, placement);
        child.track.unsure.remove_rows(filled.full_rows() & ~track.stack.full_rows());
        if (!ended) ended = std::make_shared<PieceTrack>(track);
        child.past.push_back({ended, key_of(track.stack, placement)});
        float price = prices_.lock + (parent.mask.cell_count() > 1 ? prices_.lock_under_cover : 0);
        if (!track.witnessed(placement))
            price += prices_.unwitnessed + (track.spawn ? 0 : prices_.unseen_piece) +
                     (expected && expected != placement.piece() ? prices_.other_piece : 0);
        if (previewed) {
            const bool foretold = previewed == placement.piece();
            if (!foretold && track.previews.is_trusted()) price += prices_.other_preview;
            ++(foretold ? child.track.previews.right : child.track.previews.wrong);
        }
        if (clears && rows_of(walls) != 0) {
            Hypothesis refilled = child;
            refilled.track.stack = either(child.track.stack, walls);
            offer(std::move(refilled), price, seen);
        }
        offer(std::move(child), price, seen);
    }
}

// Rows rise as the next piece is about to appear.
void Decoder::add_rises(const Hypothesis& parent, const Evidence& seen) {
    const PieceTrack& track = parent.track;
    if (!track.arrival || seen.moment.seconds > parent.born + kLatestRiseSeconds || parent.fit.errors < kManyErrors)
        return;
    for (int rows = 1; rows <= kMostRowsRisen; ++rows) {
        const std::optional<Board> stack = risen(track.stack, rows, seen.lit);
        if (!stack) break;
        Hypothesis child = parent;
        // While the field was redrawn, the rows that had risen passed for a piece.
        if (!track.flight.empty() && rows_of(track.flight.front().cells) < row_bit(2))
            child.track = {.arrival = track.arrival,
                           .unsure = track.unsure,
                           .wipe_seen = true,
                           .last_seen = track.last_seen,
                           .previews = track.previews};
        child.track.stack = child.filled = *stack;
        child.track.least_errors = kCells;
        for (Column& column : child.track.unsure.columns) column <<= rows;
        child.places.reset();
        offer(std::move(child), prices_.rise, seen);
    }
}

// A stack that the rules have built does not change in one part while the rest stays as it was.
void Decoder::add_cover(const Hypothesis& parent, const Evidence& seen) {
    const Board& stack = parent.track.stack;
    if (parent.fit.errors < kNoError || !parent.track.arrival) return;
    const Board missing = without(stack, either(seen.lit, seen.hidden));
    const Board extra = without_falling_piece(without(seen.lit, stack), stack);
    const Board wrong = either(missing, extra);
    const bool was_seen = &parent == &best() && parent.track.least_errors < 1;
    if (wrong.cell_count() != 1 && (rows_of(wrong) == 0 || parent.fit.errors < kManyErrors || !was_seen)) return;
    const Board mask = either(parent.mask, rectangle_round(wrong));
    // One cell of them may be misread.
    const bool like_pieces = rows_of(missing) == 0 && extra.cell_count() <= 16 && (extra.cell_count() + 1) % 4 <= 1;
    const bool hides_stack =
        rows_of(both(mask, stack)) != 0 && without(stack, mask).cell_count() < kFewestCellsBesideMask;
    if (mask == parent.mask || like_pieces || hides_stack || mask.cell_count() > kMostMaskedCells) return;
    Hypothesis child = parent;
    child.mask = mask;
    offer(std::move(child), mask.cell_count() == 1 ? prices_.bad_cell : prices_.cover, seen);
}

void Decoder::add_cuts(const Hypothesis& parent, const Evidence& seen) {
    if (parent.fit.errors - parent.fit.strays < kNoError && rows_of(parent.mask) == 0) return;
    const PieceTrack& before = parent.track;
    const bool established = before.arrival && parent.past.back().track->arrival;
    const Board solid = either(seen.lit, seen.hidden);
    const Board grounded = cluster_of(solid, both(solid, whole_rows(row_bit(kRows - 1))));
    // The piece is above the stack, or beside it, or has left cells that were taken for the stack.
    const Board stacked = below_first_empty_row(solid);
    const std::array<Board, 4> guesses{stacked, grounded, before.arrival ? stacked : both(stacked, before.stack), {}};
    for (const auto* guess = guesses.begin(); guess != guesses.end(); ++guess) {
        std::optional<PieceTrack> track = picked_up(both(*guess, seen.lit), seen);
        if (!track || std::find(guesses.begin(), guess, *guess) != guess) continue;
        // A cell or two that stay misread must not overturn a stack that the rules have built.
        const Board changed = differing(track->stack, before.stack);
        const bool guessed = rows_of(both(changed, before.unsure)) != 0;
        const bool empty = rows_of(track->stack) == 0;
        if (changed.cell_count() <= (established && !guessed && !empty ? 2 : 0)) continue;
        // Only a piece in flight tells an empty field from a pause.
        const FrameFit fit = seen.fit(track->stack);
        if (empty && (!fit.airborne || !(fit.piece || fit.at_top || fit.moving.cell_count() > 5))) continue;
        // A stack on which nothing has happened yet is only corrected.
        const bool replaces = !before.arrival && !before.rest;
        Hypothesis child{.track = std::move(*track), .cost = parent.cost, .past = parent.past};
        // Every rival could have made the same cut.
        for (const Hypothesis& rival : hypotheses_) inherit_doubts(child, rival);
        if (!replaces) child.past.push_back({std::make_shared<PieceTrack>(before)});
        const float price = replaces ? prices_.frame : empty ? prices_.new_game : prices_.pick_up;
        const bool odd = !empty && !suits_stack(shown_lines_, child.track.stack);
        offer(std::move(child), price + (odd ? prices_.odd_stack : 0), seen);
    }
}

std::optional<DecodedTrack> Decoder::see(const Evidence& seen) {
    const Board changes = differing(std::exchange(last_lit_, seen.lit), seen.lit);
    const bool changed = rows_of(changes) != 0;
    const double seconds = std::min(seen.moment.seconds - std::exchange(last_seconds_, seen.moment.seconds), 1.0);
    repeats_ = changed ? 0 : std::min(repeats_ + 1, kRepeatsCounted + 1);
    if (seen.counters != ShownCounters{}) shown_lines_ = seen.counters.lines[0];
    // A blank field is a pause, whatever the stack.
    const bool blank = seen.weight_of(seen.lit) < kLeastLight;
    const float weight = blank ? 0 : changed ? 1 : repeats_ <= kRepeatsCounted ? kRepeatWeight : 0;
    for (Hypothesis& hypothesis : hypotheses_) {
        fit_frame(hypothesis, seen);
        const FrameFit& fit = hypothesis.fit;
        const bool replaced = hypothesis.track.is_another_piece(fit);
        const bool landed =
            fit.errors - fit.strays >= kNoError || fit.strays > 1 || (!fit.airborne && rows_of(fit.moving) != 0);
        if (replaced) add_locks(hypothesis, seen);
        note_frame(hypothesis, seen);
        if (changed && !blank && landed && !replaced) add_locks(hypothesis, seen);
        if (changed) add_rises(hypothesis, seen);
        if (changed && !blank && hypothesis.cost <= prices_.doubt) add_cover(hypothesis, seen);
        if (changed && !blank && &hypothesis == &best()) add_cuts(hypothesis, seen);
        hypothesis.cost += weight * hypothesis.price;
        if (hypothesis.mask.cell_count() > 1) {
            hypothesis.cost += prices_.cover_second * static_cast<float>(seconds) +
                               (rows_of(both(changes, hypothesis.mask)) != 0 ? prices_.restless_cover : 0);
        }
    }
    keep_the_best();
    if (best().past.size() <= kUnsettledTracks) return std::nullopt;

    const Step oldest = best().past.front();
    DecodedTrack settled{oldest.track, std::exchange(front_is_sure_, is_sure(oldest))};
    std::erase_if(hypotheses_,
                  [&](const Hypothesis& one) { return one.past.size() < 2 || one.past[0].key != oldest.key; });
    for (Hypothesis& hypothesis : hypotheses_) hypothesis.past.erase(hypothesis.past.begin());
    return settled;
}

void Decoder::keep_the_best() {
    std::vector<Hypothesis*> order;
    for (auto* some : {&hypotheses_, &born_}) {
        for (Hypothesis& hypothesis : *some) order.push_back(&hypothesis);
    }
    std::ranges::stable_sort(order, {}, &Hypothesis::cost);
    const float least = order.front()->cost;
    std::vector<Hypothesis> kept;
    kept.reserve(std::min(order.size(), kCheapestKept + kFittingKept));
    for (Hypothesis* hypothesis : order) {
        hypothesis->cost -= least;
        if (hypothesis->cost > prices_.pick_up + kBeamOverPickUp) break;
        const auto twin = std::ranges::find_if(kept, [&](const Hypothesis& other) {
            return other.track.stack == hypothesis->track.stack && other.mask == hypothesis->mask;
        });
        if (twin != kept.end()) {
            inherit_doubts(*twin, *hypothesis);
        } else if (kept.size() < kCheapestKept + (hypothesis->price < prices_.frame ? kFittingKept : 0)) {
            kept.push_back(std::move(*hypothesis));
        } else if (hypothesis->cost < prices_.doubt) {
            inherit_doubts(kept.front(), *hypothesis);
        }
    }
    hypotheses_ = std::move(kept);
    born_.clear();
}

bool Decoder::is_sure(const Step& step) const {
    const auto is_rival = [&](const Hypothesis& other) { return other.cost < prices_.doubt && !has_step(other, step); };
    return step.key != 0 && step.margin >= prices_.doubt && std::ranges::none_of(hypotheses_, is_rival);
}

std::vector<DecodedTrack> Decoder::unsettled() const {
    std::vector<DecodedTrack> tracks;
    bool sure = front_is_sure_;
    for (const Step& step : best().past) tracks.push_back({step.track, std::exchange(sure, is_sure(step))});
    tracks.push_back({std::make_shared<PieceTrack>(best().track), sure});
    return tracks;
}

}  // namespace longbar
