#include "host/record_files.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "records/games_file.hpp"
#include "records/record_csv.hpp"
#include "tracking/any_format.hpp"

namespace longbar {

bool is_record_file(const std::string& path) { return format_named(path).has_value(); }

Result<std::vector<GameRecord>> read_records(const std::string& path, std::vector<std::string>* warnings) {
    if (path != "-" && !is_record_file(path) && file_exists(path)) {
        return fail("{}: not a file of games; expected a name that ends in .games, .csv or .ngf", path);
    }
    LONGBAR_TRY(bytes, read_file(path, format_named(path) == RecordFormat::Ngf ? kMaxNgfBytes : kMaxRecordFileBytes));
    LONGBAR_TRY(games, at(path, parse_records(bytes, origin_of(path))));
    if (warnings != nullptr && !games.warning.empty()) warnings->push_back(path + ": " + games.warning);
    return std::move(games.records);
}

Status check_record_output(const std::string& path) { return check_output(path, {".games", ".csv"}); }

std::size_t most_turns_in(const std::string& path) {
    constexpr std::size_t kMostCsvRows = 800'000;  // of up to 335 bytes
    return extension_of(path) == ".csv" ? kMostCsvRows : kMaxTurns;
}

Status write_records(const std::string& path, std::span<const GameRecord> records) {
    LONGBAR_CHECK(check_record_output(path));
    LONGBAR_CHECK(at(path, check_record_counts(records.size(), turn_count(records))));
    const std::string bytes = extension_of(path) == ".csv" ? format_record_csv(records) : format_games_file(records);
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
