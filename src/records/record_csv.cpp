#include "records/record_csv.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "core/notation.hpp"
#include "core/rule_settings.hpp"
#include "core/text.hpp"
#include "records/csv.hpp"
#include "records/games_file.hpp"

namespace longbar {

namespace {

constexpr int kMaxRowsAboveHeader = 20;
constexpr std::size_t kMaxBytesToHeader = 4 << 20;
constexpr std::int64_t kMaxLines = 3'000'000;  // blank ones too

bool names_column(const CsvRow& row, std::string_view name) {
    return std::ranges::any_of(
        row, [&](const auto& field) { return field.size() == name.size() && lower_case(field) == name; });
}

// Where a file has the columns that we read.
class Header {
public:
    static Result<Header> of(const CsvRow& row) {
        constexpr auto kNames =
            std::to_array<std::string_view>({"player", "game", "frame", "index", "level", "lines", "score", "current",
                                             "next", "board", "cells", "source", "rules", "charge", "pal", "b_type"});
        const bool has_current = names_column(row, "current");
        Header header;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string given = lower_case(row[column]);
            const auto* name = std::ranges::find(kNames, given == "piece" && !has_current ? "current" : given);
            if (name != kNames.end() && !header.columns_.emplace(*name, column).second) {
                return fail("two columns are named {}", given);
            }
        }
        return header;
    }

    // Empty if the column or the field is missing.
    std::string_view text(const CsvRow& row, std::string_view name) const {
        const auto found = columns_.find(name);
        return found != columns_.end() && found->second < row.size() ? without_text_marks(row[found->second]) : "";
    }

    // The same, for a value that may be unknown, as R, pandas and databases write that.
    std::string_view known(const CsvRow& row, std::string_view name) const {
        constexpr std::array<std::string_view, 6> kUnknown{"NA", "N/A", "n/a", "NaN", "nan", "NULL"};
        const std::string_view field = text(row, name);
        return std::ranges::count(kUnknown, field) > 0 ? "" : field;
    }

