#include <gmock/gmock.h>

#include "core/drops.hpp"
#include "core/notation.hpp"
#include "nes/console.hpp"
#include "review/explain/marks.hpp"
#include "review/judge/judge.hpp"
#include "support/boards.hpp"
#include "support/reviewed_game.hpp"

namespace longbar {
namespace {

using testing::HasSubstr;

constexpr Rating kTetris = clear_points(4, 18);

// Holds one placement better than all others, by a given margin, so that a reason depends on the boards alone.
// Of the next piece's moves it likes the cleanest and lowest.
class Partial : public Player {
public:
    Partial(const Board& board, Placement liked, double tetrises) : board_(board), liked_(liked), tetrises_(tetrises) {}

    std::optional<Placement> liked_blind;  // without the next piece

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override {
        const Placement liked = situation.next ? liked_ : liked_blind.value_or(liked_);
        std::ranges::transform(moves, ratings.begin(), [&](Move move) -> Rating {
            if (situation.board == board_) return move.placement == liked ? std::llround(tetrises_ * kTetris) : 0;
            Board after = situation.board;
            after.lock(move.placement);
            Rating rating = move.placement.y;
            for (const Column column : after.columns) rating -= 100 * std::popcount(holes_of(column));
            return rating - 10 * after.height(kColumns - 1);
        });
    }
    bool rates_in_points() const override { return true; }

private:
    Board board_;
    Placement liked_;
    double tetrises_;
};

// In the rows, p marks the played piece, b the better one, and * a cell of both.
struct Drawn {
    explicit Drawn(std::string_view rows) {
        const auto cells_of = [&](std::string_view marks) {
            std::string some(rows);
            for (char& cell : some) cell = marks.find(cell) == std::string_view::npos ? '.' : '#';
            return drawn_board(some);
        };
        const auto piece_of = [&](std::string_view marks) {
            Cells cells;
            auto cell = cells.begin();
            for (int index = 0; index < kCells; ++index) {
                if (cells_of(marks).filled(index / kColumns, index % kColumns))
                    *cell++ = {index / kColumns, index % kColumns};
            }
            return placement_of(cells).value();
        };
        turn = {.board = cells_of("#"), .placement = piece_of("p*"), .level = 18, .lines = 10};
        better = piece_of("b*");
    }

    MoveReview review(const Player& judge, InputLimits limits = {}) const {
        return review_move(turn, Appraisal(situation_of(turn, {.limits = limits}), {}, judge));
    }
    MoveReview review(InputLimits limits = {}) const { return review(Partial(turn.board, better, 0.5), limits); }

