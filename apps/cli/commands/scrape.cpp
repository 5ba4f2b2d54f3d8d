#include <charconv>

#include "api/json.hpp"
#include "cli/game_listing.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "host/interrupt.hpp"
#include "host/record_files.hpp"
#include "video/encoder.hpp"
#include "video/scraper.hpp"

namespace longbar::cli {

namespace {

// 90, 90.5, 1:30 or 1:02:30.
Result<double> parse_time(std::string_view flag, std::string_view text) {
    double seconds = 0;
    const char* end = text.data() + text.size();
    for (const char* at = text.data(); at != end && seconds < 1e6;) {
        double part = 0;
        const auto [stop, error] = std::from_chars(at, end, part, std::chars_format::fixed);
        if (error != std::errc{} || !(part >= 0 && part < 1e6)) break;
        seconds = 60 * seconds + part;
        if (stop == end) return seconds;
        if (*stop != ':') break;
        at = stop + 1;
    }
    return fail("{} is {}; expected seconds, or a time such as 1:30 or 1:02:30", flag, in_quotes(text));
}

Json json_of(const StillField& field, const std::string& path) {
    const Rect rect = field.layout.field;
    const auto tenths = [](float pixels) { return std::round(10.0 * pixels) / 10; };
    return {{"board", field.board ? Json(format_board(*field.board)) : Json()},
            {"next", field.next ? Json(std::string(1, letter_of(*field.next))) : Json()},
            {"level", api::or_null(field.level)},
            {"lines", api::or_null(field.lines)},
            {"score", api::or_null(field.score)},
            {"rect", {tenths(rect.x), tenths(rect.y), tenths(rect.width), tenths(rect.height)}},
            {"source", origin_of(path)}};
}

std::string drawing_of(const StillField& field, const std::string& path, std::size_t number) {
    std::string text = fmt::format("{}, field {}: next {}, level {}, lines {}, score {}\n", origin_of(path), number,
                                   field.next ? letter_of(*field.next) : '?', shown(field.level), shown(field.lines),
                                   shown(field.score));
    if (!field.board) return text + "The game-over curtain hides the board.\n";
    for (int cell = 0; cell < kCells; ++cell) {
        text += field.board->filled(cell / kColumns, cell % kColumns) ? '#' : '.';
        if (cell % kColumns == kColumns - 1) text += '\n';
    }
    return text;
}

class ScrapeCommand : public Command {
public:
    Flags flags() override {
        return {api::required({"FILE", &paths_, "Videos or pictures; - is standard input"}),
                {"--out", &out_, "Write the games to a .games or .csv file"},
                {"--from", &from_, "Start at this time: seconds, or as 1:30"},
                {"--to", &to_, "Stop at this time"},
                {"--layout", &layout_path_, "Take the fields' places from this JSON file"},
                {"--save-layout", &saved_layout_path_, "Write the places that were found, for --layout"},
                {"--preview", &preview_path_, "Write a .png of what was found and read"},
                threads_flag(threads_),
                json_flag(json_)};
    }

