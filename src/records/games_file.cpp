#include "records/games_file.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/checksum.hpp"
#include "core/text.hpp"

namespace longbar {

namespace {

constexpr std::string_view kMagic = "LONGBAR GAMES\n";
constexpr std::size_t kChecksumBytes = 8;
constexpr std::size_t kMaxGames = 2'000'000;
constexpr std::int64_t kMaxOriginBytes = 4096;

// What a turn holds beside its placement and frame.
enum TurnPart : std::uint16_t {
    kBoard = 1,
    kNext = 2,
    kLevel = 4,
    kLines = 8,
    kScore = 16,
    kCharge = 32,
    kGap = 64,
    kSeconds = 128,
    kPath = 256,
};
constexpr int kAllParts = 2 * kPath - 1;

enum GamePart : std::uint8_t { kRules = 1, kFrameSeconds = 2, kPal = 4, kBType = 8 };

// A time is stored as a count of one of these, if that gives it back exactly. If not, its bits follow.
constexpr std::array kTicksASecond{kNtscTiming.frames_per_second, 1000.0};
constexpr std::int64_t kTimeUnits = kTicksASecond.size() + 1;
constexpr double kMaxSeconds = 1e12;
constexpr std::size_t kMaxPathPoints = 10'000;
constexpr int kPivotRows = kRows + kHiddenRows;

// Seven bits a byte, lowest first, with the sign in the lowest bit of all: small numbers of either sign are short.
void put(std::string& bytes, std::int64_t number) {
    std::uint64_t bits = (static_cast<std::uint64_t>(number) << 1) ^ static_cast<std::uint64_t>(number >> 63);
    for (; bits >= 0x80; bits >>= 7) bytes += static_cast<char>(bits | 0x80);
    bytes += static_cast<char>(bits);
}

// After the first fault it gives only the lowest value allowed, so callers need to look just once.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    std::int64_t take(std::int64_t low, std::int64_t high) {
        std::uint64_t bits = 0;
        for (int shift = 0; ok_ && shift < 64 && !rest_.empty(); shift += 7) {
            const auto byte = static_cast<std::uint8_t>(take_text(1).front());
            bits |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte >= 0x80) continue;
            const auto number = static_cast<std::int64_t>((bits >> 1) ^ (0 - (bits & 1)));
            if (number >= low && number <= high) return number;
            break;
        }
        ok_ = false;
        return low;
    }

    int take_int(int low, int high) { return static_cast<int>(take(low, high)); }
    std::int64_t take_step(std::int64_t& counter) { return counter += take(-counter, kMaxCounter - counter); }

    std::string_view take_text(std::size_t size) {
        ok_ = ok_ && size <= rest_.size();
        const std::string_view text = rest_.substr(0, size);
        rest_.remove_prefix(text.size());
        return text;
    }

    void skip_numbers(int count) {
        const auto* end = std::ranges::find_if(rest_, [&](std::uint8_t byte) { return byte < 0x80 && --count == 0; });
        take_text(end - rest_.begin() + 1);
    }

    void refuse() { ok_ = false; }

    bool ok() const { return ok_; }
    std::size_t bytes_left() const { return rest_.size(); }
    bool finished() const { return ok_ && rest_.empty(); }

private:
    std::string_view rest_;
    bool ok_ = true;
};

// What the turns so far lead a reader to expect; only differences from it are stored.
struct Expected {
    Board board;
    std::int64_t frame = 0;
    std::int64_t lines = 0;
    std::int64_t score = 0;
    double seconds = 0;
};

std::int64_t ticks_in(double seconds, std::int64_t unit) { return std::llround(seconds * kTicksASecond[unit]); }
bool is_time(double seconds) { return seconds >= 0 && seconds <= kMaxSeconds; }