    Result<std::optional<std::int64_t>> count(const CsvRow& row, std::string_view name, std::int64_t most) const {
        const bool is_needed = name == "player" || name == "game" || name == "frame";
        const std::string_view field = is_needed ? text(row, name) : known(row, name);
        const auto number = parse_csv_count(field);
        if (field.empty() || (number && *number <= most)) return number;
        return fail("{} is {}; expected a whole number from 0 to {}", name, in_quotes(field), with_commas(most));
    }

private:
    std::map<std::string_view, std::size_t> columns_;
};

// Tries each separator, and passes over a title or notes above the header.
Result<std::pair<Header, CsvReader>> find_header(std::string_view text) {
    Status unreadable;
    for (const char separator : {',', ';', '\t', '|'}) {
        CsvReader reader(text, separator);
        for (int rows = 0; rows <= kMaxRowsAboveHeader && !reader.finished(); ++rows) {
            const auto row = reader.take_row();
            const std::string place = fmt::format("line {}", reader.line());
            if (!row && unreadable) unreadable = fail("{}: {}", place, row.error().message);
            if (!row) break;
            if (!names_column(*row, "board") || !names_column(*row, "cells")) continue;
            LONGBAR_TRY(header, at(place, Header::of(*row)));
            return std::pair(header, reader);
        }
    }
    LONGBAR_CHECK(unreadable);
    if (trimmed(text).empty())
        return fail(ErrorCode::NotRecords, {}, "the file is empty; expected a row for each placement");
    return fail(ErrorCode::NotRecords, {},
                "none of the first {} lines has both a column named board and one named cells", kMaxRowsAboveHeader);
}

Result<Board> read_board(std::string_view field) {
    if (field.empty()) return fail("the row has no board; expected only placements below the header, and no notes");
    Result<Board> board = parse_board(field);
    const bool numeric = !field.empty() && field.find_first_not_of("0123456789.,eE+") == std::string_view::npos;
    const bool lost_zeros = field == "0" || (field.starts_with('1') && field.size() < kCells - 1);
    if (!board && numeric && (lost_zeros || field.find_first_of(".,eE") != std::string_view::npos)) {
        return fail(
            "the board is {}: a spreadsheet has turned it into a number and lost cells; import that column as text",
            in_quotes(field));
    }
    return board;
}

Result<Turn> read_turn(const Header& header, const CsvRow& row) {
    LONGBAR_TRY(board, read_board(header.text(row, "board")));
    LONGBAR_TRY(placement, parse_cells(header.text(row, "cells")));
    if (!board.fits(placement)) return fail("the cells {} overlap the board", format_cells(placement));
    if (!board.rests(placement)) return fail("the cells {} rest on nothing", format_cells(placement));
    if (const std::string_view letter = header.text(row, "current"); !letter.empty()) {
        LONGBAR_TRY(piece, parse_piece(letter));
        if (piece != placement.piece()) {
            return fail("the piece is {}, but its cells form {}", letter_of(piece), letter_of(placement.piece()));
        }
    }
    LONGBAR_TRY(level, header.count(row, "level", kMaxLevel));
    LONGBAR_TRY(lines, header.count(row, "lines", kMaxCounter));
    LONGBAR_TRY(score, header.count(row, "score", kMaxCounter));
    LONGBAR_TRY(frame, header.count(row, "frame", kMaxCounter));
    Turn turn{.board = board, .placement = placement, .lines = lines, .score = score, .frame = frame.value_or(0)};
    LONGBAR_TRY(charge, header.count(row, "charge", std::numeric_limits<std::uint8_t>::max()));
    turn.das_charge = static_cast<std::uint8_t>(charge.value_or(0));
    if (level) turn.level = static_cast<int>(*level);
    if (const std::string_view letter = header.known(row, "next"); !letter.empty()) {
        LONGBAR_TRY(next, at("next", parse_piece(letter)));
        turn.next = next;
    }
    return turn;
}

// The board that a turn leaves, with the hidden rows that a CSV board lacks, if the next turn shows that board.
std::optional<Board> board_between(const Turn& before, const Turn& turn) {
    for (const RuleSet set : {RuleSet::Nes, RuleSet::Free}) {
        Board board = before.board;
        lock_piece(board, before.placement, set);
        const auto visible = [](Column column) { return column & kVisibleRows; };
        if (std::ranges::equal(board.columns, turn.board.columns, {}, visible, visible)) return board;
    }
    return std::nullopt;
}

struct Row {
    std::int64_t order;  // its index, or else its frame
    Turn turn;
};

// The rows of one number are one game in any order, or the games of several files that were pasted together.
// Then the order starts again with each, and sorting would break more joins than it mends.
std::vector<std::vector<Row>> games_among(std::vector<Row> rows) {
    const auto joins = [](const std::vector<Row>& all) {
        std::size_t count = 0;
        for (std::size_t i = 1; i < all.size(); ++i) count += board_between(all[i - 1].turn, all[i].turn) ? 1 : 0;
        return count;
    };
    std::vector<std::vector<Row>> games(1);
    if (std::ranges::is_sorted(rows, {}, &Row::order)) {
        games.front() = std::move(rows);
        return games;
    }
    games.front() = rows;
    std::ranges::stable_sort(games.front(), {}, &Row::order);
    if (joins(games.front()) >= joins(rows)) return games;
    games.clear();
    for (const Row& row : rows) {
        if (games.empty() || row.order < games.back().back().order) games.emplace_back();
        games.back().push_back(row);
    }
    return games;
}

// Marks a gap where the turns do not join.
std::vector<Turn> turns_of(const std::vector<Row>& rows) {
    std::vector<Turn> turns;
    turns.reserve(rows.size());
    for (auto [order, turn] : rows) {
        const auto board = turns.empty() ? turn.board : board_between(turns.back(), turn);
        turn.after_gap = !board;
        if (board && board->fits(turn.placement)) turn.board = *board;
        turns.push_back(turn);
    }
    return turns;
}

// Sorts rows into games, whatever their order.
class Collector {
public:
    Collector(Header header, std::string_view origin) : header_(std::move(header)), origin_(origin) {}

    // Files that were joined repeat the header, and need not have the same columns.
    Status add(const CsvRow& row) {
        if (std::ranges::all_of(row, &std::string::empty)) return {};
        if (!names_column(row, "cells")) return add_turn(row);
        return Header::of(row).map([&](Header header) { header_ = std::move(header); });
    }

    std::vector<GameRecord> finish() && {
        const std::map<std::string, std::int64_t> ranks = ranks_of_origins();
        std::ranges::stable_sort(games_, {}, [&](const Game& game) {
            return std::tuple(ranks.at(game.heading.origin), game.heading.player, game.heading.game);
        });
        std::vector<GameRecord> records;
        for (Game& game : games_) {
            for (const std::vector<Row>& rows : games_among(std::move(game.rows))) {
                GameRecord record = game.heading;
                if (!records.empty() && records.back().origin == record.origin &&
                    records.back().player == record.player) {
                    record.game = std::clamp(records.back().game + 1, record.game, kMaxNumbering);
                }
                record.turns = turns_of(rows);
                records.push_back(std::move(record));
            }
        }
        return records;
    }

private:
    struct Game {
        GameRecord heading;  // without turns
        std::vector<Row> rows;
    };

