#include "jobs/train/dataset.hpp"

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"
#include "core/text.hpp"

namespace longbar::cli {

namespace {

void print_table(const jobs::DatasetSummary& summary) {
    constexpr std::string_view kRow = "{:<10} {:>8} {:>12} {:>12}\n";
    print(fmt::format(kRow, "", "games", "placements", "samples"));
    for (const auto& [name, part] : {std::pair("training", summary.training), {"held out", summary.held_out}}) {
        print(
            fmt::format(kRow, name, with_commas(part.games), with_commas(part.placements), with_commas(part.samples)));
    }
    print(fmt::format(
        "Dropped: {} (no action), {} at other levels, {} above the top, {} in repeated games.\nWrote {}.\n",
        counted(summary.dropped_for(DropReason::Tuck), "tuck or spin", "tucks and spins"),
        with_commas(summary.dropped_for(DropReason::Level)), with_commas(summary.dropped_for(DropReason::AboveTop)),
        with_commas(summary.repeated), summary.out));
}

class DatasetCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{json_flag(json_)}; }
    Status check_usage() const override { return request_.check_usage(); }

    Status run() override {
        LONGBAR_TRY(summary, jobs::dataset(request_, *on_terminal()));
        json_ ? print_json(json_of(summary)) : print_table(summary);
        return {};
    }

private:
    jobs::DatasetRequest request_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> dataset_command() { return std::make_unique<DatasetCommand>(); }

}  // namespace longbar::cli
