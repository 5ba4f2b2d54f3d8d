#include "tracking/decode/look.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

namespace {

constexpr float kNetworkErrs = 0.006F;    // the least chance that it leaves to any answer
constexpr float kLogOddsOfAMatch = 6;     // for a look that is just like a known one
constexpr float kLogOddsOfAGuess = 0.6F;  // these tell nothing
constexpr float kSureLogOdds = 4;
constexpr float kWeightOfAScrap = 0.3F;
constexpr float kLeastWeight = 0.12F;
constexpr int kSureSight = 240;
constexpr std::size_t kBlocksKept = 12;
constexpr double kSecondsBetweenStudies = 0.5;
constexpr double kSecondsBetweenLessons = 0.1;

// A plain banner passes for empty cells under glare, but glare comes slowly.
constexpr float kDimmestBanner = 75;
constexpr float kSuddenRise = 45;
constexpr float kGlareRisePerSecond = 12;

// From 1 for equal looks to 0 for those that differ by more than noise does.
float match(const CellLook& a, const CellLook& b) {
    int squares = 0;
    int brightest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        squares += (a[i] - b[i]) * (a[i] - b[i]);
        brightest = std::max<int>({brightest, a[i], b[i]});
    }
    const float noise = 3.5F + 0.11F * static_cast<float>(brightest);
    return std::max(1 - static_cast<float>(squares) / (a.size() * noise * noise), 0.0F);
}

float ground_of(const CellLook& look) { return *std::min_element(look.begin(), look.end() - 1) + look.back(); }

bool seems_empty(const CellSight& sight) { return sight.block + sight.junk < 128; }

// Lettering leaves gaps, so a row with much junk is covered throughout.
Board with_crowded_rows(const Board& junk) {
    constexpr int kCrowd = 5;
    constexpr int kRowsOfPanels = 3;
    Column crowded = 0;
    for (int row = kRowsOfPanels; row < kRows && (rows_of(junk) & (2 * row_bit(row) - 1)) != 0; ++row) {
        if (both(junk, whole_rows(row_bit(row))).cell_count() >= kCrowd) crowded |= row_bit(row);
    }
    return either(junk, whole_rows(crowded));
}

// A cover is large. Junk of a piece's size is more often blocks of a kind that is not known yet.
Board scraps_of(const Board& junk) {
    constexpr int kLargestScrap = 8;
    Board scraps;
    for (const Board& cluster : clusters_of(junk)) {
        if (cluster.cell_count() <= kLargestScrap && rows_of(cluster) < row_bit(1)) scraps = either(scraps, cluster);
    }
    return scraps;
}

}  // namespace

Look::Verdict Look::verdict_on(const CellSight& sight, int cell) const {
    const auto odds = [](int chance, float likeness) {
        return (static_cast<float>(chance) / 255 + kNetworkErrs) *
               (likeness > 0 ? std::exp(kLogOddsOfAMatch * likeness) : 1);
    };
    if (seems_empty(sight) && ground_of(sight.look) > std::max(kDimmestBanner, grounds_[cell] + kSuddenRise))
        return {sight, 0, true};
    float like_a_block = 0;
    for (const CellLook& look : blocks_) like_a_block = std::max(like_a_block, match(sight.look, look));
    const float block = odds(sight.block, like_a_block);
    // Until its own look is known, an empty cell is taken to be plain.
    CellLook plain{};
    std::fill_n(plain.begin(), plain.size() - 1, *std::min_element(sight.look.begin(), sight.look.end() - 1));
    // The network sees more than a look holds, such as a black block's glint. Only a look that has misled it overrules
    // it.
    const std::optional<CellLook>& known = seems_empty(sight) ? spots_[cell].empty : spots_[cell].decoy;
    const float like_empty = known || seems_empty(sight) ? match(sight.look, known.value_or(plain)) : 0;
    const float empty = odds(std::max(255 - sight.block - sight.junk, 0), like_empty);
    const float junk = static_cast<float>(sight.junk) / 255;
    // Junk may hide either, and a little of it is no reason to doubt a clear answer.
    const float hiding = junk * junk / 2;
    return {sight, std::log((block + hiding) / (empty + hiding)), junk > 2 * (block + empty)};
}

