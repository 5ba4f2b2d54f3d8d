#include "jobs/files/scrape.hpp"

#include "api/json.hpp"
#include "cli/game_listing.hpp"
#include "cli/terminal_context.hpp"

namespace longbar::cli {

namespace {

std::string drawing_of(const StillField& field, const std::string& origin, std::size_t number) {
    std::string text = fmt::format("{}, field {}: next {}, level {}, lines {}, score {}\n", origin, number,
                                   field.next ? letter_of(*field.next) : '?', shown(field.level), shown(field.lines),
                                   shown(field.score));
    if (!field.board) return text + "The game-over curtain hides the board.\n";
    for (int cell = 0; cell < kCells; ++cell) {
        text += field.board->filled(cell / kColumns, cell % kColumns) ? '#' : '.';
        if (cell % kColumns == kColumns - 1) text += '\n';
    }
    return text;
}

void print_scraped(const jobs::ScrapeResult& result) {
    for (const auto& [origin, fields] : result.stills) {
        for (std::size_t i = 0; i < fields.size(); ++i) print(drawing_of(fields[i], origin, i + 1));
    }
    if (!result.games.records.empty()) print(table_of(result.games.records));
}

class ScrapeCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{threads_flag(threads_), json_flag(json_)}; }

    Status run() override {
        LONGBAR_TRY(result, jobs::scrape(request_, *on_terminal(threads_)));
        const std::vector<std::string>& failures = result.failures;
        if (failures.size() < request_.paths.size()) json_ ? print_json(json_of(result)) : print_scraped(result);
        for (std::size_t i = 0; i + 1 < failures.size(); ++i) print_error(failures[i]);
        return failures.empty() ? Status{} : fail("{}", failures.back());
    }

private:
    jobs::ScrapeRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> scrape_command() { return std::make_unique<ScrapeCommand>(); }

}  // namespace longbar::cli
