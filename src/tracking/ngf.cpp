#include "tracking/ngf.hpp"

#include <cmath>
#include <map>

#include "tracking/follower.hpp"

namespace longbar {

namespace {

constexpr int kNewestVersion = 3;

int version_of(std::string_view bytes) { return bytes.empty() ? 0 : static_cast<std::uint8_t>(bytes[0]) >> 5; }

// 0 for an unknown version.
std::size_t frame_bytes(std::string_view bytes) {
    const int version = version_of(bytes);
    return version >= 1 && version <= kNewestVersion ? 70 + version : 0;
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
    std::optional<int> take_reading(int width) {
        const int value = take(width);
        return value == (1 << width) - 1 ? std::nullopt : std::optional(value);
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
    const int version = bits.take(3);
    bits.skip(2);  // the game type
    frame.player = bits.take(3);
    bits.skip(16);  // the game's number; the follower tells games apart by itself
    frame.milliseconds = bits.take(28);
    if (version == 1) counters.score[0] = bits.take_reading(21);
    counters.lines[0] = bits.take_reading(version == 1 ? 9 : 12);
    if (const auto level = bits.take_reading(version == 1 ? 6 : 8); level) counters.level[0] = level_digits(*level);
    if (version > 1) counters.score[0] = bits.take_reading(24);
    bits.skip(5);  // the DAS charge
    if (const auto next = bits.take_reading(3); next) frame.reading.next = kPieces[*next];
    bits.skip(8 + 8 * (version == 1 ? 7 : version + 6));  // DAS Trainer's charge and piece, and the piece counts
    for (int cell = 0; cell < kCells; ++cell) {
        if (bits.take(2) != 0) frame.reading.lit.fill(cell / kColumns, cell % kColumns);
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

Result<ParsedGames> parse_ngf(std::string_view bytes, std::string_view origin) {
    if (bytes.empty()) return fail("the file is empty; expected NestrisChamps frames");
    if (bytes.size() > kMaxNgfBytes) return fail("larger than the limit of {} MB", kMaxNgfBytes >> 20);
    if (frame_bytes(bytes) == 0) {
        return fail("its first frame has version {}; expected .ngf version 1 to {}", version_of(bytes), kNewestVersion);
    }
    ParsedGames games;
    std::map<int, Stream> streams;
    for (std::int64_t count = 1; !bytes.empty(); ++count) {
        const std::size_t size = frame_bytes(bytes);
        if (size == 0 || size > bytes.size()) {
            games.warning = fmt::format("it is {} at frame {}", size == 0 ? "damaged" : "cut off", count);
            break;
        }
        NgfFrame frame = parse_frame(bytes);
        streams[frame.player].add(frame);
        bytes.remove_prefix(size);
    }
    int player = 0;
    for (const auto& [number, stream] : streams) {
        std::vector<GameRecord> records = stream.follower.games();
        player += records.empty() ? 0 : 1;
        for (GameRecord& record : records) {
            record.origin = origin;
            record.player = player;
            games.records.push_back(std::move(record));
        }
    }
    if (!games.records.empty()) return games;
    return fail("no placement in it{}{}; expected a NestrisChamps recording of a game",
                games.warning.empty() ? "" : ", and ", games.warning);
}

}  // namespace longbar