    Status add_turn(const CsvRow& row) {
        LONGBAR_TRY(turn, read_turn(header_, row));
        LONGBAR_TRY(index, header_.count(row, "index", kMaxCounter));
        LONGBAR_TRY(game, game_of(row));
        game->rows.push_back({index.value_or(turn.frame), turn});
        all_indexed_ = all_indexed_ && index;
        return {};
    }

    Result<Game*> game_of(const CsvRow& row) {
        LONGBAR_TRY(player, header_.count(row, "player", kMaxNumbering));
        LONGBAR_TRY(pal, header_.count(row, "pal", 1));
        LONGBAR_TRY(b_type, header_.count(row, "b_type", 1));
        // A game may have a name in place of a number.
        const auto number = header_.count(row, "game", kMaxNumbering);
        GameRecord heading{.origin = std::string(header_.text(row, "source")),
                           .player = static_cast<int>(player.value_or(1)),
                           .game = static_cast<int>(number.value_or(1).value_or(1)),
                           .pal = pal == 1,
                           .b_type = b_type == 1};
        if (heading.origin.empty()) heading.origin = origin_;
        if (!number) heading.origin += fmt::format("/{}", header_.text(row, "game"));
        const std::string rules(header_.known(row, "rules"));
        const auto [place, is_new] = places_.try_emplace(
            {heading.origin, heading.player, heading.game, rules, heading.pal, heading.b_type}, games_.size());
        if (!is_new) return &games_[place->second];
        if (!rules.empty()) {
            LONGBAR_TRY(parsed, at("rules", parse_rules(rules)));
            heading.rules = parsed;
        }
        return &games_.emplace_back(Game{std::move(heading), {}});
    }

    // By an index that runs through the whole file, as ours does, or else in the order of the file.
    std::map<std::string, std::int64_t> ranks_of_origins() const {
        std::map<std::string, std::int64_t> in_file;
        std::map<std::string, std::int64_t> first_index;
        std::vector<std::int64_t> indices;
        for (const Game& game : games_) {
            in_file.try_emplace(game.heading.origin, std::ssize(in_file));
            std::int64_t& first = first_index.try_emplace(game.heading.origin, kMaxCounter).first->second;
            for (const Row& row : game.rows) first = std::min(first, indices.emplace_back(row.order));
        }
        std::ranges::sort(indices);
        return all_indexed_ && std::ranges::adjacent_find(indices) == indices.end() ? first_index : in_file;
    }

    Header header_;
    std::string origin_;
    std::map<std::tuple<std::string, int, int, std::string, bool, bool>, std::size_t> places_;
    std::vector<Game> games_;
    bool all_indexed_ = true;
};

struct Listed {
    const GameRecord* record;
    const Turn* turn;
    int game;
    std::int64_t time;  // the latest frame that this player has reached
};

// A column that is written only where some game needs it.
struct ExtraColumn {
    std::string_view name;
    std::function<std::string(const Listed& row, std::size_t index)> field;
};

std::vector<ExtraColumn> extra_columns(std::span<const GameRecord> records) {
    const auto any = [&](auto holds) { return std::ranges::any_of(records, holds); };
    const bool several_origins = any([&](const GameRecord& record) { return record.origin != records[0].origin; });
    const auto lacks_frames = [](const GameRecord& record) {
        return std::ranges::adjacent_find(record.turns, std::greater_equal(), &Turn::frame) != record.turns.end();
    };
    const auto holds_keys = [](const GameRecord& record) { return record.rules && record.rules->limits.das; };
    std::vector<ExtraColumn> columns;
    if (several_origins) {
        columns.push_back({"source", [](const Listed& row, std::size_t) { return csv_text(row.record->origin); }});
    }
    if (several_origins || any(lacks_frames)) {
        columns.push_back({"index", [](const Listed&, std::size_t index) { return std::to_string(index); }});
    }
    if (any([](const GameRecord& record) { return record.rules.has_value(); })) {
        columns.push_back({"rules", [](const Listed& row, std::size_t) {
                               return row.record->rules ? format_rules(*row.record->rules) : "";
                           }});
    }
    if (any(holds_keys)) {
        columns.push_back(
            {"charge", [](const Listed& row, std::size_t) { return std::to_string(row.turn->das_charge); }});
    }
    if (any(&GameRecord::pal)) {
        columns.push_back({"pal", [](const Listed& row, std::size_t) { return row.record->pal ? "1" : "0"; }});
    }
    if (any(&GameRecord::b_type)) {
        columns.push_back({"b_type", [](const Listed& row, std::size_t) { return row.record->b_type ? "1" : "0"; }});
    }
    return columns;
}

}  // namespace

