#pragma once

#include <span>
#include <string>
#include <vector>

#include "host/files.hpp"
#include "records/game_record.hpp"

namespace longbar {

// Also for datasets.
inline constexpr std::size_t kMaxRecordFileBytes = 256 * kMegabyte;

// Whether the name is that of a file which read_records takes, gzipped or not.
bool is_record_file(const std::string& path);

// A .games, .csv or .ngf file, or "-" for one on standard input.
Result<GamesRead> read_record_file(const std::string& path);

// The same, for the records alone. What else there is to say, as of an .ngf that is cut off, is added to `warnings`.
Result<std::vector<GameRecord>> read_records(const std::string& path, std::vector<std::string>* warnings = nullptr);

// For use before long work: the extension is .games or .csv, and the file can be written. An empty path passes.
Status check_record_output(const std::string& path);

// The most placements that a program records into a file of this name.
std::size_t most_turns_in(const std::string& path);

// Refuses records that would not read back, such as a piece that overlaps its board.
Status write_records(const std::string& path, std::span<const GameRecord> records);
Result<std::string> format_records(const std::string& path, std::span<const GameRecord> records);

// Joins the games of several files, up to what one file may hold.
class RecordCollector {
public:
    Status add(const std::string& path, std::vector<GameRecord> more);

    std::vector<GameRecord> records;

private:
    std::size_t turns_ = 0;
};

// A file's name without its folder, as a record's origin.
std::string origin_of(const std::string& path);

}  // namespace longbar
