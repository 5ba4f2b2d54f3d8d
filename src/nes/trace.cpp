#include "nes/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"

namespace longbar {

namespace {

constexpr int kNoOrientation = kOrientationCount;
constexpr std::string_view kBlockKinds = ".123";
constexpr std::int64_t kMaxFrames = 1'000'000;  // 4.6 hours
constexpr std::int64_t kMaxLines = 4 * kMaxFrames;
constexpr std::size_t kMaxLineBytes = 1000;

using Words = std::vector<std::string_view>;

struct HeaderKey {
    std::string_view name;
    int low;
    int high;
    int base = 10;
    bool required = true;
};

constexpr std::array<HeaderKey, 26> kHeaderKeys{{
    {"start_level", 0, kMaxLevel, 10, false},
    {"seed_rng", 0, 0xFFFF, 16, false},
    {"seed_spawn_count", 0, 255, 10, false},
    {"killscreen", 0, kMaxLevel, 10, false},
    {"gym_rng", 0, 0xFFFF, 16, false},
    {"gym_spawn_count", 0, 255, 10, false},
    {"gym_spawn_id", 0, kOrientationCount - 1, 10, false},
    {"gym_stride", 1, 19, 10, false},
    {"rng", 0, 0xFFFF, 16},
    {"frame_counter", 0, 0xFFFF},
    {"spawn_count", 0, 255},
    {"spawn_id", 0, kOrientationCount - 1},
    {"current", 0, kOrientationCount - 1},
    {"next", 0, kOrientationCount - 1},
    {"x", 0, kColumns - 1},
    {"y", 0, kRows - 1},
    {"state", 1, 1},
    {"level", 0, kMaxLevel},
    {"lines", 0, 1'000'000},
    {"score", 0, kMaxoutScore},
    {"das", 0, 255},
    {"fall", 0, 255},
    {"soft", -128, 2},
    {"push", 0, 255},
    {"redraw", 0, Console::kRedrawIdle},
    {"held", 0, 0xFF, 16},
}};

std::string format_field(const Console& console) {
    std::string text;
    for (const std::uint8_t kind : console.field) text += kBlockKinds[kind];
    return text.insert(kCells, " ");
}

Status parse_field(const Words& words, Console& console) {
    if (words.size() != 3 || words[1].size() != kCells || words[2].size() != console.field.size() - kCells) {
        return fail("expected a board of 200 visible and 56 hidden cells");
    }
    auto* cell = console.field.data();
    for (const char letter : std::string(words[1]) + std::string(words[2])) {
        const std::size_t kind = kBlockKinds.find(letter);
        if (kind == std::string_view::npos) return fail("a cell is {}; expected . 1 2 or 3", in_quotes({&letter, 1}));
        *cell++ = kind;
    }
    return {};
}

using Header = std::map<std::string_view, int>;

Status parse_header_line(const Words& words, Header& header) {
    if (words[0] == "region") {
        LONGBAR_TRY(region, parse_region(words.size() == 2 ? words[1] : ""));
        if (!header.emplace("region", static_cast<int>(region)).second) return fail("region is given twice");
        return {};
    }
    const auto* key = std::ranges::find(kHeaderKeys, words[0], &HeaderKey::name);
    if (key == kHeaderKeys.end()) return fail("found {}; expected a header key, or board", in_quotes(words[0]));
    const auto value = words.size() == 2 ? parse_integer(words[1], key->base) : std::nullopt;
    if (!value || *value < key->low || *value > key->high) {
        if (key->base == 16) return fail("expected {} and a hexadecimal number up to {:X}", key->name, key->high);
        return fail("expected {} and a number from {} to {}", key->name, key->low, key->high);
    }
    if (!header.emplace(key->name, *value).second) return fail("{} is given twice", key->name);
    return {};
}

Status apply_header(Header& header, Console& console) {
    for (const HeaderKey& key : kHeaderKeys) {
        if (key.required && !header.contains(key.name)) return fail("expected {} before the board", key.name);
    }
    console.falling = Placement{static_cast<Orientation>(header["current"])}.moved(header["x"], header["y"]);
    console.next = piece_of(static_cast<Orientation>(header["next"]));
    console.level = header["level"];
    console.lines = header["lines"];
    console.score = header["score"];
    console.generator.rng = header["rng"];
    console.generator.spawn_count = header["spawn_count"];
    console.generator.spawn_id = header["spawn_id"];
    console.frame_counter = header["frame_counter"];
    console.held = header["held"];
    console.das = header["das"];
    console.fall = header["fall"];
    console.soft = static_cast<std::int8_t>(header["soft"]);
    console.push = header["push"];
    console.redraw = header["redraw"];
    console.region = static_cast<Region>(header["region"]);
    if (header.contains("killscreen")) console.killscreen = header["killscreen"];
    const auto gym_keys =
        std::ranges::count_if(header, [](const auto& line) { return line.first.starts_with("gym_"); });
    if (gym_keys == 0) return {};
    if (gym_keys < 4) return fail("expected gym_rng, gym_spawn_count, gym_spawn_id and gym_stride together");
    GymGenerator& gym = console.gym.emplace();
    gym.picker.rng = header["gym_rng"];
    gym.picker.spawn_count = header["gym_spawn_count"];
    gym.picker.spawn_id = header["gym_spawn_id"];
    gym.stride = header["gym_stride"];
    return {};
}

// The lines that say how the game began are kept, though the console does not need them.
std::string format_origin(const Header& header) {
    std::string text =
        fmt::format("start_level {}\n", header.at(header.contains("start_level") ? "start_level" : "level"));
    if (header.contains("seed_rng")) text += fmt::format("seed_rng {:04X}\n", header.at("seed_rng"));
    if (header.contains("seed_spawn_count"))
        text += fmt::format("seed_spawn_count {}\n", header.at("seed_spawn_count"));
    return text;
}

Result<Buttons> parse_frame(const Words& words, std::int64_t frame) {
    if (frame > kMaxFrames) return fail("more than the limit of {} frames", with_commas(kMaxFrames));
    if (words[0] != "F" || words.size() < 3 || parse_integer(words[1]) != frame) {
        return fail("expected F, the frame number {} and the buttons", frame);
    }
    const auto buttons = words[2].size() == 2 ? parse_integer(words[2], 16) : std::nullopt;
    if (!buttons || *buttons < 0)
        return fail("the buttons are {}; expected two hexadecimal digits", in_quotes(words[2]));
    return static_cast<Buttons>(*buttons);
}

Status check_lines(std::string_view text) {
    for (std::int64_t line = 1; !text.empty(); ++line) {
        if (line > kMaxLines) return fail("more than the limit of {} lines", with_commas(kMaxLines));
        if (take_line(text).size() > kMaxLineBytes) {
            return fail("line {}: longer than the limit of {} bytes", line, with_commas(kMaxLineBytes));
        }
    }
    return {};
}

class LineReader {
public:
    explicit LineReader(std::string_view text) : rest_(text) {}

