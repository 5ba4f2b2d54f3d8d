#include "footage/footage.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "arena/game.hpp"
#include "draw/scene_painter.hpp"

namespace longbar {

namespace {

constexpr int kSecond = 60;  // frames of the console
constexpr int kFramesAfterLastLock = 5;
constexpr int kCurtainStepFrames = 4;
constexpr double kSecondsToSeeALock = 0.4;  // before it, and after

double seconds_of(std::size_t console_frames) {
    return static_cast<double>(console_frames) / kNtscTiming.frames_per_second;
}

}  // namespace

Footage::Footage(const Script& script, const Player& player)
    : script_(script),
      studio_(script, script.players),
      close_up_(script, 1),
      width_(2 * static_cast<int>(script.height * studio_.bounds().width / studio_.bounds().height / 2)),
      displays_(script.players) {
    for (int seat = 0; seat < script.players; ++seat) {
        Random random = Random::stream(script.seed, 1000 + seat);
        for (int game = 1; game <= script.games; ++game) play_game(seat, game, player, random);
    }
    if (!script.close_up) return;
    close_up_from_ = seconds_at(frames()) * 0.35;
    close_up_to_ = seconds_at(frames()) * 0.6;
    for (int seat = 1; seat < script.players; ++seat) hidden_.push_back({seat, close_up_from_, close_up_to_});
}

void Footage::play_game(int player, int game, const Player& bot, Random& random) {
    const Rules rules{.start_level = script_.level};
    Console console = Console::start(rules, random.next(), {.lines = script_.lines});
    console.score = script_.score;
    Bot hands(bot, rules);
    Scorekeeper scorekeeper(rules, script_.lines);
    std::vector<Display>& displays = displays_[player];
    GameRecord& record = truth_.emplace_back(GameRecord{.origin = "drawn", .player = player + 1, .game = game});
    const bool last = game == script_.games;
    const bool tops_out = !last && random.chance(0.7);
    for (int closing = 0; closing < kFramesAfterLastLock && !console.game_over();) {
        displays.push_back({scene_of(console)});
        const bool done = std::ssize(record.turns) >= script_.pieces;
        closing += done && !tops_out ? 1 : 0;
        console.step(done ? 0 : hands.press(console));
        std::optional<Turn> turn = scorekeeper.watch(console);
        if (!turn) continue;
        turn->seconds = seconds_of(displays.size() + turn->frame - scorekeeper.frames());
        turn->frame = std::lround(*turn->seconds * script_.fps);
        turn->path.clear();
        if (record.turns.empty()) turn->score = script_.score;
        record.turns.push_back(*turn);
        if (script_.interruptions && std::ssize(record.turns) == script_.pieces * 2 / 3) interrupt(player, game);
    }
    Display ending = displays.back();
    if (console.game_over()) displays.resize(displays.size() + kSecond, ending);
    while (console.game_over() && ++ending.curtain_rows <= kRows)
        displays.resize(displays.size() + kCurtainStepFrames, ending);
    ending.mode = Display::Mode::Menu;
    if (!last) displays.resize(displays.size() + random.between(kSecond / 2, 2 * kSecond), ending);
}

void Footage::interrupt(int player, int game) {
    std::vector<Display>& displays = displays_[player];
    const std::size_t start = displays.size() - std::min<std::size_t>(displays.size(), 3 * kSecond);
    const std::vector<Display> recent(displays.begin() + start, displays.end());
    if (game % 3 == 0) {
        displays.insert(displays.end(), recent.begin(), recent.end());
    } else if (game % 3 == 1) {
        displays.resize(displays.size() + 2 * kSecond, {recent.back().scene, Display::Mode::Pause});
    } else {
        for (std::size_t i = start; i < start + 2 * kSecond; ++i) displays[i].mode = Display::Mode::Banner;
        hidden_.push_back({player + 1, seconds_of(start), seconds_of(start + 2 * kSecond)});
    }
}

int Footage::frames() const {
    const auto longest = std::ranges::max_element(displays_, {}, [](const auto& displays) { return displays.size(); });
    return static_cast<int>(seconds_of(longest->size()) * script_.fps) + 3;
}

const Display& Footage::display(int player, int frame, int later) const {
    const auto index = static_cast<std::size_t>(seconds_at(frame) * kNtscTiming.frames_per_second) + later;
    return displays_[player][std::min(index, displays_[player].size() - 1)];
}

Camera Footage::camera_at(double seconds, Rect picture) const {
    Random random = Random::stream(script_.seed, 2);
    const auto height = static_cast<float>(script_.height);
    Camera camera = script_.worn ? Camera::any(random, 0.7F * height / place::kHeight) : Camera{};
    const auto sway = [&] {
        const double slow = between(random, 0.5F, 1.5F) * seconds + between(random, 0, 6);
        return script_.drift * static_cast<float>(std::sin(slow) + 0.05 * std::sin(11 * slow));
    };
    const bool filmed = script_.tilt != 0 || script_.keystone != 0 || script_.drift != 0;
    const float turn = script_.tilt * std::numbers::pi_v<float> / 180 + sway() / 2;
    const float zoom = (filmed ? 0.82F : 1) + sway() / 2;
    const Point middle{width_ / 2.0F + height * sway(), height / 2 + height * sway()};
    const float heading = between(random, 0, 2 * std::numbers::pi_v<float>);
    Quad corners = corners_of({-1, -1, 2, 2});
    for (Point& corner : corners) {
        const float depth = 1 + script_.keystone / 2 * (corner.x * std::cos(heading) + corner.y * std::sin(heading));
        const Point flat =
            Point{corner.x * width_ * (script_.mirrored ? -1 : 1), corner.y * height} * (zoom / depth / 2);
        corner = middle + Point{flat.x * std::cos(turn) - flat.y * std::sin(turn),
                                flat.x * std::sin(turn) + flat.y * std::cos(turn)};
    }
    if (corners != corners_of(picture)) camera.warp = Warp::between(picture, corners);
    if (script_.mask > 0) {
        camera.mask = camera.scanlines = script_.mask;
        camera.mask_pitch = camera.scanline_pitch = 2.6F;
    }
    camera.glare = script_.glare;
    camera.glare_at = {width_ * between(random, 0.3F, 0.7F), height * between(random, 0.2F, 0.8F)};
    camera.glare_radius = height * between(random, 0.2F, 0.5F);
    return camera;
}

Picture Footage::picture_at(int frame, Studio& studio, int first_player) {
    const auto painted = [&](int later) {
        std::vector<Display> displays;
        for (int player = first_player; player < script_.players; ++player)
            displays.push_back(display(player, frame, later));
        return studio.paint(displays);
    };
    Picture picture = painted(0);
    const float pixel = studio.tile() / place::kTile;
    if (script_.interlaced) picture = combed(painted(1), picture, static_cast<int>(pixel / 2));
    if (!script_.signal) return picture;
    Signal signal = *script_.signal;
    signal.phase += static_cast<float>(frame % 2) / 3;
    return signal.carry(picture, pixel);
}

Shot Footage::shoot(int frame) {
    constexpr int kPatch = 32;  // pixels
    const double seconds = seconds_at(frame);
    const bool close = seconds >= close_up_from_ && seconds < close_up_to_;
    Studio& studio = close ? close_up_ : studio_;
    const Camera camera = camera_at(seconds, studio.bounds());
    Picture picture = picture_at(frame, studio, close ? script_.players - 1 : 0);
    // A steady, clean camera need only look again where the picture has changed.
    if (script_.worn || script_.mask > 0 || script_.drift != 0 || picture.width != last_picture_.width ||
        picture.height != last_picture_.height) {
        Random grain = Random::stream(script_.seed + 1, frame);
        last_shot_ = camera.shoot(picture, width_, script_.height, grain);
    } else {
        for (int top = 0; top < picture.height; top += kPatch) {
            for (int left = 0; left < picture.width; left += kPatch) {
                const std::size_t bytes = sizeof(Rgb) * std::min(kPatch, picture.width - left);
                bool same = true;
                for (int y = top; same && y < std::min(top + kPatch, picture.height); ++y)
                    same = std::memcmp(&picture.at(left, y), &last_picture_.at(left, y), bytes) == 0;
                if (!same) camera.retake(picture, {1.0F * left, 1.0F * top, kPatch, kPatch}, last_shot_);
            }
        }
    }
    last_picture_ = std::move(picture);
    return last_shot_;
}

std::vector<GameRecord> Footage::visible_truth() const {
    std::vector<GameRecord> games = truth_;
    for (GameRecord& game : games) {
        std::erase_if(game.turns, [&](const Turn& turn) {
            return std::ranges::any_of(hidden_, [&](Hidden hidden) {
                return hidden.player == game.player && *turn.seconds > hidden.from - kSecondsToSeeALock &&
                       *turn.seconds < hidden.to + kSecondsToSeeALock;
            });
        });
    }
    return games;
}

}  // namespace longbar
