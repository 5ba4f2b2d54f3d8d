#include "import/any_format.hpp"

#include "core/text.hpp"
#include "records/games_file.hpp"
#include "records/games_read.hpp"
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

Result<GamesRead> parse_records(std::string_view bytes, const std::string& path) {
    const std::optional<RecordFormat> format = format_named(path);
    const std::string origin = short_name(path);
    const bool games_file = looks_like_games_file(bytes) || format == RecordFormat::Games;
    if (!games_file && (format ? format == RecordFormat::Ngf : looks_like_ngf(bytes))) {
        LONGBAR_TRY(games, parse_ngf(bytes, origin));
        return as_read_from(path, std::move(games));
    }
    LONGBAR_TRY(records, games_file ? parse_games_file(bytes) : parse_record_csv(bytes, origin));
    GamesRead games{.records = std::move(records)};
    if (games.records.empty())
        games.warnings.emplace_back(games_file ? "it holds no game" : "it has a header, but no row for a placement");
    return as_read_from(path, std::move(games));
}

}  // namespace longbar
