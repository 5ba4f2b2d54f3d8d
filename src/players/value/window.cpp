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

using value_input::kBlindRows, value_input::kFreeHand;

// Top-outs are few, so all is told coarsely or by neighbouring rows. A row of its own for each value would learn luck.
constexpr int kOctaves = 20;  // of a size that is told by its logarithm
constexpr int kLinesApart = 8;
constexpr std::array kLinesBeyond{0, 1, 12};
constexpr std::array kLinesSince{0, 5, 15};
constexpr std::array kLevels{0, 3, 9};

// Of the speed at a window's start, and of another at its end.
struct Speed {
    InputGroup mobility;
    InputGroup wary = mobility.then(kOctaves);
};

constexpr Speed kFirstSpeed{{0, kOctaves}};
constexpr Speed kLastSpeed{kFirstSpeed.wary.then(kOctaves)};
constexpr InputGroup kBold = kLastSpeed.wary.then(kOctaves);  // at the first speed
constexpr InputGroup kHand = kBold.then(kFreeHand + 1);
constexpr InputGroup kBlind = kHand.then(kBlindRows.size());
constexpr InputGroup kLinesToLast = kBlind.then(Window::kLines / kLinesApart + 2);
constexpr InputGroup kLength = kLinesToLast.then(kOctaves - 4);
constexpr InputGroup kForcedBurn = kLength.then(4);  // for the last tetris to come one line short of the cap
constexpr InputGroup kBeyond = kForcedBurn.then(2 * kLinesBeyond.size());  // to the cap, or to a hard speed
constexpr InputGroup kSince = kBeyond.then(kLinesSince.size());            // the start of a hard speed
constexpr InputGroup kLevel = kSince.then(kLevels.size());
constexpr InputGroup kBonusSize = kLevel.then(kOctaves);
constexpr InputGroup kMisdrops = kBonusSize.then(kOctaves);
enum Switch : std::uint8_t {
    kSearches,
    kFixedBonus,
    kQuickTaps,
    kDasOnlyRule,
    kPlain,
    kOnPal,
    kHardSpeed,
    kSwitchCount
};
constexpr InputGroup kSwitches = kMisdrops.then(kSwitchCount);

constexpr InputGroup kBoardBold = kSwitches.then(kOctaves);
constexpr InputGroup kBoardWary = kBoardBold.then(kOctaves);
constexpr InputGroup kBoardLeft = kBoardWary.then(kOctaves);   // what the loss leaves of the stake
constexpr InputGroup kBoardLater = kBoardLeft.then(kOctaves);  // the wary loss at the last speed
constexpr InputGroup kTop = kBoardLater.then(kRows / 2 + 1);
constexpr InputGroup kFullRows = kTop.then(kRows / 2 + 1);
constexpr InputGroup kKnowsNext = kFullRows.then(2);

}  // namespace window_input

constexpr Loss kHighBonus = 70 * kTetrisLoss;
constexpr Loss kLossUnit = kLineLoss / 64;

// Four rows, each of the step below a value or of the one above, tell it to a quarter of a step.
void add_quarters(InputGroup steps, int quarters, ActiveInputs& inputs) {
    for (int part = 0; part < 4; ++part) inputs.add(steps[std::min((quarters + part) / 4, steps.size - 1)]);
}

void add_size(InputGroup octaves, std::int64_t size, ActiveInputs& inputs) {
    add_quarters(octaves, quarter_octaves(std::max<std::int64_t>(size, 1), 1), inputs);
}

}  // namespace

ValueNet empty_forecaster() {
    return {window_input::kKnowsNext.end(), (Window::kAnswers - 1) / ValueNet::kOutputs + 1};
}