    Turn turn;
    Placement better;
};

void expect(const MoveReview& move, ErrorKind kind, std::string_view reason) {
    ASSERT_TRUE(move.diagnosis) << reason;
    EXPECT_EQ(name_of(move.diagnosis->kind()), name_of(kind)) << reason;
    EXPECT_EQ(move.reason(), reason);
}

TEST(Reasons, TellOfBadIdeas) {
    expect(Drawn("pp........"
                 "pp...bb..."
                 "#.###bb##.")
               .review(),
           ErrorKind::Stacking, "This makes a hole in column 2. Better: columns 6-7.");
    expect(Drawn("bb......pp"
                 "bb......pp"
                 "#########."
                 "#########."
                 "#########."
                 "#########.")
               .review(),
           ErrorKind::Stacking, "This covers the well. Better: columns 1-2.");
    expect(Drawn("pppp......"
                 "#########b"
                 "#########b"
                 "#########b"
                 "#########b")
               .review(),
           ErrorKind::Stacking, "This passes up a tetris. Better: upright in column 10.");
}

TEST(Reasons, TellOfABurn) {
    expect(Drawn("b........."
                 "bbb....ppp"
                 "#########p")
               .review(),
           ErrorKind::Burn, "This burns a single. Better: flat in columns 1-3.");
}

TEST(Reasons, MarkTheCellsThatTheySpeakOfAsTheyLayBeforeTheClear) {
    const MoveReview move = Drawn(
                                ".......bb."
                                "...pp..bb."
                                "###pp#####"
                                "###.######")
                                .review();
    EXPECT_EQ(format_marks(move.diagnosis.value().highlight), "19:3");
}

TEST(Reasons, TellOfMisdrops) {
    expect(Drawn("....pp...."
                 "...b*p...."
                 "###bb####."
                 "#########.")
               .review(),
           ErrorKind::Misdrop, "This makes an overhang in column 5. Better: 1 column left.");
}

const Drawn kShort(
    ".p........"
    ".p........"
    "bp........"
    "bp........"
    "b########."
    "b########.");

TEST(Reasons, TellALostChargeFromAMisdropByThePath) {
    Drawn drawn = kShort;
    drawn.turn.das_charge = kFullCharge;
    const auto shifted_at = [&](std::initializer_list<int> frames) {
        Placement at = spawn_placement(Piece::I).turned(1);
        drawn.turn.path = {{at, 0}};
        for (const int frame : frames)
            drawn.turn.path.push_back({at = at.moved(-1, 0), static_cast<float>(frame) / 60});
        return drawn.review({.das = true});
    };
    EXPECT_EQ(shifted_at({1, 7, 13, 19}).diagnosis->kind(), ErrorKind::Misdrop);
    const MoveReview late = shifted_at({1, 17, 23, 29});
    EXPECT_EQ(late.diagnosis->kind(), ErrorKind::LostCharge);
    EXPECT_THAT(std::string(late.reason()), HasSubstr("no DAS charge to reach column 1"));
    EXPECT_EQ(late.diagnosis->cause, Cause::Hands);
    EXPECT_EQ(late.diagnosis->meant, drawn.better);
}

TEST(Reasons, TellOfAMissedAdjustmentWithItsFollowUp) {
    Drawn drawn(
        "p........."
        "pp...b...."
        "#p###bb##."
        "######b##.");
    drawn.turn.next = Piece::S;
    Partial judge(drawn.turn.board, drawn.better, 0.5);
    judge.liked_blind = drawn.turn.placement;
    const MoveReview move = drawn.review(judge);
    ASSERT_TRUE(move.diagnosis);
    EXPECT_EQ(move.diagnosis->kind(), ErrorKind::Adjustment);
    EXPECT_EQ(move.diagnosis->loss_without_next, 0);
    Board after = drawn.turn.board;
    after.lock(move.best);
    EXPECT_EQ(move.diagnosis->follow_up->piece(), Piece::S);
    EXPECT_TRUE(after.rests(*move.diagnosis->follow_up));
}

TEST(Judging, AMoveIsFlaggedOnlyIfTheDeeperSearchIsSureOfIt) {
    const Drawn drawn(
        "pp........"
        "pp...bb..."
        "#.###bb##.");
    const auto judged = [&](double first, double second, int nodes) {
        const auto partial = [&](double tetrises) {
            return std::make_unique<Partial>(drawn.turn.board, drawn.better, tetrises);
        };
        DeepJudge judge(partial(first));
        judge.add_twin(partial(second), nodes);
        return drawn.review(judge);
    };
    EXPECT_EQ(judged(0.5, 0.02, 20'000).grade(), Grade::Good);
    EXPECT_EQ(judged(0.5, 0.6, 20'000).severity, 0.5);
    EXPECT_EQ(judged(1, 0.14, 20'000).grade(), Grade::Good);
    EXPECT_EQ(judged(1, 0.14, 20'000).severity, 0.14);
    EXPECT_EQ(judged(1, 0.14, 200'000).grade(), Grade::Inaccuracy);
}

TEST(Judging, TheWeightFollowsWhatIsAtStake) {
    const auto judged = [](double tetrises) {
        return kShort.review(Partial(kShort.turn.board, kShort.better, tetrises));
    };
    EXPECT_EQ(judged(2).weight, 2);
    EXPECT_EQ(judged(400).severity, 400);
    EXPECT_EQ(judged(400).weight, 4) << "most moves lose as much";
    EXPECT_EQ(judged(0.2).weight, 1) << "it loses all there was to lose";
    EXPECT_EQ(judged(0.01).grade(), Grade::Good);
}

// Lets pieces fall where they appear, until the stack is at the top.
void top_out(GameRecord& record) {
    while (true) {
        Board board = record.turns.back().board;
        board.lock(record.turns.back().placement);
        const Piece piece = kPieces[record.turns.size() % kPieceCount];
        if (!board.fits(spawn_placement(piece).moved(0, 1))) return;
        record.turns.push_back({.board = board, .placement = dropped(board, spawn_orientation(piece), 5), .level = 18});
    }
}

TEST(Judging, ADeliberateTopOutIsNoStringOfBlunders) {
    const auto judge = shipped("champion");
    GameRecord record = played(*judge, {}, 30);
    top_out(record);
    const GameReview review = reviewed(record, *judge);
    ASSERT_GE(review.moves.size(), 36);
    EXPECT_EQ(review.tally.grades[static_cast<int>(Grade::Blunder)], 0);
    EXPECT_EQ(review.moves.back().excuse, Excuse::TopOut);
    EXPECT_GT(review.tally.accuracy.mean(), 0.9);
}

TEST(Judging, AHungPieceIsChargedAndTheScrambleAfterItIsNot) {
    Board board;
    for (int column = 0; column < 9; ++column) board.columns[column] = column == 0 ? 0b1111 : 0b1111111111;
    const auto judge = shipped("champion");
    PlacementGame game({.start_level = 19, .limits = {.tap_hz = 20}}, Random(1), {.board = board, .piece = Piece::I});
    GameRecord record{.rules = game.situation().rules};
    record.turns.push_back(game.play({dropped(board, first_orientation(Piece::I), 2)}));
    for (int piece = 0; piece < 2; ++piece) record.turns.push_back(game.play(most_holes(game.situation())));
    record.turns.push_back({.placement = dropped({}, first_orientation(Piece::O), 1), .after_gap = true});
    const GameReview review = reviewed(record, *judge);
    EXPECT_GE(review.moves[0].grade(), Grade::Mistake);
    EXPECT_EQ(review.moves[1].excuse, Excuse::Aftermath);
    EXPECT_EQ(review.moves[2].excuse, Excuse::Aftermath);
    EXPECT_EQ(review.moves[3].excuse, std::nullopt);
}

TEST(Judging, SoftDropPointsAreToldApart) {
    const auto judge = shipped("dt20");
    GameRecord record = played(*judge, {}, 20);
    const std::int64_t cleared = reviewed(record, *judge).tally.points;
    record.final_score = cleared + 57;
    EXPECT_THAT(notes_on(reviewed(record, *judge)), testing::Contains(HasSubstr("57 points for soft drops")));
    record.final_score = cleared + 50'000;
    EXPECT_EQ(reviewed(record, *judge).soft_drop_points, std::nullopt);
}

}  // namespace
}  // namespace longbar