// As the step from an earlier time.
template <class Seconds>
void put_time(std::string& bytes, Seconds seconds, double before) {
    for (std::int64_t unit = 0; unit < std::ssize(kTicksASecond) && is_time(seconds) && seconds >= before; ++unit) {
        const std::int64_t ticks = ticks_in(seconds, unit);
        if (static_cast<Seconds>(static_cast<double>(ticks) / kTicksASecond[unit]) == seconds)
            return put(bytes, (ticks - ticks_in(before, unit)) * kTimeUnits + unit);
    }
    put(bytes, kTimeUnits - 1);
    put(bytes, std::bit_cast<std::int64_t>(static_cast<double>(seconds)));
}

double take_time(Reader& reader, double before) {
    const std::int64_t step = reader.take(0, 10 * kMaxCounter);
    const std::int64_t unit = step % kTimeUnits;
    const std::int64_t ticks = step / kTimeUnits;
    const double seconds = unit == kTimeUnits - 1
                               ? std::bit_cast<double>(reader.take(INT64_MIN, INT64_MAX))
                               : static_cast<double>(ticks_in(before, unit) + ticks) / kTicksASecond[unit];
    if (!is_time(seconds)) reader.refuse();
    return reader.ok() ? seconds : 0;
}

bool is_in_field(Placement placement) {
    return index_of(placement.orientation) < kOrientationCount && placement.x >= 0 && placement.x < kColumns &&
           placement.y >= -kHiddenRows && placement.y < kRows;
}

void put_path(std::string& bytes, std::span<const PathPoint> path) {
    put(bytes, std::ssize(path));
    for (double before = 0; const auto& [place, seconds] : path) {
        put(bytes, (index_of(place.orientation) * kColumns + place.x) * kPivotRows + place.y + kHiddenRows);
        put_time(bytes, seconds, std::exchange(before, seconds));
    }
}

std::vector<PathPoint> take_path(Reader& reader) {
    std::vector<PathPoint> path(reader.take(1, kMaxPathPoints));
    for (double before = 0; PathPoint & point : path) {
        const int place = reader.take_int(0, kOrientationCount * kColumns * kPivotRows - 1);
        point.placement = {static_cast<Orientation>(place / kPivotRows / kColumns),
                           static_cast<std::int8_t>(place / kPivotRows % kColumns),
                           static_cast<std::int8_t>(place % kPivotRows - kHiddenRows)};
        before = point.seconds = static_cast<float>(take_time(reader, before));
    }
    return path;
}

// A line cap below 1 ends a game before its first piece, and such a game can be stored too.
Status check_rules(Rules rules) {
    if (rules.set > RuleSet::Research) return fail("its rule set is unknown");
    rules.max_lines = kNoLineCap;
    return validate(rules);
}

void put_rules(std::string& bytes, const Rules& rules, int version) {
    for (const std::int64_t number :
         std::initializer_list<std::int64_t>{static_cast<int>(rules.set), rules.start_level, rules.limits.tap_hz,
                                             rules.limits.das, rules.limits.reaction_frames, rules.preview,
                                             rules.max_lines, rules.height, rules.killscreen.value_or(-1)}) {
        put(bytes, number);
    }
    if (version == 1) return;
    put(bytes, rules.limits.quick_tap);
    put(bytes, rules.limits.plain_moves);
    if (version == 2) return;
    put(bytes, static_cast<int>(rules.region));
    put(bytes, rules.limits.das_only);
    put(bytes, std::bit_cast<std::int64_t>(rules.limits.misdrops));
    put(bytes, rules.goal.value_or(0));
}

bool fits_version_2(const GameRecord& record) {
    const Rules rules = record.rules.value_or(Rules{});
    return rules.region == Region::Ntsc && !rules.limits.das_only && rules.limits.misdrops == 0 && !rules.goal;
}

// Games that version 1 can hold keep its bytes, by which a checkpoint knows its dataset.
bool fits_version_1(const GameRecord& record) {
    const bool new_limits = record.rules && (record.rules->limits.quick_tap || record.rules->limits.plain_moves);
    return fits_version_2(record) && !new_limits && !record.frame_seconds && !record.pal && !record.b_type &&
           std::ranges::none_of(record.turns, [](const Turn& turn) { return turn.seconds || !turn.path.empty(); });
}

