#include "players/value/window.hpp"

#include <algorithm>
#include <limits>

#include "core/piece_source.hpp"
#include "nes/reach.hpp"
#include "nes/slips.hpp"
#include "players/score_forecast.hpp"
#include "players/value/horizon.hpp"

namespace longbar {

namespace {

// Changing any of these changes the meaning of stored forecasters.
namespace window_input {

using value_input::kFreeHand, value_input::kRowCounts, value_input::kSpeeds;

constexpr int kOctaves = 20;  // of a size that is told by its logarithm
constexpr int kMostMobility = 31;
constexpr std::array kLinesBeyond{0, 1, 3, 6, 10, 15, 22, 32};
constexpr std::array kLinesSince{0, 2, 4, 7, 11, 16};
constexpr std::array kLevels{0, 1, 2, 3, 5, 8, 12, 18, 29, 60};

// Of the speed at a window's start, and of another at its end.
struct Speed {
    InputGroup hand_and_gravity;
    InputGroup mobility = hand_and_gravity.then(kMostMobility + 1);
    InputGroup blind_rows = mobility.then(kRowCounts);
    InputGroup bold = blind_rows.then(kOctaves);
    InputGroup wary = bold.then(kOctaves);
};

constexpr Speed kFirstSpeed{{0, (kFreeHand + 1) * kSpeeds}};
constexpr Speed kLastSpeed{kFirstSpeed.wary.then(kFirstSpeed.hand_and_gravity.size)};
constexpr InputGroup kLinesToLast = kLastSpeed.wary.then(Window::kLines + 1);
constexpr InputGroup kLength = kLinesToLast.then(Window::kLines + 1);
constexpr InputGroup kBeyond = kLength.then(2 * kLinesBeyond.size());  // to the cap, or to a hard speed
constexpr InputGroup kSince = kBeyond.then(kLinesSince.size());
constexpr InputGroup kLevel = kSince.then(kLevels.size());
constexpr InputGroup kBonusSize = kLevel.then(kOctaves);
constexpr InputGroup kMisdrops = kBonusSize.then(kOctaves);
enum Switch : std::uint8_t { kSearches, kFixedBonus, kQuickTaps, kDasOnlyRule, kPlain, kOnPal, kSwitchCount };
constexpr InputGroup kSwitches = kMisdrops.then(kSwitchCount);

constexpr InputGroup kBoardBold = kSwitches.then(kOctaves);
constexpr InputGroup kBoardWary = kBoardBold.then(kOctaves);
constexpr InputGroup kBoardLeft = kBoardWary.then(kOctaves);   // what the loss leaves of the stake
constexpr InputGroup kBoardLater = kBoardLeft.then(kOctaves);  // the wary loss at the last speed
constexpr InputGroup kTop = kBoardLater.then(kRows + 1);
constexpr InputGroup kFullRows = kTop.then(kRows + 1);
constexpr InputGroup kKnowsNext = kFullRows.then(2);

}  // namespace window_input

constexpr int kHeadsEach = 2;
constexpr Loss kHighBonus = 70 * kTetrisLoss;
constexpr Loss kLossUnit = kLineLoss / 64;

// Four rows, each of the octave below the size or of the one above, tell it to a quarter of an octave.
void add_size(InputGroup octaves, std::int64_t size, ActiveInputs& inputs) {
    constexpr int kParts = 4;
    const int quarters = std::min(quarter_octaves(std::max<std::int64_t>(size, 1), 1), kParts * (octaves.size - 1));
    for (int part = 0; part < kParts; ++part) inputs.add(octaves[(quarters + part) / kParts]);
}

}  // namespace

ValueNet empty_forecaster() { return {window_input::kKnowsNext.end(), 4 * kHeadsEach}; }

std::array<double, Window::kAnswers> Window::answers(const ValueNet& forecaster) const {
    ValueNet::Setting setting;
    forecaster.sum_shared(inputs, setting);
    std::array<double, kAnswers> shares{};
    ValueNet::Outputs outputs{};
    for (int answer = 0; answer < kAnswers; ++answer) {
        setting.head = first_head + answer / ValueNet::kOutputs;
        if (answer % ValueNet::kOutputs == 0) outputs = forecaster.forward(setting, {});
        const double output = static_cast<double>(outputs[answer % ValueNet::kOutputs]) / (1 << ValueNet::kOutputBits);
        shares[answer] = share_of_log_odds(output - usual_log_odds(answer));
    }
    return shares;
}

Windows::Windows(const ValueModel& model, const Situation& root, bool searches)
    : net_(model.net),
      root_(as_known_to(model, root)),
      searches_(searches),
      moves_(legal_moves(root)),
      has_moves_(!moves_.empty()),
      stretches_(outlook(net_, root_, lines_to_rate(root, kOutlookLines), legs_)),
      empty_losses_(stretches_.size()) {
    root_.rules.limits.misdrops = root.rules.limits.misdrops;
}

std::size_t Windows::stretch_at(int line) const {
    return std::ranges::upper_bound(stretches_, line, {}, &SpeedStretch::first) - stretches_.begin() - 1;
}

const Leg& Windows::leg_at(int line) const { return *(std::ranges::upper_bound(legs_, line, {}, &Leg::first) - 1); }

const Windows::Losses& Windows::empty_losses(std::size_t stretch) {
    std::optional<Losses>& known = empty_losses_[stretch];
    if (!known) {
        const SpeedClass& speed = stretches_[stretch].speed;
        known = {empty_board_loss(net_, steady_stage(net_, speed, {}, 0)),
                 empty_board_loss(net_, steady_stage(net_, speed, {}, kHighBonus))};
    }
    return *known;
}

// Of the best of these moves.
Windows::Losses Windows::losses_at(const SpeedClass& speed, std::span<const Move> moves) const {
    const auto least_with = [&](Loss bonus) {
        const Stage stage = steady_stage(net_, speed, {}, bonus);
        PerPiece<Loss> least;
        least.fill(stage.stake);
        for (const Move move : moves) {
            Board board = root_.board;
            const int rows = std::min(lock_piece(board, move.placement, root_.rules.set), 4);
            const PerPiece<Loss> losses = stage.losses(net_, board, move.das_charge);
            for (int next = 0; next < kPieceCount; ++next)
                least[next] = std::min(least[next], stage.loss_through(rows, stage, losses[next]));
        }
        return root_.next ? least[index_of(*root_.next)] : expected_after(root_.piece, least);
    };
    return {least_with(0), least_with(kHighBonus)};
}

void Windows::add_board(std::size_t last_stretch, ActiveInputs& inputs) {
    using namespace window_input;
    if (!board_inputs_) {
        ActiveInputs& own = board_inputs_.emplace();
        const Losses now = losses_at(stretches_.front().speed, moves_);
        add_size(kBoardBold, now.bold / kLossUnit, own);
        add_size(kBoardWary, now.wary / kLossUnit, own);
        add_size(kBoardLeft, (kLinesInSight * kLineLoss + kHighBonus - now.wary) / kLossUnit, own);
        if (last_stretch > 0) {
            const Stage later = steady_stage(net_, stretches_[last_stretch].speed, {}, kHighBonus);
            add_size(kBoardLater, later.losses(net_, root_.board, root_.das_charge)[index_of(root_.piece)] / kLossUnit,
                     own);
        }
        own.add(kTop[root_.board.max_height()]);
        own.add(kFullRows[std::min(root_.board.cell_count() / kColumns, kRows)]);
        own.add(kKnowsNext[root_.next ? 1 : 0]);
    }
    for (const int input : board_inputs_->span()) inputs.add(input);
}

Window Windows::at(int first, std::optional<Loss> bonus) {
    using namespace window_input;
    Window window{.first = first, .lines = std::min(Window::kLines, lines() - first)};
    const int end = first + window.lines;
    window.at_cap = end == lines();
    const auto line_points = [&](int line) {
        return clear_points(4, line + 1 < lines() ? leg_at(line + 1).level : stretches_.back().end_level) / 4;
    };
    for (int line = first; line < end + (window.at_cap ? kMostOvershoot : 0); ++line) window.ideal += line_points(line);

    ActiveInputs& inputs = window.inputs;
    const auto add_speed = [&](const Speed& groups, std::size_t stretch) {
        const SpeedClass& speed = stretches_[stretch].speed;
        inputs.add(groups.hand_and_gravity[speed.hand * kSpeeds + speed.gravity]);
        inputs.add(groups.mobility[std::min(speed.mobility, kMostMobility)]);
        inputs.add(groups.blind_rows[speed.blind_rows]);
        add_size(groups.bold, empty_losses(stretch).bold / kLossUnit, inputs);
        add_size(groups.wary, empty_losses(stretch).wary / kLossUnit, inputs);
    };
    const std::size_t now = stretch_at(first);
    const std::size_t last = stretch_at(end - 1);
    add_speed(kFirstSpeed, now);
    if (last != now) {
        add_speed(kLastSpeed, last);
        inputs.add(kLinesToLast[stretches_[last].first - first]);
    }
    inputs.add(kLength[window.lines]);
    const auto hard = std::ranges::find_if(std::span(stretches_).subspan(last + 1),
                                           [](const SpeedStretch& stretch) { return stretch.speed.hard(); });
    const bool to_cap = std::to_address(hard) == std::to_address(stretches_.end());
    inputs.add(kBeyond[2 * class_of((to_cap ? lines() : hard->first) - end, kLinesBeyond) + (to_cap ? 1 : 0)]);
    if (now > 0 && first - stretches_[now].first < kLinesSince.back())
        inputs.add(kSince[class_of(first - stretches_[now].first, kLinesSince)]);
    inputs.add(kLevel[class_of(leg_at(first).level, kLevels)]);
    add_size(kBonusSize, (bonus.value_or(leg_at(first).bonus) + kTetrisLoss) / kLineLoss, inputs);

    const Rules& rules = root_.rules;
    const InputLimits limits = rules.set == RuleSet::Nes ? rules.limits : InputLimits{};
    if (limits.misdrops > 0) add_size(kMisdrops, misdrop_share(limits), inputs);
    for (const auto& [which, on] : {std::pair(kSearches, searches_),
                                    {kFixedBonus, bonus.has_value()},
                                    {kQuickTaps, limits.quick_tap},
                                    {kDasOnlyRule, limits.das_only},
                                    {kPlain, limits.plain_moves},
                                    {kOnPal, rules.region == Region::Pal}}) {
        if (on) inputs.add(kSwitches[which]);
    }
    if (first == 0) add_board(last, inputs);
    window.first_head = kHeadsEach * ((first == 0 ? 0 : 2) + (stretches_[last].speed.hard() ? 1 : 0));
    return window;
}

}  // namespace longbar
