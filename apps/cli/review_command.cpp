#include <atomic>

#include "game_flags.hpp"
#include "game_listing.hpp"
#include "host/progress.hpp"
#include "host/record_files.hpp"
#include "host/thread_pool.hpp"
#include "review/report.hpp"
#include "terminal.hpp"
#include "web/page_files.hpp"

namespace longbar::cli {

namespace {

class ReviewCommand : public Command {
public:
    Flags flags() override {
        return game_.flags() +
               Flags{
                   required(
                       {"FILE", &path_, "A video, or a .games, .csv or .ngf file; - reads those three from a pipe"}),
                   {"--out", &out_, "Also write the review to a .html, .json or .txt file"},
                   {"--moves", &every_move_, "List every move, not only the five worst"},
                   threads_flag(threads_),
                   json_flag(json_),
               };
    }

    Status run() override {
        LONGBAR_CHECK(check_output(out_, {".html", ".htm", ".json", ".txt"}));
        LONGBAR_CHECK(check_not_among(out_, {&path_, 1}));
        if (wants_html()) LONGBAR_CHECK(at(out_, page_file("report.js")));
        LONGBAR_TRY(rules, game_.rules());
        LONGBAR_TRY(judge, game_.load_one_player(rules));
        LONGBAR_TRY(review, review_file(judge));
        if (!out_.empty()) LONGBAR_CHECK(save(review));
        print(json_ ? format_review_json(review) + "\n" : format_review_text(review, {has_colour(), every_move_}));
        return {};
    }

private:
    bool wants_html() const { return extension_of(out_) == ".html" || extension_of(out_) == ".htm"; }

    Result<GamesRead> read_games() const {
        Progress progress;
        LONGBAR_TRY(read, games_in(path_, show_scraping(progress, path_), threads_));
        for (const std::string& warning : read.warnings) progress.warn(warning);
        return std::move(read);
    }

    Result<Review> review_file(const NamedPlayer& judge) const {
        LONGBAR_TRY(read, read_games());
        const std::vector<GameRecord>& records = read.records;
        LONGBAR_CHECK(at(path_, check_reviewable(records)));

        Review review{origin_of(path_), origin_of(judge.name), judge.player->rates_in_points(), {}, read.warnings};
        ThreadPool pool(threads_);
        Progress progress;
        const auto total = static_cast<double>(turn_count(records));
        std::atomic<int> done = 0;
        const auto on_move = [&] { progress.show("reviewing", ++done / total); };
        for (const GameRecord& record : records) {
            if (record.turns.empty()) continue;
            LONGBAR_TRY(rules, game_.rules(base_rules(record)));
            const ReviewRules limits = settle_limits(record, rules, !game_.taps.empty(), game_.reaction.has_value());
            review.games.push_back(review_game(record, *judge.player, limits, pool, on_move));
        }
        return review;
    }

    Status save(const Review& review) const {
        if (extension_of(out_) == ".json") return write_file(out_, format_review_json(review) + "\n");
        if (!wants_html()) return write_file(out_, format_review_text(review, {.every_move = every_move_}));
        LONGBAR_TRY(script, page_file("report.js"));
        LONGBAR_TRY(style_sheet, page_file("report.css"));
        return write_file(out_, format_review_html(review, script, style_sheet));
    }

    GameFlags game_;
    std::string path_;
    std::string out_;
    bool every_move_ = false;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> review_command() { return std::make_unique<ReviewCommand>(); }

}  // namespace longbar::cli