Rules take_rules(Reader& reader, std::int64_t version) {
    Rules rules{.set = static_cast<RuleSet>(reader.take(0, static_cast<int>(RuleSet::Research))),
                .start_level = reader.take_int(0, kMaxLevel),
                .limits = {.tap_hz = reader.take_int(1, kMaxTapRate),
                           .das = reader.take(0, 1) != 0,
                           .reaction_frames = reader.take_int(0, kMaxReactionFrames)},
                .preview = reader.take(0, 1) != 0,
                .max_lines = reader.take(INT64_MIN, kNoLineCap),
                .height = reader.take_int(kMinHeight, kRows)};
    if (const int level = reader.take_int(-1, kMaxLevel); level >= 0) rules.killscreen = level;
    if (version == 1) return rules;
    rules.limits.quick_tap = reader.take(0, 1) != 0;
    rules.limits.plain_moves = reader.take(0, 1) != 0;
    if (version == 2) return rules;
    rules.region = kRegions[reader.take(0, kRegions.size() - 1)];
    rules.limits.das_only = reader.take(0, 1) != 0;
    rules.limits.misdrops = std::bit_cast<double>(reader.take(INT64_MIN, INT64_MAX));
    if (const std::int64_t goal = reader.take(0, kMaxScore); goal > 0) rules.goal = goal;
    return rules;
}

void put_turn(std::string& bytes, const Turn& turn, Expected& expected) {
    const bool new_board = turn.board != expected.board;
    put(bytes, (new_board ? kBoard : 0) | (turn.next ? kNext : 0) | (turn.level ? kLevel : 0) |
                   (turn.lines ? kLines : 0) | (turn.score ? kScore : 0) | (turn.das_charge != 0 ? kCharge : 0) |
                   (turn.after_gap ? kGap : 0) | (turn.seconds ? kSeconds : 0) | (turn.path.empty() ? 0 : kPath));
    put(bytes, index_of(turn.placement.orientation));
    put(bytes, turn.placement.x);
    put(bytes, turn.placement.y);
    put(bytes, turn.frame - std::exchange(expected.frame, turn.frame));
    if (new_board) std::ranges::for_each(turn.board.columns, [&](Column column) { put(bytes, column); });
    if (turn.next) put(bytes, index_of(*turn.next));
    if (turn.level) put(bytes, *turn.level);
    if (turn.lines) put(bytes, *turn.lines - std::exchange(expected.lines, *turn.lines));
    if (turn.score) put(bytes, *turn.score - std::exchange(expected.score, *turn.score));
    if (turn.das_charge != 0) put(bytes, turn.das_charge);
    if (turn.seconds) put_time(bytes, *turn.seconds, std::exchange(expected.seconds, *turn.seconds));
    if (!turn.path.empty()) put_path(bytes, turn.path);
    expected.board = turn.board;
    expected.board.lock(turn.placement);
}

std::optional<Turn> take_turn(Reader& reader, Expected& expected) {
    const int parts = reader.take_int(0, kAllParts);
    Turn turn{.board = expected.board, .after_gap = (parts & kGap) != 0};
    turn.placement = {static_cast<Orientation>(reader.take(0, kOrientationCount - 1)),
                      static_cast<std::int8_t>(reader.take(0, kColumns - 1)),
                      static_cast<std::int8_t>(reader.take(-kHiddenRows, kRows - 1))};
    turn.frame = reader.take_step(expected.frame);
    if ((parts & kBoard) != 0) {
        for (Column& column : turn.board.columns) column = reader.take_int(0, (1 << (kRows + kHiddenRows)) - 1);
    }
    if ((parts & kNext) != 0) turn.next = kPieces[reader.take(0, kPieceCount - 1)];
    if ((parts & kLevel) != 0) turn.level = reader.take_int(0, kMaxLevel);
    if ((parts & kLines) != 0) turn.lines = reader.take_step(expected.lines);
    if ((parts & kScore) != 0) turn.score = reader.take_step(expected.score);
    if ((parts & kCharge) != 0) turn.das_charge = std::min<int>(reader.take_int(0, UINT8_MAX), kFullCharge);
    if ((parts & kSeconds) != 0) turn.seconds = expected.seconds = take_time(reader, expected.seconds);
    if ((parts & kPath) != 0) turn.path = take_path(reader);
    if (!reader.ok() || !turn.board.fits(turn.placement)) return std::nullopt;
    expected.board = turn.board;
    expected.board.lock(turn.placement);
    return turn;
}