Evidence Look::weigh(const FieldReading& reading) {
    Evidence seen(reading);
    if (!reading.sights) return seen;
    if (std::abs(reading.moment.seconds - studied_at_) >= kSecondsBetweenStudies) study(reading);
    Board junk;
    seen.lit = {};
    for (int cell = 0; cell < kCells; ++cell) {
        if (has_cell(reading.covered, cell)) continue;
        Verdict& verdict = verdicts_[cell];
        if (verdict.sight != (*reading.sights)[cell] || has_cell(outdated_, cell))
            verdict = verdict_on((*reading.sights)[cell], cell);
        float weight =
            std::min((std::abs(verdict.log_odds) - kLogOddsOfAGuess) / (kSureLogOdds - kLogOddsOfAGuess), 1.0F);
        if (verdict.log_odds > 0) weight *= 1 - spots_[cell].false_light;
        if (verdict.junk) add_cell(junk, cell);
        if (verdict.junk || weight < kLeastWeight) {
            weight = 0;
            add_cell(seen.hidden, cell);
        } else if (verdict.log_odds > 0) {
            add_cell(seen.lit, cell);
        }
        seen.weights[cell] = weight;
    }
    outdated_ = both(outdated_, reading.covered);
    junk = with_crowded_rows(junk);
    const Board scraps = scraps_of(junk);
    for_each_cell(junk, [&](int cell) { seen.weights[cell] = 0; });
    for_each_cell(scraps, [&](int cell) { seen.weights[cell] = kWeightOfAScrap; });
    seen.lit = either(without(seen.lit, junk), scraps);
    seen.hidden = without(either(seen.hidden, junk), scraps);
    seen.covered = either(seen.covered, without(junk, scraps));
    return seen;
}

void Look::add_block(const CellLook& look) {
    constexpr float kSameKind = 0.6F;
    const auto known =
        std::find_if(blocks_.rbegin(), blocks_.rend(), [&](auto& kind) { return match(kind, look) > kSameKind; });
    if (known != blocks_.rend()) {
        std::rotate(known.base() - 1, known.base(), blocks_.end());
        return;
    }
    if (blocks_.size() == kBlocksKept) blocks_.erase(blocks_.begin());
    blocks_.push_back(look);
    outdated_ = whole_rows(kVisibleRows);
}

void Look::follow_grounds(const CellSights& sights, float seconds) {
    int risen = 0;
    for (int cell = 0; cell < kCells; ++cell) risen += verdicts_[cell].junk && seems_empty(sights[cell]) ? 1 : 0;
    const float rise = 2 * risen > kCells ? 255 : kGlareRisePerSecond * seconds;  // the light itself has changed
    for (int cell = 0; cell < kCells; ++cell) {
        if (!seems_empty(sights[cell])) continue;
        grounds_[cell] = std::min(ground_of(sights[cell].look), grounds_[cell] + rise);
        if (verdicts_[cell].junk) add_cell(outdated_, cell);
    }
}

void Look::study(const FieldReading& reading) {
    const CellSights& sights = *reading.sights;
    follow_grounds(sights, static_cast<float>(std::clamp(reading.moment.seconds - studied_at_, 0.0, 1.0)));
    studied_at_ = reading.moment.seconds;
    for_each_cell(below_first_empty_row(reading.lit), [&](int cell) {
        if (sights[cell].block > kSureSight && verdicts_[cell].log_odds >= 0) add_block(sights[cell].look);
    });
}

void Look::learn(const Evidence& seen, const Board& stack, const Board& placed, const FrameFit& fit) {
    constexpr float kSecondsToDistrust = 0.3F;
    constexpr float kSecondsToTrust = 2;
    if (!seen.sights) return;
    if (fit.piece && fit.airborne) crossed_ = either(crossed_, cells_of(*fit.piece));
    const auto seconds =
        static_cast<float>(std::min(std::abs(seen.moment.seconds - learnt_at_), 2 * kSecondsBetweenLessons));
    if (seconds < kSecondsBetweenLessons || !fit.airborne) return;
    learnt_at_ = seen.moment.seconds;
    const CellSights& sights = *seen.sights;
    for_each_cell(without(placed, seen.covered), [&](int cell) {
        if (!seems_empty(sights[cell])) add_block(sights[cell].look);
    });
    // No stack reaches above an empty row, and there is only one piece.
    const Board open = without(without(whole_rows(kVisibleRows), stack), neighbourhood(fit.moving));
    const Board sky = fit.piece ? whole_rows(~((Column{4} << stack.max_height()) - 1)) : Board{};
    const Board proven = either(crossed_, both(sky, aloft(without(either(seen.lit, stack), fit.moving))));
    for_each_cell(open, [&](int cell) {
        Spot& spot = spots_[cell];
        const bool empty = has_cell(proven, cell) || sights[cell].block + sights[cell].junk < 255 - kSureSight;
        if (has_cell(proven, cell) && has_cell(seen.lit, cell)) {
            spot.false_light = std::min(spot.false_light + seconds / kSecondsToDistrust, 1.0F);
        } else if (verdicts_[cell].log_odds < 0) {
            spot.false_light = std::max(spot.false_light - seconds / kSecondsToTrust, 0.0F);
        }
        if (has_cell(crossed_, cell)) grounds_[cell] = ground_of(sights[cell].look);
        if (!empty || (seems_empty(sights[cell]) ? spot.empty : spot.decoy) == sights[cell].look) return;
        if (!seems_empty(sights[cell])) spot.decoy = sights[cell].look;
        spot.empty = sights[cell].look;
        add_cell(outdated_, cell);
    });
    crossed_ = both(crossed_, neighbourhood(fit.moving));
}

}  // namespace longbar
