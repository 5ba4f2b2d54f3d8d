// Fits the decoder's prices to drawn videos, one price at a time, and checks the result on as many other videos.
#include "core/text.hpp"
#include "footage/marks.hpp"
#include "host/shipped_players.hpp"

namespace longbar {
namespace {

constexpr int kSpoilings = 4;  // of each video
constexpr int kLostForAWrongPlacement = 20;
constexpr int kLostForAWrongCounter = 2;
constexpr double kChanceGain = 0.015;  // of the loss
constexpr float kStep = 1.3F;

using Batch = std::vector<FieldView>;

// What vision made of one video.
struct Watched {
    std::uint64_t seed = 0;
    std::shared_ptr<Footage> footage;
    std::vector<Batch> batches;
};

Watched watched(const Script& script, const Player& player) {
    Watched video{script.seed, std::make_shared<Footage>(script, player)};
    VideoReader reader;
    for (int frame = 0; frame < video.footage->frames();) {
        std::vector<Shot> shots;  // a moved shot leaves its pixels where they are
        std::vector<TimedFrame> batch;
        for (; frame < video.footage->frames() && 2.0 * batch.size() < script.fps; ++frame)
            batch.push_back({shots.emplace_back(video.footage->shoot(frame)).frame(), {frame, frame / script.fps}});
        video.batches.push_back(reader.watch(batch));
    }
    return video;
}

// Drawn videos are read too well to tell prices apart. So frames are lost, cells flicker or stay misread, and the
// preview and the lines are wrong for a time.
class Spoiler {
public:
    explicit Spoiler(Random random) : random_(random), flicker_(random_.chance(0.5) ? random_.uniform() : 0) {}

    Batch spoil(Batch batch) {
        if (random_.chance(0.15)) {
            stuck_from_ = kCells - 2 - random_.below(3 * kColumns);
            stuck_cells_ = random_.chance(0.5) ? random_.between(1, 2) : 0;
        }
        cut_ = random_.chance(cut_ ? 0.5 : 0.05);
        const bool misread = random_.chance(0.05);
        for (FieldView& view : batch) {
            if (cut_) view.readings.clear();
            if (random_.chance(0.08)) view.readings.resize(random_.below(static_cast<int>(view.readings.size()) + 1));
            for (FieldReading& reading : view.readings) {
                if (reading.sights) reading.sights = std::make_shared<CellSights>(spoilt(*reading.sights));
                if (misread && reading.next) reading.next = Piece::T;
                if (misread && reading.counters.lines[0]) *reading.counters.lines[0] ^= 2;
            }
        }
        return batch;
    }

private:
    CellSights spoilt(CellSights sights) {
        std::fill_n(sights.begin() + stuck_from_, stuck_cells_, CellSight{});
        if (random_.chance(flicker_)) {
            const CellSight on_the_floor = sights[kCells - 1 - random_.below(kColumns)];
            sights[random_.below(kCells)] = on_the_floor;
        }
        return sights;
    }

    Random random_;
    double flicker_;
    int stuck_from_ = 0;
    int stuck_cells_ = 0;
    bool cut_ = false;
};

Marks marks_with(const Prices& prices, std::span<const Watched> videos) {
    Marks marks;
    for (const Watched& video : videos) {
        for (int spoiling = 0; spoiling < kSpoilings; ++spoiling) {
            Spoiler spoiler(Random::stream(video.seed, spoiling));
            MatchFollower match(0, prices);
            for (const Batch& batch : video.batches) match.see(spoiling == 0 ? batch : spoiler.spoil(batch));
            marks.add(*video.footage, match.finish().records);
        }
    }
    return marks;
}

int loss_of(const Marks& marks) {
    return marks.placements - marks.found + kLostForAWrongPlacement * marks.invented +
           kLostForAWrongCounter * marks.counters_wrong;
}

// Those of ghosts and of rising rows are left out, since these videos have neither.
constexpr std::pair<std::string_view, float Prices::*> kFitted[] = {
    {"doubt", &Prices::doubt},
    {"wrong_cell", &Prices::wrong_cell},
    {"smear", &Prices::smear},
    {"frame", &Prices::frame},
    {"overdue", &Prices::overdue},
    {"lost_piece", &Prices::lost_piece},
    {"no_wipe", &Prices::no_wipe},
    {"lock", &Prices::lock},
    {"unwitnessed", &Prices::unwitnessed},
    {"other_piece", &Prices::other_piece},
    {"unseen_piece", &Prices::unseen_piece},
    {"other_preview", &Prices::other_preview},
    {"lock_under_cover", &Prices::lock_under_cover},
    {"bad_cell", &Prices::bad_cell},
    {"cover", &Prices::cover},
    {"cover_second", &Prices::cover_second},
    {"restless_cover", &Prices::restless_cover},
    {"new_game", &Prices::new_game},
    {"pick_up", &Prices::pick_up},
    {"odd_stack", &Prices::odd_stack},
};

Prices fitted(Prices prices, std::span<const Watched> videos) {
    int least = loss_of(marks_with(prices, videos));
    for (const auto& [name, price] : kFitted) {
        for (const float factor : {kStep, 1 / kStep}) {
            Prices trial = prices;
            trial.*price *= factor;
            const int loss = loss_of(marks_with(trial, videos));
            if (loss >= (1 - kChanceGain) * least) continue;
            fmt::print("{} = {:.2f} lowers the loss from {} to {}\n", name, trial.*price, least, loss);
            least = loss;
            prices = trial;
            break;
        }
    }
    return prices;
}

Status fit(const std::vector<std::string>& words) {
    if (words.size() != 2 || !parse_integer(words[0]) || parse_integer(words[1]) < 1)
        return fail("usage: fit_prices FIRST_SEED COUNT");
    LONGBAR_TRY(player, load_player("dt10"));
    std::array<std::vector<Watched>, 2> sets;  // to fit, and to check
    for (std::int64_t i = 0; i < 2 * *parse_integer(words[1]); ++i) {
        const std::string_view family = std::array{"evening", "dark", "gym", "gym"}[i / 2 % 4];
        LONGBAR_TRY(script, script_of_family(family, *parse_integer(words[0]) + i));
        script.games = std::min(script.games, 3);
        script.fps = std::min(script.fps, 30.0);
        script.interlaced = i / 2 % 3 == 0;
        sets[i % 2].push_back(watched(script, *player));
    }
    const Prices prices = fitted({}, sets[0]);
    fmt::print("held out, before: {}\nheld out, after: {}\n", describe(marks_with({}, sets[1])),
               describe(marks_with(prices, sets[1])));
    return {};
}

}  // namespace
}  // namespace longbar

int main(int count, char** words) {
    const longbar::Status status = longbar::fit({words + 1, words + count});
    if (!status) fmt::print(stderr, "{}\n", status.error().message);
    return status ? 0 : 1;
}