// A game without its turns, and how many follow.
std::pair<GameRecord, std::size_t> take_header(Reader& reader, std::int64_t version) {
    GameRecord record{.origin = std::string(reader.take_text(reader.take(0, kMaxOriginBytes))),
                      .player = reader.take_int(0, kMaxNumbering),
                      .game = reader.take_int(0, kMaxNumbering)};
    const int parts = reader.take_int(0, 2 * kBType - 1);
    if ((parts & kRules) != 0) record.rules = take_rules(reader, version);
    if ((parts & kFrameSeconds) != 0) record.frame_seconds = take_time(reader, 0);
    record.pal = (parts & kPal) != 0;
    record.b_type = (parts & kBType) != 0;
    if (const std::int64_t score = reader.take(-1, kMaxCounter); score >= 0) record.final_score = score;
    return {std::move(record), reader.take(0, kMaxCounter)};
}

// A turn is ten times as large in memory as in the file, so all are counted before any is kept.
Status check_counts(Reader reader, std::size_t games, std::int64_t version) {
    constexpr int kFixedNumbers = 4;
    constexpr unsigned kOneNumberParts = kNext | kLevel | kLines | kScore | kCharge;
    LONGBAR_CHECK(check_record_counts(games, 0));
    for (std::size_t game = 0, turns = 0; game < games && reader.ok(); ++game) {
        const std::size_t count = take_header(reader, version).second;
        LONGBAR_CHECK(check_record_counts(games, turns += count));
        for (std::size_t turn = 0; turn < count && reader.ok(); ++turn) {
            const unsigned parts = reader.take_int(0, kAllParts);
            reader.skip_numbers(kFixedNumbers + ((parts & kBoard) != 0 ? kColumns : 0) +
                                std::popcount(parts & kOneNumberParts));
            if ((parts & kSeconds) != 0) take_time(reader, 0);
            if ((parts & kPath) != 0) take_path(reader);
        }
    }
    return {};
}

Result<GameRecord> take_game(Reader& reader, std::int64_t version) {
    auto [record, count] = take_header(reader, version);
    if (!reader.ok()) return fail("its header is not valid");
    if (record.rules) LONGBAR_CHECK(check_rules(*record.rules));
    record.turns.reserve(std::min(count, reader.bytes_left()));
    for (Expected expected; record.turns.size() < count;) {
        std::optional<Turn> turn = take_turn(reader, expected);
        if (!turn) return fail("turn {} is not valid", record.turns.size() + 1);
        record.turns.push_back(std::move(*turn));
    }
    return std::move(record);
}

bool is_count(std::optional<std::int64_t> number, std::int64_t most = kMaxCounter) {
    return !number || (*number >= 0 && *number <= most);
}

Status check_turn(const Turn& turn) {
    const auto is_too_tall = [](Column column) { return column >> kPivotRows != 0; };
    if (std::ranges::any_of(turn.board.columns, is_too_tall))
        return fail("its board has more than {} rows", kPivotRows);
    if (!is_in_field(turn.placement) || !turn.board.fits(turn.placement))
        return fail("its piece does not fit its board");
    if (turn.next > Piece::I) return fail("its next piece is unknown");
    if (!is_count(turn.level, kMaxLevel) || !is_count(turn.lines) || !is_count(turn.score) || !is_count(turn.frame) ||
        !is_time(turn.seconds.value_or(0)))
        return fail("its level, lines, score or time is out of range");
    const auto is_point = [](const PathPoint& point) { return is_in_field(point.placement) && is_time(point.seconds); };
    if (turn.path.size() > kMaxPathPoints || !std::ranges::all_of(turn.path, is_point))
        return fail("its path leaves the field, or has more than {} points", with_commas(kMaxPathPoints));
    return {};
}

