#include "host/record_files.hpp"

#include <algorithm>

#include "records/games_file.hpp"
#include "records/ngf.hpp"
#include "records/record_csv.hpp"

namespace longbar {

namespace {

std::string format_of(const std::string& path) {
    return extension_of(extension_of(path) == ".gz" ? with_extension(path, "") : path);
}

bool is_table(const std::string& format) { return format == ".csv" || format == ".tsv" || format == ".txt"; }

}  // namespace

bool is_record_file(const std::string& path) {
    const std::string format = format_of(path);
    return format == ".games" || format == ".ngf" || is_table(format);
}

Result<std::vector<GameRecord>> read_records(const std::string& path, std::vector<std::string>* warnings) {
    if (path != "-" && !is_record_file(path) && file_exists(path)) {
        return fail("{}: not a file of games; expected a name that ends in .games, .csv or .ngf", path);
    }
    LONGBAR_TRY(bytes, read_file(path, format_of(path) == ".ngf" ? kMaxNgfBytes : kMaxRecordFileBytes));
    if (looks_like_games_file(bytes) || format_of(path) == ".games") return at(path, parse_games_file(bytes));
    if (format_of(path) != ".ngf" && (path != "-" || !looks_like_ngf(bytes)))
        return at(path, parse_record_csv(bytes, origin_of(path)));
    LONGBAR_TRY(games, at(path, parse_ngf(bytes, origin_of(path))));
    if (warnings != nullptr && !games.warning.empty()) warnings->push_back(path + ": " + games.warning);
    return std::move(games.records);
}

Status check_record_output(const std::string& path) { return check_output(path, {".games", ".csv"}); }

Status write_records(const std::string& path, std::span<const GameRecord> records) {
    LONGBAR_CHECK(check_record_output(path));
    LONGBAR_CHECK(at(path, check_record_counts(records.size(), turn_count(records))));
    const std::string bytes = extension_of(path) == ".csv" ? format_record_csv(records) : format_games_file(records);
    if (bytes.size() > kMaxRecordFileBytes) {
        return fail("{}: it would pass the limit of {} MB{}", path, kMaxRecordFileBytes / kMegabyte,
                    extension_of(path) == ".csv" ? "; write a .games file" : "");
    }
    return write_file(path, bytes);
}

Status RecordCollector::add(const std::string& path, std::vector<GameRecord> more) {
    turns_ += turn_count(more);
    LONGBAR_CHECK(at(path + " and the files before it", check_record_counts(records.size() + more.size(), turns_)));
    std::ranges::move(more, std::back_inserter(records));
    return {};
}

std::string origin_of(const std::string& path) {
    return path == "-" ? "standard input" : path.substr(path.find_last_of('/') + 1);
}

}  // namespace longbar