    // The words of the next line that has any; none at the end.
    Words next() {
        Words words;
        while (words.empty() && !rest_.empty()) {
            words = split_words(take_line(rest_));
            ++line_;
        }
        return words;
    }

    template <class T>
    Result<T> here(const Result<T>& result) const {
        return result ? result : at(fmt::format("line {}", line_), result);
    }

private:
    std::string_view rest_;
    std::int64_t line_ = 0;
};

Result<Console> read_header(LineReader& reader, Header& header) {
    for (Words words = reader.next(); !words.empty(); words = reader.next()) {
        if (words[0] == "board") {
            Console console;
            LONGBAR_CHECK(reader.here(parse_field(words, console)));
            LONGBAR_CHECK(reader.here(apply_header(header, console)));
            return console;
        }
        LONGBAR_CHECK(reader.here(parse_header_line(words, header)));
    }
    return fail("the trace is empty or cut off in its header; expected lines of keys and values, then board");
}

Result<std::vector<Buttons>> read_buttons(LineReader& reader) {
    std::vector<Buttons> frames;
    for (Words words = reader.next(); !words.empty(); words = reader.next()) {
        if (words[0] == "B") continue;
        if (words[0] == "end" && words.size() == 2 && (words[1] == "topout" || words[1] == "cut")) {
            if (!reader.next().empty()) LONGBAR_CHECK(reader.here<void>(fail("expected nothing after the end line")));
            return frames;
        }
        LONGBAR_TRY(buttons, reader.here(parse_frame(words, std::ssize(frames) + 1)));
        frames.push_back(buttons);
    }
    return reader.here<std::vector<Buttons>>(
        fail("the trace is cut off after frame {}; expected 'end topout' or 'end cut'", frames.size()));
}

}  // namespace

TraceWriter::TraceWriter(const Console& start) : field_(start.field) {
    if (start.region != Region::Ntsc) text_ = fmt::format("region {}\n", name_of(start.region));
    text_ += fmt::format("start_level {}\n", start.level);
    if (start.killscreen) text_ += fmt::format("killscreen {}\n", *start.killscreen);
    if (const auto& gym = start.gym) {
        text_ += fmt::format("gym_rng {:04X}\ngym_spawn_count {}\ngym_spawn_id {}\ngym_stride {}\n", gym->picker.rng,
                             gym->picker.spawn_count, gym->picker.spawn_id, gym->stride);
    }
    text_ += fmt::format("rng {:04X}\nframe_counter {}\nspawn_count {}\nspawn_id {}\n", start.generator.rng,
                         start.frame_counter, start.generator.spawn_count, start.generator.spawn_id);
    text_ += fmt::format("current {}\nnext {}\nx {}\ny {}\nstate {}\n", index_of(start.falling.orientation),
                         index_of(spawn_orientation(start.next)), start.falling.x, start.falling.y,
                         static_cast<int>(start.state));
    text_ += fmt::format("level {}\nlines {}\nscore {}\n", start.level, start.lines, start.shown_score());
    text_ += fmt::format("das {}\nfall {}\nsoft {}\npush {}\nredraw {}\nheld {:02X}\nboard {}\n", start.das, start.fall,
                         start.soft, start.push, start.redraw, start.held, format_field(start));
}

void TraceWriter::add_frame(const Console& console) {
    if (game_over_ || frames_ == kMaxFrames) return;
    text_ += fmt::format("F {} {:02X} {} {} {} {} {} {} {} {} {} {} {:04X} {} {} {}\n", ++frames_, console.held,
                         static_cast<int>(console.state),
                         console.falling_hidden ? kNoOrientation : index_of(console.falling.orientation),
                         console.falling.x, console.falling.y, index_of(spawn_orientation(console.next)), console.das,
                         console.fall, console.level, console.lines, console.shown_score(), console.generator.rng,
                         console.soft, console.push, console.redraw);
    if (std::exchange(field_, console.field) != console.field) text_ += fmt::format("B {}\n", format_field(console));
    game_over_ = console.game_over();
}

std::string TraceWriter::finish() && { return std::move(text_) + (game_over_ ? "end topout\n" : "end cut\n"); }

Result<std::string> replay_trace(std::string_view text) {
    if (text.starts_with("\xFD"
                         "7zXZ"))
        return fail("it is compressed with xz; expected text, as from `xz -dc`");
    const std::string plain = plain_text(text);
    LONGBAR_CHECK(check_lines(plain));
    LineReader reader(plain);
    Header header;
    LONGBAR_TRY(console, read_header(reader, header));
    LONGBAR_TRY(frames, read_buttons(reader));
    TraceWriter writer(console);
    const std::size_t origin = writer.text_.find("start_level");
    writer.text_.replace(origin, writer.text_.find('\n', origin) + 1 - origin, format_origin(header));
    for (const Buttons buttons : frames) {
        console.step(buttons);
        writer.add_frame(console);
    }
    return std::move(writer).finish();
}

}  // namespace longbar
