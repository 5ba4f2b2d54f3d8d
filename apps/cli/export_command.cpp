#include <nlohmann/json.hpp>

#include "command.hpp"
#include "host/files.hpp"
#include "host/shipped_players.hpp"
#include "train/onnx_export.hpp"

namespace longbar::cli {

namespace {

class ExportCommand : public Command {
public:
    Flags flags() override {
        return {
            required({"MODEL", &model_, "A CNN's file, or cnn or human"}),
            required({"--out", &out_, "The .onnx file to write, or a .safetensors file"}),
            json_flag(json_),
        };
    }

    Status run() override {
        LONGBAR_CHECK(check_output(out_, {".onnx", ".safetensors"}));
        const bool onnx = extension_of(out_) == ".onnx";
        LONGBAR_TRY(bytes, read_player_file(model_));
        LONGBAR_TRY(model, at(model_, parse_cnn(bytes)));
        LONGBAR_TRY(exported,
                    onnx ? format_onnx(model) : Result<std::string>(format_tensor_file(to_tensor_file(model))));
        LONGBAR_CHECK(write_file(out_, exported));
        const Architecture& net = model.net;
        if (json_) {
            print_json({{"out", out_},
                        {"input", name_of(net.input)},
                        {"layers", net.text},
                        {"parameters", net.parameters},
                        {"history", model.history}});
        } else {
            print(fmt::format("Wrote {}: picture [N, {}, 20, 20] to logits [N, 44], through {}.\n", out_,
                              plane_count(net.input), net.text));
        }
        return {};
    }

private:
    std::string model_;
    std::string out_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace longbar::cli
