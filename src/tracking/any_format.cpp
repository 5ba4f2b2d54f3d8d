#include "tracking/any_format.hpp"

#include "core/text.hpp"
#include "records/games_file.hpp"
#include "records/record_csv.hpp"

namespace longbar {

std::optional<RecordFormat> format_named(std::string_view name) {
    const auto named = [lower = lower_case(name)](const std::string& extension) {
        return lower.ends_with(extension) || lower.ends_with(extension + ".gz");
    };
    if (named(".games")) return RecordFormat::Games;
    if (named(".ngf")) return RecordFormat::Ngf;
    if (named(".csv") || named(".tsv") || named(".txt")) return RecordFormat::Csv;
    return std::nullopt;
}

Result<ParsedGames> parse_records(std::string_view bytes, std::string_view name) {
    const std::optional<RecordFormat> format = format_named(name);
    const bool games_file = looks_like_games_file(bytes) || format == RecordFormat::Games;
    if (!games_file && (format ? format == RecordFormat::Ngf : looks_like_ngf(bytes))) return parse_ngf(bytes, name);
    LONGBAR_TRY(records, games_file ? parse_games_file(bytes) : parse_record_csv(bytes, name));
    return ParsedGames{std::move(records)};
}

}  // namespace longbar