Status check_game(const GameRecord& record) {
    if (!is_count(record.player, kMaxNumbering) || !is_count(record.game, kMaxNumbering) ||
        !is_count(record.final_score) || !is_time(record.frame_seconds.value_or(0)))
        return fail("its player, number, final score or time of a frame is out of range");
    if (record.rules) LONGBAR_CHECK(check_rules(*record.rules));
    for (std::size_t i = 0; i < record.turns.size(); ++i) {
        if (const Status fit = check_turn(record.turns[i]); !fit) return at(fmt::format("turn {}", i + 1), fit);
    }
    return {};
}

std::string checksum_bytes(std::string_view bytes) {
    std::string tail;
    for (std::uint64_t sum = checksum(bytes); tail.size() < kChecksumBytes; sum >>= 8) tail += static_cast<char>(sum);
    return tail;
}

}  // namespace

Status check_record_counts(std::size_t games, std::size_t turns) {
    if (games > kMaxGames) return fail("more than the limit of {} games", with_commas(kMaxGames));
    if (turns > kMaxTurns) return fail("more than the limit of {} placements", with_commas(kMaxTurns));
    return {};
}

Status check_storable(std::span<const GameRecord> records) {
    LONGBAR_CHECK(check_record_counts(records.size(), turn_count(records)));
    for (std::size_t i = 0; i < records.size(); ++i) {
        if (const Status fit = check_game(records[i]); !fit) return at(fmt::format("game {}", i + 1), fit);
    }
    return {};
}

bool looks_like_games_file(std::string_view bytes) { return bytes.starts_with(kMagic); }

Result<std::vector<GameRecord>> parse_games_file(std::string_view bytes) {
    if (bytes.empty()) return fail("the file is empty; expected game records");
    if (!looks_like_games_file(bytes)) return fail("not a .games file: it does not begin with LONGBAR GAMES");
    const std::string_view body = bytes.substr(0, std::max(bytes.size() - kChecksumBytes, kMagic.size()));
    Reader reader(body.substr(kMagic.size()));
    const std::int64_t version = reader.take(1, kMaxCounter);
    if (version > kGamesVersion) {
        return fail("its format is version {}; this Longbar reads up to version {}", version, kGamesVersion);
    }
    if (bytes.substr(body.size()) != checksum_bytes(body))
        return fail("it is cut off or damaged: the checksum differs");
    const auto count = static_cast<std::size_t>(reader.take(0, kMaxCounter));
    LONGBAR_CHECK(check_counts(reader, count, version));
    std::vector<GameRecord> records;
    while (records.size() < count) {
        LONGBAR_TRY(record, at(fmt::format("game {}", records.size() + 1), take_game(reader, version)));
        records.push_back(std::move(record));
    }
    if (!reader.finished()) return fail("its count of games is not valid");
    return records;
}

std::string format_games_file(std::span<const GameRecord> records) {
    std::string bytes(kMagic);
    const int version = std::ranges::all_of(records, fits_version_1)   ? 1
                        : std::ranges::all_of(records, fits_version_2) ? 2
                                                                       : kGamesVersion;
    put(bytes, version);
    put(bytes, std::ssize(records));
    for (const GameRecord& record : records) {
        const std::string origin = record.origin.substr(0, kMaxOriginBytes);
        put(bytes, std::ssize(origin));
        bytes += origin;
        put(bytes, record.player);
        put(bytes, record.game);
        put(bytes, (record.rules ? kRules : 0) | (record.frame_seconds ? kFrameSeconds : 0) | (record.pal ? kPal : 0) |
                       (record.b_type ? kBType : 0));
        if (record.rules) put_rules(bytes, *record.rules, version);
        if (record.frame_seconds) put_time(bytes, *record.frame_seconds, 0);
        put(bytes, record.final_score.value_or(-1));
        put(bytes, std::ssize(record.turns));
        Expected expected;
        for (const Turn& turn : record.turns) put_turn(bytes, turn, expected);
    }
    return bytes + checksum_bytes(bytes);
}

}  // namespace longbar
