#include "train/value/marathon/unlucky_play.hpp"

#include <cmath>
#include <limits>

#include "core/piece_source.hpp"
#include "core/rules.hpp"

namespace longbar {

namespace {

const double kLogDiscount = std::log2(0.97);
// A piece is drawn in proportion to its risk raised to a power. Each game has its own, from 0 to this.
constexpr double kWorstLuck = 0.8;
constexpr double kNoise = 0.7;  // Gumbel's, in log2 of the risk, on one move in seven
constexpr int kTrainingMargin = 3 * MarathonModel::kScoutUnit;
constexpr int kShortBoardsEvery = 12;

constexpr PerPiece<Piece> kMirrored{Piece::T, Piece::L, Piece::S, Piece::O, Piece::Z, Piece::J, Piece::I};

struct RatedDrops {
    Shortlist list;
    std::array<DeathRisk, kMaxDrops> risks;  // by place in the list

    void rate(const MarathonModel& model, const Stack& stack, int height, Piece piece, int margin) {
        Views views;
        view_drops(stack, height, piece, views);
        list = model.shortlist(views, static_cast<int>(drops_of(piece).size()), margin);
        for (int place = 0; place < list.size; ++place) risks[place] = model.risk_of(views, list.boards[place]);
    }

    std::ptrdiff_t best_place() const {
        return std::min_element(risks.begin(), risks.begin() + list.size) - risks.begin();
    }
    int best() const { return list.boards[best_place()]; }
    float found() const {
        return list.size == 0 ? 0 : static_cast<float>(kLogDiscount + log_risk(risks[best_place()]));
    }

    int best_under_noise(Random& random) const {
        int drop = 0;
        double least = std::numeric_limits<double>::infinity();
        for (int place = 0; place < list.size; ++place) {
            const double felt = log_risk(risks[place]) + kNoise * std::log(-std::log(1 - random.uniform()));
            if (felt < least) drop = list.boards[place];
            least = std::min(least, felt);
        }
        return drop;
    }
};

Piece unlucky_piece(const PerPiece<float>& log_risks, double power, Random& random) {
    PerPiece<float> odds;
    float total = 0;
    for (int piece = 0; piece < kPieceCount; ++piece)
        odds[piece] = total += std::exp2(static_cast<float>(power) * log_risks[piece]);
    const double drawn = random.uniform() * total;
    return kPieces[std::count_if(odds.begin(), odds.end() - 1, [&](float sum) { return sum <= drawn; })];
}

}  // namespace

int UnluckyGroup::height_of(std::size_t group) {
    if (group % kShortBoardsEvery != 0) return kViewRows;
    return kMinHeight + static_cast<int>(group / kShortBoardsEvery % (kViewRows - kMinHeight));
}

void UnluckyGroup::play(const MarathonModel& model, int height, Random random, std::span<RiskSample> risks,
                        std::vector<ScoutSample>& choices) {
    std::array<Stack, kRiskSamples> seen;
    const int first_scouted = random.below(kGames);
    for (int game = 0; game < kGames; ++game) {
        Stack& stack = stacks[game];
        seen[game] = seen[kGames + game] = stack;
        std::ranges::reverse(seen[kGames + game].columns);
        const bool teaches_scout = (game + first_scouted) % kGames < kScoutSamples;
        const Piece in_full = draw_uniformly(random);
        PerPiece<RatedDrops> rated;
        for (const Piece piece : kPieces) {
            RatedDrops& drops = rated[index_of(piece)];
            const bool all = teaches_scout && piece == in_full;
            drops.rate(model, stack, height, piece, all ? MarathonModel::kEveryDrop : kTrainingMargin);
            if (all && drops.list.size > 1) choices.push_back({stack, height, piece, drops.best()});
            risks[game].log_risks[index_of(piece)] = drops.found();
            risks[kGames + game].log_risks[index_of(kMirrored[index_of(piece)])] =
                risks[game].log_risks[index_of(piece)];
        }
        const Piece piece = unlucky_piece(risks[game].log_risks, kWorstLuck * game / (kGames - 1), random);
        const RatedDrops& drops = rated[index_of(piece)];
        if (drops.list.size == 0) {
            stack = {};
        } else {
            stack.play(drops_of(piece)[random.below(7) == 0 ? drops.best_under_noise(random) : drops.best()]);
        }
    }
    Views views;
    view_stacks(seen, hidden_rows(0, height), views);
    for (int board = 0; board < kRiskSamples; ++board) risks[board].inputs = views.of(board);
}

}  // namespace longbar
