#include "jobs/train/export.hpp"

#include "api/json.hpp"
#include "cli/command.hpp"

namespace longbar::cli {

namespace {

class ExportCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{json_flag(json_)}; }

    Status run() override {
        LONGBAR_TRY(exported, jobs::export_cnn(request_));
        if (json_) {
            print_json(json_of(exported));
        } else {
            const Architecture& net = exported.model.net;
            print(fmt::format("Wrote {}: picture [N, {}, 20, 20] to logits [N, 44], through {}.\n", exported.out,
                              plane_count(net.input), net.text));
        }
        return {};
    }

private:
    jobs::ExportRequest request_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace longbar::cli
