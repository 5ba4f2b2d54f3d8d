#include "players/marathon/marathon.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "core/drops.hpp"
#include "host/shipped_players.hpp"
#include "players/make_player.hpp"
#include "support/boards.hpp"

namespace longbar {
namespace {

// The inputs, cell by cell. Level 0 is the lowest row of the view.
std::vector<int> plain_view(const Board& board, int hidden) {
    using namespace view_input;
    const auto empty = [&](int x, int level) {
        return level >= 0 && level + hidden >= 0 && !board.filled(kRows - 1 - level - hidden, x);
    };
    std::vector<int> inputs;
    std::array<int, kColumns> heights{};
    std::array<int, kViewRows> holes_in_row{};
    for (int x = 0; x < kColumns; ++x) {
        heights[x] = std::max(board.height(x) - hidden, 0);
        int under = 0;
        for (int depth = 0; depth < 6; ++depth) under |= empty(x, heights[x] - 2 - depth) << depth;
        for (int level = 0; level < heights[x]; ++level) holes_in_row[level] += empty(x, level);
        inputs.push_back(kColumn + x * kPerColumn + heights[x] * 64 + under);
    }
    const int top = std::ranges::max(heights);
    for (int depth = 0; depth < kDepths; ++depth) {
        int cells = 0;
        for (int x = 0; x < kColumns; ++x) cells |= empty(x, std::max(top, 1) - 1 - depth) << x;
        inputs.push_back(kRow + depth * kPerRow + cells);
    }
    const auto step = [&](int x) { return std::clamp(heights[x + 1] - heights[x], -4, 4) + 4; };
    for (int x = 0; x + 3 < kColumns; ++x)
        inputs.push_back(kSteps + x * kPerSteps + step(x) * 81 + step(x + 1) * 9 + step(x + 2));
    int step_set = 0;
    for (int x = 0; x + 1 < kColumns; ++x) step_set |= (1 << step(x) >> 2) & 31;
    int holes = 0;
    for (const int count : holes_in_row) holes += count;
    const auto whole_rows = static_cast<int>(std::ranges::count(holes_in_row, 0));
    inputs.insert(inputs.end(), {kStepSet + step_set, kTop + top, kRowsWithHoles + kViewRows - whole_rows,
                                 kHoles + std::min(holes, kMostHoles)});
    return inputs;
}

std::vector<int> inputs_in(const Views& views, int board) {
    const ActiveInputs active = views.of(board);
    return {active.span().begin(), active.span().end()};
}

void check_views(const Board& board, int height, Piece piece) {
    const int hidden = hidden_rows(board.max_height(), height);
    Views views;
    view_drops(Stack(board), height, piece, views);
    int index = 0;
    for (const Drop& drop : drops_of(piece)) {
        const Placement landed = dropped(board, drop.placement.orientation, drop.placement.x);
        const bool legal = landed.cells().front().row >= kRows - height;
        Board after = board;
        if (legal) after.lock(landed);
        const bool seen = legal && after.max_height() - hidden <= kViewRows;
        ASSERT_EQ(views.room[index++] >= 0, seen);
        if (!seen) continue;
        ASSERT_EQ(inputs_in(views, index - 1), plain_view(after, hidden)) << height << " rows:" << after;
        const Stack stack(after);
        Views alone;
        view_stacks({&stack, 1}, hidden, alone);
        ASSERT_EQ(inputs_in(alone, 0), inputs_in(views, index - 1));
    }
}

TEST(Marathon, SeesWhatThePlainTwinSeesOnEveryInstructionSet) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
        Random random(1);
        for (int round = 0; round < 300 && !HasFailure(); ++round) {
            const int height = random.between(kMinHeight, kRows);
            check_views(random_board(random, height), height, draw_uniformly(random));
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

Series marathon_series(int height, std::size_t games, std::int64_t max_lines) {
    Series series{.rules = default_rules(RuleSet::Research), .games = games};
    series.rules.height = height;
    series.rules.max_lines = max_lines;
    return series;
}

TEST(Marathon, ItsFastPathPlaysTheMovesThatItRatesBest) {
    const auto player = load_player("marathon").value();
    Executor executor;
    for (const int height : {5, 10, 20}) {
        Series series = marathon_series(height, 4, 400);
        const SeriesResult fast = play_series(*player, series, executor);
        series.record = true;
        EXPECT_EQ(fast.games, play_series(*player, series, executor).games) << height;
    }
}

TEST(Marathon, DigsItsWayDownFromAboveItsView) {
    const auto player = load_player("marathon").value();
    Series series = marathon_series(kRows, 10, 200);
    for (int row = 7; row < kRows; ++row) {
        for (int x = 0; x < kColumns; ++x) {
            if (x != row * 3 % kColumns) series.start.board.fill(row, x);
        }
    }
    series.record = true;
    Executor executor;
    for (const GameRecord& record : play_series(*player, series, executor).records) {
        EXPECT_LT(record.turns.back().board.max_height(), 9);
    }
}

TEST(Marathon, OutlivesSurvivorOnAShortBoard) {
    const auto lines_of = [](const char* name) {
        Executor executor;
        const SeriesResult played =
            play_series(*load_player(name).value(), marathon_series(7, 100, kNoLineCap), executor);
        return summarize(played.games, RuleSet::Research).lines.mean;
    };
    EXPECT_GT(lines_of("marathon"), lines_of("survivor"));
}

TEST(Marathon, RiskIsTheMeanOverThePieces) {
    MarathonModel model;
    for (int piece = 0; piece < kPieceCount; ++piece)
        model.net.heads[0].output.biases[piece] = (piece == 0 ? 5 : 1) << (ValueNet::kOutputBits - 1);
    const Stack empty;
    Views views;
    view_stacks({&empty, 1}, 0, views);
    EXPECT_NEAR(log_risk(model.risk_of(views, 0)), kFirstLogRisk + 0.5 + std::log2(10.0 / 7), 1e-3);
}

TEST(Marathon, ItsFileIsStoredExactlyAndANewerOneIsRefused) {
    const TensorFile shipped = read_player_file("marathon").and_then(parse_tensor_file).value();
    TensorFile again = load_marathon_model(shipped).value().file();
    for (const auto& [name, tensor] : shipped.tensors) EXPECT_TRUE(again.tensors[name].bytes == tensor.bytes) << name;
    again.metadata["version"] = "2";
    EXPECT_THAT(make_player(format_tensor_file(again)).error().message, testing::HasSubstr("version"));
}

}  // namespace
}  // namespace longbar
