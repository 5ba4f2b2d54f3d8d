#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "api/review.hpp"
#include "core/drops.hpp"
#include "host/host_context.hpp"
#include "host/record_files.hpp"
#include "people/person_game.hpp"
#include "review/judge/judge.hpp"
#include "review/report/report.hpp"
#include "review/report/review_json.hpp"
#include "support/files.hpp"
#include "support/reviewed_game.hpp"

namespace longbar {
namespace {

using Json = nlohmann::ordered_json;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

const api::NamedPlayer& judge() {
    static HostContext context(1);
    static const auto opened = api::open_player({"champion", {0}, api::Role::Judge}, context).value();
    return opened;
}

PersonGame game_of(const Person& person, std::uint64_t seed, std::int64_t lines = kCrashLines) {
    return play_as(person, {{.max_lines = lines}, seed, &at_a_glance(*judge().player), true});
}

Review review_of(const std::vector<GameRecord>& records, const api::ReviewRequest& request = {}) {
    HostContext context(1);
    return api::review(request, {"games", records}, judge(), context).value();
}

Json json_of_review(const std::vector<GameRecord>& records) {
    return Json::parse(format_review_json(review_of(records)));
}

const Person kStrong{{.tap_hz = 20, .reaction_frames = 18, .misdrops = 0.002}, 0.1, 0.006};
const Person kWeak{{.das = true, .reaction_frames = 22, .misdrops = 0.04}, 0.2, 0.06};

TEST(Cause, TellsSlipsFromChoicesAndFindsWhatWasMeant) {
    const PersonGame game = game_of({{.tap_hz = 15, .reaction_frames = 18, .misdrops = 0.04}, 0.15, 0.02}, 1, 150);
    const GameReview review = review_of({game.record}).games[0];
    std::array<int, 2> flagged{};
    std::array<int, 2> right{};
    for (std::size_t index = 0; index < review.moves.size(); ++index) {
        const MoveReview& move = review.moves[index];
        if (!move.diagnosis) continue;
        const bool slipped = game.meant[index] != move.turn.placement;
        ++flagged[slipped];
        right[slipped] += slipped ? move.diagnosis->meant == game.meant[index] : move.diagnosis->cause == Cause::Choice;
        EXPECT_EQ(move.turn.path.empty(), move.diagnosis->cause != Cause::Hands);
    }
    ASSERT_GE(std::min(flagged[0], flagged[1]), 5);
    EXPECT_GE(right[0], 0.8 * flagged[0]);
    EXPECT_GE(right[1], 0.7 * flagged[1]);
    EXPECT_EQ(review.limits.misdrops_from, LimitSource::Paths);
    EXPECT_NEAR(review.limits.rules.limits.misdrops, 0.04, 0.02);
}

TEST(Cause, WithoutPathsBlamesNoHandsAndInfersNoMisdrops) {
    GameRecord record = game_of(kWeak, 2, 40).record;
    for (Turn& turn : record.turns) turn.path.clear();
    const GameReview review = review_of({record}).games[0];
    EXPECT_EQ(review.limits.rules.limits.misdrops, 0);
    ASSERT_GT(review.tally.kinds[static_cast<int>(ErrorKind::Misdrop)], 0);
    for (const MoveReview& move : review.moves) EXPECT_TRUE(!move.diagnosis || move.diagnosis->cause != Cause::Hands);
}

TEST(Hands, ThatTapUnevenlyAreTakenToSlipBeforeItIsProved) {
    const auto misdrops_of = [](double unevenness) {
        const GameRecord clip = game_of({{.tap_hz = 12, .reaction_frames = 18}, unevenness, 0.005}, 6, 30).record;
        return review_of({clip}).games[0].limits.rules.limits.misdrops;
    };
    EXPECT_EQ(misdrops_of(0), 0);
    EXPECT_THAT(misdrops_of(0.12), testing::AllOf(testing::Gt(0), testing::Lt(0.02)));
}

TEST(Hands, OfShortClipsArePooledUnlessTheyDisagree) {
    GameRecord clip = game_of(kStrong, 3, 4).record;
    clip.turns.resize(1);
    EXPECT_TRUE(review_of({clip}).games[0].limits.is_guess());
    const Review review = review_of({clip, game_of(kStrong, 4, 20).record});
    EXPECT_NEAR(review.games[0].limits.rules.limits.tap_hz, 20, 1);
    EXPECT_EQ(review.games[0].limits.taps_from, LimitSource::Paths);
    EXPECT_TRUE(
        review_of({game_of(kStrong, 4, 60).record, game_of(kWeak, 5, 20).record}).games[1].limits.rules.limits.das);
}

TEST(Strength, OrdersPeopleAndNarrowsWithMoreGames) {
    const Json weak = json_of_review({game_of(kWeak, 1).record})["games"][0];
    const Person steady{{.das = true, .reaction_frames = 18}, 0.1, 0.005};
    std::vector clips{game_of(steady, 1).record, game_of(steady, 2).record};
    for (GameRecord& clip : clips) clip.turns.resize(100);
    const Json strong = json_of_review(clips);
    const Json& clip = strong["games"][0];
    EXPECT_LT(weak["points"].get<double>(), 400'000);
    EXPECT_GT(clip["strength"].get<double>(), 3 * weak["strength"].get<double>());
    EXPECT_GT(clip["strength"].get<double>(), 2 * clip["points"].get<double>()) << "it is of whole games";
    const Json& person = strong["summary"]["players"][0];
    EXPECT_LT(person["strength_ci95"].get<double>() / person["strength"].get<double>(),
              clip["strength_ci95"].get<double>() / clip["strength"].get<double>());
    EXPECT_THAT(clip["notes"].dump(), HasSubstr("clip"));
}

TEST(Ending, NamesTheMoveThatLostTheGame) {
    Board board;
    for (int column = 1; column < 9; ++column) board.columns[column] = 0b1111111111111;
    PlacementGame game({.start_level = 19, .limits = {.tap_hz = 20}}, Random(3), {.board = board, .piece = Piece::I});
    GameRecord record{.rules = game.situation().rules};
    record.turns.push_back(game.play({dropped(board, first_orientation(Piece::I), 4)}));
    for (Move spawn; !legal_moves(game.situation()).empty();) {
        spawn = std::ranges::min(legal_moves(game.situation()), {},
                                 [](Move move) { return std::abs(move.placement.x - 5); });
        record.turns.push_back(game.play(spawn));
    }
    const GameEnding ending = review_of({record}).games[0].ending;
    EXPECT_EQ(ending.kind, Ending::TopOut);
    EXPECT_EQ(ending.move, 0) << ending.text;
    EXPECT_GT(ending.no_return, 0);
}

TEST(Ending, BlamesNoMoveAtTheCap) {
    const GameEnding ending = review_of({played(*judge().player, {.max_lines = 1}, 1)}).games[0].ending;
    EXPECT_EQ(ending.kind, Ending::Unfinished);
    GameRecord record = game_of(kStrong, 1, 8).record;
    record.rules = Rules{.max_lines = 8};
    EXPECT_EQ(review_of({record}).games[0].ending.kind, Ending::LineCap);
    EXPECT_EQ(review_of({record}).games[0].ending.move, std::nullopt);
}

TEST(Statistics, SplitAGameAtTheTransition) {
    const PersonGame game = game_of(kStrong, 7, 150);
    const Json review = json_of_review({game.record})["games"][0];
    const auto first_on_19 = std::ranges::find(game.record.turns, 19, &Turn::level);
    ASSERT_NE(first_on_19, game.record.turns.end());
    const Json& statistics = review["statistics"];
    EXPECT_EQ(statistics["transition_score"], *first_on_19->score);
    ASSERT_EQ(statistics["phases"].size(), 2);
    EXPECT_EQ(statistics["phases"][0]["lines"], *first_on_19->lines);
    EXPECT_EQ(statistics["phases"][1]["points"], game.result.score - *first_on_19->score);
}

TEST(Statistics, ThePaceOfTetrisesAloneIsAllThatIsLeft) {
    EXPECT_EQ(pace_of({.level = 28, .lines = 222, .score = 1000}, 1200, 4), 1000 + 300 * (7 * 29 + 30));
}

TEST(Goal, GradesForItFromTheRunningScore) {
    GameRecord record = game_of(kStrong, 1, 30).record;
    for (Turn& turn : record.turns) turn.score.reset();
    api::ReviewRequest request;
    request.game.goal = 30'000;
    const GameReview review = review_of({record}, request).games[0];
    EXPECT_EQ(review.moves.front().goal, 30'000);
    EXPECT_EQ(review.moves.back().goal, std::nullopt);
    EXPECT_EQ(review.moves.back().forecast->goal, 1);
}

std::vector<GameRecord> match_of(const Person& first, const Person& second) {
    std::vector records{game_of(first, 11).record, game_of(second, 11, 120).record};
    records[1].player = 2;
    return records;
}

TEST(Match, FollowsTheLeadAndTheChanceToTheEnd) {
    const std::vector<GameRecord> records = match_of(kWeak, kStrong);
    const Json review = json_of_review(records);
    ASSERT_EQ(review["matches"].size(), 1);
    const Json& match = review["matches"][0];
    EXPECT_EQ(match["games"], Json({0, 1}));
    EXPECT_EQ(match["winner"], 1);
    EXPECT_EQ(match["win_chance"].size(), records[0].turns.size() + records[1].turns.size());
    EXPECT_LT(match["win_chance"].front()["chance"], 0.3);
    EXPECT_EQ(match["win_chance"].back()["chance"], 0);
    EXPECT_EQ(match["win_chance"].back()["lead"], *records[0].final_score - *records[1].final_score);
    ASSERT_EQ(review["summary"]["players"].size(), 2);
    EXPECT_EQ(review["summary"]["players"][1]["accuracy"], review["games"][1]["accuracy"]);
}

TEST(Match, IsToldWithoutAveragingThePlayers) {
    const std::string text = format_review_text(review_of(match_of(kWeak, kStrong)));
    EXPECT_THAT(text, HasSubstr("Player 2 won by"));
    EXPECT_THAT(text, Not(HasSubstr("in 2 games")));
}

TEST(Match, JudgesATrailingPlayerForTheScoreToBeat) {
    const Person soon_out{{.das = true, .reaction_frames = 22, .misdrops = 0.12}, 0.2, 0.12};
    std::vector<GameRecord> records = match_of(soon_out, kStrong);
    const double end = *records[0].turns.back().seconds;
    constexpr std::int64_t kHeadStart = 300'000;
    for (Turn& turn : records[0].turns) *turn.score += kHeadStart;
    const std::int64_t goal = (*records[0].final_score += kHeadStart) + 1;
    const GameReview chaser = review_of(records).games[1];
    int chased = 0;
    for (std::size_t index = 1; index < chaser.moves.size(); ++index) {
        const bool chases = chaser.moves[index - 1].turn.seconds > end && chaser.moves[index].turn.score < goal;
        EXPECT_EQ(chaser.moves[index].goal, chases ? std::optional(goal) : std::nullopt);
        chased += chases ? 1 : 0;
    }
    EXPECT_GT(chased, 10);
    EXPECT_THAT(notes_on(chaser), Contains(HasSubstr("beats the other player")));
}

TEST(Match, IsFoundByTheFramesOfATableWithoutTimes) {
    std::vector<GameRecord> records = match_of(kWeak, kWeak);
    const double end = std::max(*records[0].turns.back().seconds, *records[1].turns.back().seconds);
    for (GameRecord& record : records) {
        for (Turn& turn : record.turns) {
            turn.seconds.reset();
            turn.frame /= 2;  // as in a video of 30 pictures a second
        }
    }
    const Json matches = json_of_review(records)["matches"];
    ASSERT_EQ(matches.size(), 1);
    EXPECT_NEAR(matches[0]["win_chance"].back()["seconds"].get<double>() / end, 1, 0.05);
}

TEST(Match, IsNotMadeOfGamesAtOtherTimes) {
    std::vector<GameRecord> records{game_of(kStrong, 1, 4).record, game_of(kStrong, 2, 4).record};
    records[1].player = 2;
    for (Turn& turn : records[1].turns) *turn.seconds += 100;
    EXPECT_EQ(json_of_review(records)["matches"].size(), 0);
}

TEST(Match, AndAllElseReadBackFromTheStoredGames) {
    Review review = review_of(match_of(kWeak, kWeak));
    const std::string text = format_review_json(review);
    for (GameReview& game : review.games) game = game_review_of(Json::parse(format_game_json(game))).value();
    EXPECT_EQ(Json::diff(Json::parse(text), Json::parse(format_review_json(review))).dump(), "[]");
}

TEST(AJudgeWithoutPoints, FindsNoBlunderInTheChampionsGame) {
    const GameRecord record = played(*judge().player, {.limits = {20, false, 18}}, 200);
    for (const char* name : {"human", "dt20"}) {
        const GameTally tally = reviewed(record, *load_player(name).value()).tally;
        EXPECT_EQ(tally.grades[static_cast<int>(Grade::Blunder)], 0) << name;
        EXPECT_LE(tally.grades[static_cast<int>(Grade::Mistake)], 4) << name;
        EXPECT_LT(tally.agreed, 190) << name;
    }
}

TEST(RealGames, TheDasPlayersCasesAreRight) {
    const auto path = reference_path("human/ngf/yobi_777k.ngf");
    const auto uneven = reference_path("failing/d2d65a4/coach/uneven_das.ngf");
    if (!path || !uneven) GTEST_SKIP() << "the games of people are not here";
    const GameRecord filmed = read_records(*uneven).value().front();
    EXPECT_TRUE(settle_limits(filmed, base_rules(filmed)).rules.limits.das);

    const GameReview review = review_of(read_records(*path).value()).games[0];
    EXPECT_EQ(review.moves[475].diagnosis.value().cause, Cause::Hands);
    EXPECT_THAT(std::string(review.moves[567].reason()), HasSubstr("went right first"));
    for (const int after_a_choice : {51, 286, 337}) EXPECT_EQ(review.moves[after_a_choice].excuse, std::nullopt);
    EXPECT_THAT(review.ending.move.value() + 1, testing::AllOf(testing::Ge(558), testing::Le(577)));
}

}  // namespace
}  // namespace longbar
