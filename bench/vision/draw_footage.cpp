// Draws a video as YUV4MPEG on standard output, and writes the truth about it.
#include <algorithm>
#include <cstdio>
#include <map>

#include "core/text.hpp"
#include "footage/footage.hpp"
#include "host/record_files.hpp"
#include "host/shipped_players.hpp"

namespace longbar {
namespace {

constexpr std::string_view kUsage =
    "usage: draw_footage FAMILY SEED TRUTH.csv [players|games|pieces|level|height|fps N]... | ffmpeg -i - VIDEO.mp4";

Status draw(const std::vector<std::string>& words) {
    if (words.size() < 3 || words.size() % 2 == 0 || !parse_integer(words[1])) return fail("{}", kUsage);
    LONGBAR_TRY(script, script_of_family(words[0], *parse_integer(words[1])));
    int fps = static_cast<int>(script.fps);
    const std::map<std::string, std::pair<int*, int>> settings{
        {"players", {&script.players, 8}}, {"games", {&script.games, 1000}},   {"pieces", {&script.pieces, 100'000}},
        {"level", {&script.level, 29}},    {"height", {&script.height, 2160}}, {"fps", {&fps, 120}}};
    for (std::size_t i = 3; i < words.size(); i += 2) {
        if (!settings.contains(words[i])) return fail("{}", kUsage);
        const auto [setting, most] = settings.at(words[i]);
        const std::int64_t value = parse_integer(words[i + 1]).value_or(0);
        if (value < 1 || value > most) return fail("{}: expected 1 to {}", words[i], most);
        *setting = static_cast<int>(value);
    }
    if (script.players > 1 && script.panels == Panels::Original) return fail("this family has one player");
    script.fps = fps;
    LONGBAR_TRY(player, load_player("dt10"));
    Footage footage(script, *player);
    LONGBAR_CHECK(write_records(words[2], footage.truth()));
    for (int frame = 0; frame < footage.frames(); ++frame) {
        const Shot shot = footage.shoot(frame);
        if (frame == 0) fmt::print("YUV4MPEG2 W{} H{} F{}:1 C420jpeg XCOLORRANGE=FULL\n", shot.width, shot.height, fps);
        fmt::print("FRAME\n");
        for (const auto& plane : shot.planes) std::fwrite(plane.data(), 1, plane.size(), stdout);
    }
    return {};
}

}  // namespace
}  // namespace longbar

int main(int count, char** words) {
    const longbar::Status status = longbar::draw({words + 1, words + count});
    if (!status) fmt::print(stderr, "{}\n", status.error().message);
    return status ? 0 : 1;
}
