#include "jobs/files/scrape.hpp"

#include "api/json.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "host/record_files.hpp"
#include "jobs/files/file_check.hpp"
#include "jobs/files/scraper.hpp"
#include "video/encoder.hpp"

namespace longbar::jobs {

namespace {

// 90, 90.5, 1:30 or 1:02:30.
Result<double> parse_time(std::string_view flag, std::string_view text) {
    double seconds = 0;
    for (std::string_view rest = text; seconds < 1e6;) {
        const std::string_view digits = rest.substr(0, rest.find(':'));
        const auto part = parse_decimal(digits);
        if (!part || digits.find_first_not_of("0123456789.") != std::string_view::npos || *part >= 1e6) break;
        seconds = 60 * seconds + *part;
        if (digits.size() == rest.size()) return seconds;
        rest.remove_prefix(digits.size() + 1);
    }
    return fail("{} is {}; expected seconds, or a time such as 1:30 or 1:02:30", flag, in_quotes(text));
}

// With several files, outputs that belong to one of them are numbered.
std::string numbered(const ScrapeRequest& request, const std::string& path, std::size_t index) {
    return request.paths.size() == 1 ? path
                                     : fmt::format("{}-{}{}", with_extension(path, ""), index + 1, extension_of(path));
}

// Under a name of its own, so that a whole file from an earlier run stays.
std::string partial_path(const std::string& out) { return with_extension(out, ".partial" + extension_of(out)); }

Status check_files(ScrapeRequest request) {
    std::vector<FileUse> others;
    if (!request.out.empty()) others.push_back({"the games of a stopped run", partial_path(request.out)});
    for (std::size_t index = 0; request.paths.size() > 1 && index < request.paths.size(); ++index) {
        if (!request.preview.empty()) others.push_back({"--preview", numbered(request, request.preview, index)});
        if (!request.save_layout.empty())
            others.push_back({"--save-layout", numbered(request, request.save_layout, index)});
    }
    LONGBAR_CHECK(check_files_apart(request.flags(), std::move(others)));
    LONGBAR_CHECK(check_record_output(request.out));
    LONGBAR_CHECK(check_picture_output(request.preview));
    LONGBAR_CHECK(check_output_of_kind(request.save_layout, ".json"));
    for (const std::string& path : request.paths) {
        if (is_record_file(path)) return fail("{}: it holds games already; use convert", path);
    }
    return {};
}

Result<ScrapeOptions> options_of(const ScrapeRequest& request) {
    ScrapeOptions options{.with_preview = !request.preview.empty()};
    LONGBAR_TRY(from, parse_time("--from", request.from.empty() ? "0" : request.from));
    options.from_seconds = from;
    if (!request.to.empty()) {
        LONGBAR_TRY(to, parse_time("--to", request.to));
        if (to <= from) return fail("--to is {} s; expected a time after --from, {} s", to, from);
        options.to_seconds = to;
    }
    if (!request.layout.empty()) {
        LONGBAR_TRY(bytes, read_file(request.layout, kMaxLayoutBytes));
        LONGBAR_TRY(layout, at(request.layout, parse_layout(bytes)));
        options.layout = layout;
    }
    return options;
}

Status scrape_one(const ScrapeRequest& request, std::size_t index, const ScrapeOptions& options, ScrapeResult& result,
                  Context& context) {
    const std::string& path = request.paths[index];
    LONGBAR_TRY(scraped, longbar::scrape(path, options));
    if (scraped.preview) LONGBAR_CHECK(write_png(numbered(request, request.preview, index), *scraped.preview));
    if (!request.save_layout.empty() && !scraped.fields.empty()) {
        std::vector<FieldLayout> layouts(scraped.fields.size());
        std::ranges::transform(scraped.fields, layouts.begin(), &StillField::layout);
        LONGBAR_CHECK(write_file(numbered(request, request.save_layout, index), format_layout(layouts)));
    }
    LONGBAR_CHECK(scraped.found);
    if (scraped.is_still && !request.out.empty())
        return fail("{}: a single picture has no placements; leave out --out", path);
    if (scraped.is_still) result.stills.push_back({origin_of(path), std::move(scraped.fields)});
    for (const std::string& warning : scraped.games.warnings) context.warn(warning);
    return add_games(result.games, path, std::move(scraped.games));
}

tl::unexpected<Error> save_unfinished(const std::string& out, std::span<const GameRecord> records) {
    if (out.empty() || records.empty()) return fail("stopped; nothing is written");
    const std::string path = partial_path(out);
    LONGBAR_CHECK(write_records(path, records));
    const auto count = static_cast<std::int64_t>(turn_count(records));
    return fail("stopped; the {} so far {} in {}", counted(count, "placement"), count == 1 ? "is" : "are", path);
}

api::Json json_of(const StillField& field, const std::string& origin) {
    using api::Json;
    const Rect rect = field.layout.outline();
    const auto tenths = [](float pixels) { return std::round(10.0 * pixels) / 10; };
    return {{"board", field.board ? Json(format_board(*field.board)) : Json()},
            {"next", field.next ? Json(std::string(1, letter_of(*field.next))) : Json()},
            {"level", api::or_null(field.level)},
            {"lines", api::or_null(field.lines)},
            {"score", api::or_null(field.score)},
            {"rect", {tenths(rect.x), tenths(rect.y), tenths(rect.width), tenths(rect.height)}},
            {"source", origin}};
}

}  // namespace

api::Flags ScrapeRequest::flags() {
    return {api::required(api::names_input({"FILE", &paths, "Videos or pictures; - is standard input"})),
            api::names_output({"--out", &out, "Write the games to a .games or .csv file"}),
            {"--from", &from, "Start at this time: seconds, or as 1:30"},
            {"--to", &to, "Stop at this time"},
            api::names_input({"--layout", &layout, "Take the fields' places from this JSON file"}),
            api::names_output({"--save-layout", &save_layout, "Write the places that were found, for --layout"}),
            api::names_output({"--preview", &preview, "Write a .png of what was found and read"})};
}

Result<ScrapeResult> scrape(const ScrapeRequest& request, Context& context) {
    LONGBAR_CHECK(check_files(request));
    LONGBAR_TRY(options, options_of(request));
    options.threads = context.threads();
    context.allow_stop();
    ScrapeResult result;
    for (std::size_t i = 0; i < request.paths.size() && !context.stopping(); ++i) {
        options.on_progress = show_scraping(context, request.paths[i]);
        const Status read = scrape_one(request, i, options, result, context);
        if (!read) result.failures.push_back(read.error().message);
    }
    const std::vector<GameRecord>& records = result.games.records;
    if (context.stopping()) return save_unfinished(request.out, records);
    if (!records.empty() && !request.out.empty()) LONGBAR_CHECK(write_records(request.out, records));
    return result;
}

api::Json json_of(const ScrapeResult& result) {
    api::Json object = result.games.records.empty() ? api::Json::object() : json_of(result.games);
    for (const ScrapedStill& still : result.stills) {
        for (const StillField& field : still.fields) object["fields"].push_back(json_of(field, still.origin));
    }
    return object;
}

}  // namespace longbar::jobs
