#include "jobs/files/review_report.hpp"

#include <cerrno>
#include <cstring>

#include "host/files.hpp"

namespace longbar::jobs {

Status ReviewReport::add(const Review& review, const GameReview& game) {
    if (latest_.size() > kMegabyte) {
        if (!earlier_) earlier_.reset(open_temporary_stream());
        if (!earlier_ || std::fwrite(latest_.data(), latest_.size(), 1, earlier_.get()) != 1 ||
            std::fflush(earlier_.get()) != 0) {
            return fail("cannot keep the report in a temporary file: {}", std::strerror(errno));
        }
        latest_.clear();
    }
    const bool first = std::exchange(empty_, false);
    const auto as_text = [&] {
        if (form_.rows) return format_game_row(game, first);
        return (first ? "" : "\n") + format_game_text(review, game, {form_.colour, form_.every_move});
    };
    if (form_.format == ReportForm::Text) {
        latest_ += as_text();
        return {};
    }
    if (!first) latest_ += ',';
    latest_ += form_.format == ReportForm::Html ? embedded_json(format_game_json(game)) : format_game_json(game);
    if (form_.format == ReportForm::Html) without_scripts_ += as_text();
    return {};
}

Status ReviewReport::finish(const Review& review, const ReviewSummary& summary, const PageFiles& page_files) {
    if (form_.format == ReportForm::Text) {
        wrapping_.after = format_summary_text(review, summary);
    } else if (form_.format == ReportForm::Json) {
        wrapping_ = json_wrapping(review, summary);
        wrapping_.after += '\n';
    } else {
        LONGBAR_TRY(script, page_files("report.js"));
        LONGBAR_TRY(style_sheet, page_files("report.css"));
        wrapping_ = html_wrapping(review, summary, without_scripts_ + format_summary_text(review, summary), script,
                                  style_sheet);
    }
    return {};
}

Status ReviewReport::send(const std::function<void(std::string_view)>& take) const {
    take(wrapping_.before);
    if (earlier_) {
        std::string piece(kMegabyte, '\0');
        const bool rewound = std::fseek(earlier_.get(), 0, SEEK_SET) == 0;
        while (rewound && std::feof(earlier_.get()) == 0 && std::ferror(earlier_.get()) == 0) {
            take({piece.data(), std::fread(piece.data(), 1, piece.size(), earlier_.get())});
        }
        if (std::feof(earlier_.get()) == 0) return fail("cannot read the report back from its temporary file");
    }
    take(latest_);
    take(wrapping_.after);
    return {};
}

Status ReviewReport::write(const std::string& path) const {
    if (!earlier_) return write_file(path, wrapping_.before + latest_ + wrapping_.after);
    PendingFile pending(path);
    const std::unique_ptr<std::FILE, Closer> file(open_output_stream(pending.path()));
    if (file) {
        LONGBAR_CHECK(send([&](std::string_view text) { std::fwrite(text.data(), 1, text.size(), file.get()); }));
    }
    if (!file || std::fflush(file.get()) != 0 || std::ferror(file.get()) != 0) {
        return fail("{}: cannot write it: {}", path, std::strerror(errno));
    }
    return pending.commit();
}

}  // namespace longbar::jobs
