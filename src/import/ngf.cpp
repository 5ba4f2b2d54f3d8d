#include "import/ngf.hpp"

#include <cmath>
#include <map>

#include "tracking/players/follower.hpp"

namespace longbar {

namespace {

constexpr int kNewestVersion = 4;
constexpr std::size_t kFieldBytes = kCells / 4;

// From version 4 the top bit is set, and the version has the next five.
int version_of(std::string_view bytes) {
    const int first = bytes.empty() ? 0 : static_cast<std::uint8_t>(bytes[0]);
    return first < 0x80 ? first >> 5 : first >> 2 & 0x1F;
}

// 0 for an unknown version or type of game.
std::size_t frame_bytes(std::string_view bytes) {
    const int version = version_of(bytes);
    if (version == 0) return 0;
    if (static_cast<std::uint8_t>(bytes[0]) < 0x80) return 70 + version;
    // The minimal type leaves out the falling piece and the counts of pieces, and DAS Trainer's the counts.
    return version == kNewestVersion ? std::array<std::size_t, 4>{64, 74, 65, 0}[bytes[0] & 3] : 0;
}

// Big-endian, highest bit first.
class Bits {
public:
    explicit Bits(std::string_view bytes) : bytes_(bytes) {}

    int take(int width) {
        int value = 0;
        for (; width > 0; --width, ++at_) value = value << 1 | (bytes_[at_ / 8] >> (7 - at_ % 8) & 1);
        return value;
    }

    // All ones stands for a number that was not read.
    std::optional<int> take_reading(int width, int high_bits = 0, int high_width = 0) {
        const int value = high_bits << width | take(width);
        return value == (1 << (width + high_width)) - 1 ? std::nullopt : std::optional(value);
    }

    void skip(int width) { at_ += width; }

private:
    std::string_view bytes_;
    std::size_t at_ = 0;
};

struct NgfFrame {
    int player = 0;
    int milliseconds = 0;
    FieldReading reading;
};

NgfFrame parse_frame(std::string_view bytes) {
    NgfFrame frame;
    ShownCounters& counters = frame.reading.counters;
    Bits bits(bytes);
    const int version = version_of(bytes);
    const int extra = version >= 4 ? 1 : 0;  // it has one more bit of the lines, and two of the score
    bits.skip(version >= 4 ? 8 : 5);
    frame.player = bits.take(version >= 4 ? 5 : 3);
    const int high_lines = bits.take(extra);
    const int high_score = bits.take(2 * extra);
    bits.skip(16);  // the game's number; the follower tells games apart by itself
    frame.milliseconds = bits.take(28);
    if (version == 1) counters.score[0] = bits.take_reading(21);
    counters.lines[0] = bits.take_reading(version == 1 ? 9 : 12, high_lines, extra);
    if (const auto level = bits.take_reading(version == 1 ? 6 : 8); level) counters.level[0] = level_digits(*level);
    if (version > 1) counters.score[0] = bits.take_reading(24, high_score, 2 * extra);
    bits.skip(5);  // the DAS charge
    if (const auto next = bits.take_reading(3); next) frame.reading.next = kPieces[*next];
    Bits field(bytes.substr(frame_bytes(bytes) - kFieldBytes - (version == 1 ? 1 : 0)));
    for (int cell = 0; cell < kCells; ++cell) {
        if (field.take(2) != 0) frame.reading.lit.fill(cell / kColumns, cell % kColumns);
    }
    return frame;
}

// One player's frames. Their clock may start anywhere, and starts again where recordings were joined.
struct Stream {
    Follower follower;
    std::optional<int> milliseconds;
    double seconds = 0;

    void add(NgfFrame& frame) {
        const int step = frame.milliseconds - milliseconds.value_or(frame.milliseconds);
        seconds += step >= 0 ? step / 1000.0 : 1;
        milliseconds = frame.milliseconds;
        frame.reading.moment = {std::llround(60 * seconds), seconds};
        follower.see(frame.reading);
    }
};

}  // namespace

bool looks_like_ngf(std::string_view bytes) {
    constexpr int kFramesTried = 4;
    constexpr int kLongestStep = 600'000;
    const std::size_t size = frame_bytes(bytes);
    if (size == 0 || bytes.size() < kFramesTried * size) return false;
    for (int i = 1; i < kFramesTried; ++i) {
        if (frame_bytes(bytes.substr(i * size)) != size) return false;
        const int step = parse_frame(bytes.substr(i * size)).milliseconds - parse_frame(bytes).milliseconds;
        if (step < 0 || step > kLongestStep) return false;
    }
    return bytes.substr(0, kFramesTried * size).find('\0') != std::string_view::npos;  // text has no zero bytes
}

Result<GamesRead> parse_ngf(std::string_view bytes, std::string_view origin) {
    if (bytes.empty()) return fail("the file is empty; expected NestrisChamps frames");
    if (bytes.size() > kMaxNgfBytes) return fail("larger than the limit of {} MB", kMaxNgfBytes >> 20);
    if (frame_bytes(bytes) == 0) {
        const int version = version_of(bytes);
        if (version >= 1 && version <= kNewestVersion) return fail("its first frame is not one of NestrisChamps");
        return fail("its first frame has version {}; expected .ngf version 1 to {}", version, kNewestVersion);
    }
    GamesRead games;
    std::map<int, Stream> streams;
    for (std::int64_t count = 1; !bytes.empty(); ++count) {
        const std::size_t size = frame_bytes(bytes);
        if (size == 0 || size > bytes.size()) {
            games.warnings.push_back(fmt::format("it is {} at frame {}", size == 0 ? "damaged" : "cut off", count));
            break;
        }
        NgfFrame frame = parse_frame(bytes);
        streams[frame.player].add(frame);
        bytes.remove_prefix(size);
    }
    const std::string damage = games.warnings.empty() ? "" : ", and " + games.warnings.front();
    int player = 0;
    for (auto& [number, stream] : streams) {
        Followed followed = stream.follower.finish();
        if (!followed.games.empty() || !followed.unread.empty()) add_player(games, ++player, std::move(followed));
    }
    for (GameRecord& record : games.records) record.origin = origin;
    if (!games.records.empty()) return games;
    return fail("no placement in it{}; expected a NestrisChamps recording of a game", damage);
}

}  // namespace longbar