Result<std::vector<GameRecord>> parse_record_csv(std::string_view bytes, std::string_view origin) {
    LONGBAR_CHECK(find_header(plain_text(bytes.substr(0, kMaxBytesToHeader))));  // before decoding a huge wrong file
    const std::string text = plain_text(bytes);
    if (std::ranges::count(text, '\n') > kMaxLines)
        return fail("more than the limit of {} lines", with_commas(kMaxLines));
    LONGBAR_TRY(found, find_header(text));
    auto& [header, reader] = found;
    Collector collector(header, origin);
    while (!reader.finished()) {
        const Status added = reader.take_row().and_then([&](const CsvRow& row) { return collector.add(row); });
        if (!added) LONGBAR_CHECK(at(fmt::format("line {}", reader.line()), added));
    }
    return std::move(collector).finish();
}

Status check_fit_for_csv(std::span<const GameRecord> records) {
    LONGBAR_CHECK(check_storable(records));
    if (turn_count(records) >= kMaxLines) return fail("more than the limit of {} lines", with_commas(kMaxLines));
    std::map<int, std::int64_t> last_game;
    for (const GameRecord& record : records) {
        const auto number = &record - records.data() + 1;
        if (record.rules) LONGBAR_CHECK(at(fmt::format("game {}", number), validate(*record.rules)));
        std::int64_t& game = last_game[record.player];
        if (game = std::max<std::int64_t>(game + 1, record.game); game > kMaxNumbering)
            return fail("game {}: it would be numbered above {}", number, with_commas(kMaxNumbering));
        const auto floats = [](const Turn& turn) { return !turn.board.rests(turn.placement); };
        if (const auto turn = std::ranges::find_if(record.turns, floats); turn != record.turns.end())
            return fail("game {}: turn {}: its piece rests on nothing", number, turn - record.turns.begin() + 1);
    }
    return {};
}

std::string format_record_csv(std::span<const GameRecord> records) {
    std::vector<Listed> rows;
    std::map<int, int> last_game;
    for (auto record = records.begin(); record != records.end();) {
        // The players of one origin played side by side, so their rows are merged by frame.
        const std::string& origin = record->origin;
        const auto first = std::ssize(rows);
        std::map<int, std::int64_t> times;
        for (; record != records.end() && record->origin == origin; ++record) {
            const int game = last_game[record->player] = std::max(last_game[record->player] + 1, record->game);
            std::int64_t& time = times[record->player];
            for (const Turn& turn : record->turns)
                rows.push_back({&*record, &turn, game, time = std::max(time, turn.frame)});
        }
        std::stable_sort(rows.begin() + first, rows.end(), [](const Listed& a, const Listed& b) {
            return std::pair(a.time, a.record->player) < std::pair(b.time, b.record->player);
        });
    }
    std::string text = "player,game,frame,level,lines,score,current,next,board,cells";
    const std::vector<ExtraColumn> extras = extra_columns(records);
    for (const ExtraColumn& column : extras) text += fmt::format(",{}", column.name);
    text += '\n';
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto& [record, turn, game, time] = rows[index];
        // A cell above the top begins with a minus sign, which would start a formula; one in view goes first.
        std::string cells = format_cells(turn->placement);
        for (int moved = 0; moved < 4 && cells.front() == '-'; ++moved) {
            cells = fmt::format("{} {}", cells.substr(cells.find(' ') + 1), cells.substr(0, cells.find(' ')));
        }
        text += fmt::format("{},{},{},{},{},{},{},{},{},{}", record->player, game, turn->frame, or_blank(turn->level),
                            or_blank(turn->lines), or_blank(turn->score), letter_of(turn->placement.piece()),
                            turn->next ? std::string(1, letter_of(*turn->next)) : "", format_board(turn->board),
                            csv_text(cells));
        for (const ExtraColumn& column : extras) text += "," + column.field(rows[index], index);
        text += '\n';
    }
    return text;
}

}  // namespace longbar