std::array<double, Window::kAnswers> Window::answers(const ValueNet& forecaster) const {
    ValueNet::Setting setting;
    forecaster.sum_shared(inputs, setting);
    std::array<double, kAnswers> shares{};
    ValueNet::Outputs outputs{};
    for (int answer = 0; answer < kAnswers; ++answer) {
        setting.head = answer / ValueNet::kOutputs;
        if (answer % ValueNet::kOutputs == 0) outputs = forecaster.forward(setting, {});
        const double output = static_cast<double>(outputs[answer % ValueNet::kOutputs]) / (1 << ValueNet::kOutputBits);
        const double shift = answer < kSoon    ? correction.top_outs + correction.sharpness * output
                             : answer == kSoon ? 0
                                               : correction.burns;
        shares[answer] = share_of_log_odds(output - usual_log_odds(answer) + shift);
    }
    return shares;
}

Windows::Windows(const ValueModel& model, const Situation& root, bool searches, Correction correction)
    : net_(model.net),
      root_(as_known_to(model, root)),
      searches_(searches),
      correction_(correction),
      moves_(legal_moves(root)),
      stretches_(outlook(net_, as_stacked_for(root_), lines_to_rate(root, kOutlookLines), legs_)),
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
        own.add(kTop[root_.board.max_height() / 2]);
        own.add(kFullRows[std::min(root_.board.cell_count() / kColumns, kRows) / 2]);
        own.add(kKnowsNext[root_.next ? 1 : 0]);
    }
    for (const int input : board_inputs_->span()) inputs.add(input);
}

// A window has 62 inputs at most.
Window Windows::at(int first, std::optional<Loss> bonus) {
    using namespace window_input;
    Window window{.first = first, .lines = std::min(Window::kLines, lines() - first), .correction = correction_};
    const int end = first + window.lines;
    window.at_cap = end == lines();
    const auto line_points = [&](int line) {
        return clear_points(4, line + 1 < lines() ? leg_at(line + 1).level : stretches_.back().end_level) / 4;
    };
    for (int line = first; line < end + (window.at_cap ? kMostOvershoot : 0); ++line) window.ideal += line_points(line);

    ActiveInputs& inputs = window.inputs;
    const auto add_speed = [&](const Speed& groups, std::size_t stretch) {
        const SpeedClass& speed = stretches_[stretch].speed;
        add_size(groups.mobility, speed.mobility, inputs);
        add_size(groups.wary, empty_losses(stretch).wary / kLossUnit, inputs);
    };
    const std::size_t now = stretch_at(first);
    const std::size_t last = stretch_at(end - 1);
    add_speed(kFirstSpeed, now);
    add_size(kBold, empty_losses(now).bold / kLossUnit, inputs);
    if (last != now) {
        add_speed(kLastSpeed, last);
        add_quarters(kLinesToLast, 4 * (stretches_[last].first - first) / kLinesApart, inputs);
    }
    inputs.add(kHand[stretches_[now].speed.hand]);
    inputs.add(kBlind[class_of(stretches_[last].speed.blind_rows, kBlindRows)]);
    if (window.lines < Window::kLines) add_in_halves(kLength, quarter_octaves(window.lines, 1), inputs);
    if (first == 0 && window.at_cap) inputs.add(kForcedBurn[forced_burn()]);
    const auto hard = std::ranges::find_if(std::span(stretches_).subspan(last + 1),
                                           [](const SpeedStretch& stretch) { return stretch.speed.hard(); });
    const bool to_cap = std::to_address(hard) == std::to_address(stretches_.end());
    inputs.add(kBeyond[2 * class_of((to_cap ? lines() : hard->first) - end, kLinesBeyond) + (to_cap ? 1 : 0)]);
    if (now > 0 && stretches_[now].speed.hard() && first - stretches_[now].first < kLinesSince.back())
        inputs.add(kSince[class_of(first - stretches_[now].first, kLinesSince)]);
    inputs.add(kLevel[class_of(leg_at(first).level, kLevels)]);
    add_in_halves(kBonusSize, quarter_octaves(bonus.value_or(leg_at(first).bonus) + kTetrisLoss, kTetrisLoss), inputs);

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
    if (stretches_[last].speed.hard()) inputs.add(kSwitches[kHardSpeed]);
    return window;
}

}  // namespace longbar