    Status run() override {
        LONGBAR_TRY(options, checked_options());
        catch_interrupts();
        // One bad file among several does not cost the work on the others.
        std::vector<std::string> failures;
        for (std::size_t i = 0; i < paths_.size() && !interrupted(); ++i) {
            if (const Status read = read_one(i, options); !read) failures.push_back(read.error().message);
        }
        if (interrupted()) return save_unfinished();
        if (!records_.empty() && !out_.empty()) LONGBAR_CHECK(write_records(out_, records_));
        if (failures.size() < paths_.size()) report();
        for (std::size_t i = 0; i + 1 < failures.size(); ++i) print_error(failures[i]);
        return failures.empty() ? Status{} : fail("{}", failures.back());
    }

private:
    Result<ScrapeOptions> checked_options() const {
        ScrapeOptions options{.with_preview = !preview_path_.empty(), .threads = threads_};
        LONGBAR_TRY(from, parse_time("--from", from_.empty() ? "0" : from_));
        options.from_seconds = from;
        if (!to_.empty()) {
            LONGBAR_TRY(to, parse_time("--to", to_));
            if (to <= from) return fail("--to is {} s; expected a time after --from, {} s", to, from);
            options.to_seconds = to;
        }
        if (!layout_path_.empty()) {
            LONGBAR_TRY(bytes, read_file(layout_path_, kMaxLayoutBytes));
            LONGBAR_TRY(layout, at(layout_path_, parse_layout(bytes)));
            options.layout = layout;
        }
        LONGBAR_CHECK(check_record_output(out_));
        LONGBAR_CHECK(check_picture_output(preview_path_));
        LONGBAR_CHECK(check_output_of_kind(saved_layout_path_, ".json"));
        for (const std::string& path : paths_) {
            if (is_record_file(path)) return fail("{}: it holds games already; use convert", path);
        }
        for (const std::string& output : {preview_path_, saved_layout_path_}) {
            for (std::size_t i = 0; !output.empty() && i < paths_.size(); ++i) {
                LONGBAR_CHECK(check_not_among(numbered(output, i), paths_));
            }
        }
        return options;
    }

    // With several files, outputs that belong to one of them are numbered.
    std::string numbered(const std::string& path, std::size_t index) const {
        return paths_.size() == 1 ? path
                                  : fmt::format("{}-{}{}", with_extension(path, ""), index + 1, extension_of(path));
    }

    Status read_one(std::size_t index, ScrapeOptions options) {
        const std::string& path = paths_[index];
        Progress progress;
        options.on_progress = show_scraping(progress, path);
        LONGBAR_TRY(scraped, scrape(path, options));
        if (scraped.preview) LONGBAR_CHECK(write_png(numbered(preview_path_, index), *scraped.preview));
        if (!saved_layout_path_.empty() && !scraped.fields.empty()) {
            std::vector<FieldLayout> layouts(scraped.fields.size());
            std::ranges::transform(scraped.fields, layouts.begin(), &StillField::layout);
            LONGBAR_CHECK(write_file(numbered(saved_layout_path_, index), format_layout(layouts)));
        }
        LONGBAR_CHECK(check_found(path, scraped));
        if (scraped.is_still && !out_.empty())
            return fail("{}: a single picture has no placements; leave out --out", path);
        for (const std::string& warning : scraped.games.warnings) progress.warn(warnings_.emplace_back(warning));
        for (std::size_t i = 0; scraped.is_still && i < scraped.fields.size(); ++i) {
            still_fields_.push_back(json_of(scraped.fields[i], path));
            drawings_ += drawing_of(scraped.fields[i], path, i + 1);
        }
        std::ranges::move(scraped.games.records, std::back_inserter(records_));
        return {};
    }

    // Under a name of its own, so that a whole file from an earlier run stays.
    Status save_unfinished() const {
        if (out_.empty() || records_.empty()) return fail("stopped; nothing is written");
        const std::string path = with_extension(out_, ".partial" + extension_of(out_));
        LONGBAR_CHECK(write_records(path, records_));
        return fail("stopped; the {} placements so far are in {}", with_commas(turn_count(records_)), path);
    }

    void report() const {
        if (!json_) return print(drawings_ + (records_.empty() ? "" : table_of(records_)));
        Json object = records_.empty() ? Json::object() : listing_json(records_, warnings_);
        if (!still_fields_.empty()) object["fields"] = still_fields_;
        print_json(object);
    }

    std::vector<std::string> paths_;
    std::string out_;
    std::string from_;
    std::string to_;
    std::string layout_path_;
    std::string saved_layout_path_;
    std::string preview_path_;
    int threads_ = 0;
    bool json_ = false;

    std::vector<GameRecord> records_;
    std::vector<std::string> warnings_;
    Json still_fields_ = Json::array();
    std::string drawings_;
};

}  // namespace

std::unique_ptr<Command> scrape_command() { return std::make_unique<ScrapeCommand>(); }

}  // namespace longbar::cli
