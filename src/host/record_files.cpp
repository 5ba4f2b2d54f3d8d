#include "host/record_files.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "import/any_format.hpp"
#include "records/games_file.hpp"
#include "records/record_csv.hpp"

namespace longbar {

bool is_record_file(const std::string& path) { return format_named(path).has_value(); }

Result<GamesRead> read_record_file(const std::string& path) {
    if (path != "-" && !is_record_file(path) && file_exists(path)) {
        return fail("{}: not a file of games; expected a name that ends in .games, .csv or .ngf", path);
    }
    LONGBAR_TRY(bytes, read_file(path, format_named(path) == RecordFormat::Ngf ? kMaxNgfBytes : kMaxRecordFileBytes));
    return at(path, parse_records(bytes, path));
}

Result<std::vector<GameRecord>> read_records(const std::string& path, std::vector<std::string>* warnings) {
    LONGBAR_TRY(games, read_record_file(path));
    if (warnings != nullptr) std::ranges::move(games.warnings, std::back_inserter(*warnings));
    return std::move(games.records);
}

Status check_record_output(const std::string& path) { return check_output(path, {".games", ".csv"}); }

std::size_t most_turns_in(const std::string& path) {
    constexpr std::size_t kMostCsvRows = 800'000;  // of about 300 bytes
    return extension_of(path) == ".csv" ? kMostCsvRows : kMaxTurns;
}

Result<std::string> format_records(const std::string& path, std::span<const GameRecord> records) {
    const bool as_csv = extension_of(path) == ".csv";
    LONGBAR_CHECK(at(path, as_csv ? check_fit_for_csv(records) : check_storable(records)));
    return as_csv ? format_record_csv(records) : format_games_file(records);
}

Status write_records(const std::string& path, std::span<const GameRecord> records) {
    LONGBAR_CHECK(check_record_output(path));
    LONGBAR_TRY(bytes, format_records(path, records));
    return write_file(path, bytes, kMaxRecordFileBytes);
}

Status RecordCollector::add(const std::string& path, std::vector<GameRecord> more) {
    turns_ += turn_count(more);
    LONGBAR_CHECK(at(path + " and the files before it", check_record_counts(records.size() + more.size(), turns_)));
    std::ranges::move(more, std::back_inserter(records));
    return {};
}

std::string origin_of(const std::string& path) { return short_name(path); }

}  // namespace longbar
