#include "records/record_csv.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/notation.hpp"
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
        constexpr std::array<std::string_view, 12> kNames{"player", "game",    "frame", "index", "level", "lines",
                                                          "score",  "current", "next",  "board", "cells", "source"};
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
        const std::string_view field =
            name == "level" || name == "lines" || name == "score" ? known(row, name) : text(row, name);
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
    if (trimmed(text).empty()) return fail("the file is empty; expected a row for each placement");
    return fail("none of the first {} lines has both a column named board and one named cells", kMaxRowsAboveHeader);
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

    Status add(const CsvRow& row) {
        LONGBAR_TRY(turn, read_turn(header_, row));
        LONGBAR_TRY(player, header_.count(row, "player", kMaxNumbering));
        LONGBAR_TRY(index, header_.count(row, "index", kMaxCounter));
        // A game may have a name in place of a number.
        const auto number = header_.count(row, "game", kMaxNumbering);
        std::string origin(header_.text(row, "source"));
        if (origin.empty()) origin = origin_;
        if (!number) origin += fmt::format("/{}", header_.text(row, "game"));
        const Key key{origin, player.value_or(1), number.value_or(1).value_or(1)};
        const auto [place, is_new] = places_.try_emplace(key, games_.size());
        if (is_new) games_.push_back({key, {}});
        games_[place->second].rows.push_back({index.value_or(turn.frame), turn});
        return {};
    }

    std::vector<GameRecord> finish() && {
        // Origins stay in the order of the file.
        std::map<std::string, std::size_t> ranks;
        for (const Game& game : games_) ranks.try_emplace(std::get<0>(game.key), ranks.size());
        std::ranges::sort(games_, {}, [&](const Game& game) {
            return std::tuple(ranks[std::get<0>(game.key)], std::get<1>(game.key), std::get<2>(game.key));
        });
        std::vector<GameRecord> records;
        for (Game& game : games_) {
            const auto& [origin, player, number] = game.key;
            for (const std::vector<Row>& rows : games_among(std::move(game.rows))) {
                const bool follows =
                    !records.empty() && records.back().origin == origin && records.back().player == player;
                const int free_number = follows ? std::clamp(records.back().game + 1, number, kMaxNumbering) : number;
                records.push_back({.origin = origin, .player = player, .game = free_number, .turns = turns_of(rows)});
            }
        }
        return records;
    }

private:
    using Key = std::tuple<std::string, int, int>;
    struct Game {
        Key key;
        std::vector<Row> rows;
    };

    Header header_;
    std::string origin_;
    std::map<Key, std::size_t> places_;
    std::vector<Game> games_;
};

struct Listed {
    const GameRecord* record;
    const Turn* turn;
    int game;
    std::int64_t time;  // the latest frame that this player has reached
};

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
        const Status added = reader.take_row().and_then([&](const CsvRow& row) {
            const bool blank = std::ranges::all_of(row, &std::string::empty);
            return blank || names_column(row, "cells") ? Status{}
                                                       : collector.add(row);  // joined files repeat the header
        });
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
    bool several_origins = false;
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
        several_origins = several_origins || record != records.end();
    }
    std::string text = "player,game,frame,level,lines,score,current,next,board,cells";
    text += several_origins ? ",source\n" : "\n";
    for (const auto& [record, turn, game, time] : rows) {
        // A cell above the top begins with a minus sign, which would start a formula; one in view goes first.
        std::string cells = format_cells(turn->placement);
        for (int moved = 0; moved < 4 && cells.front() == '-'; ++moved) {
            cells = fmt::format("{} {}", cells.substr(cells.find(' ') + 1), cells.substr(0, cells.find(' ')));
        }
        text += fmt::format("{},{},{},{},{},{},{},{},{},{}", record->player, game, turn->frame, or_blank(turn->level),
                            or_blank(turn->lines), or_blank(turn->score), letter_of(turn->placement.piece()),
                            turn->next ? std::string(1, letter_of(*turn->next)) : "", format_board(turn->board),
                            csv_text(cells));
        text += several_origins ? "," + csv_text(record->origin) + "\n" : "\n";
    }
    return text;
}

}  // namespace longbar
