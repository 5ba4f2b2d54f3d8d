#include "jobs/train/export.hpp"

#include "api/json.hpp"
#include "host/files.hpp"
#include "host/shipped_players.hpp"
#include "jobs/files/file_check.hpp"
#include "train/cnn/onnx_export.hpp"

namespace longbar::jobs {

api::Flags ExportRequest::flags() {
    return {api::required(api::names_player({"MODEL", &model, "A CNN's file, or cnn, human or apprentice"})),
            api::required(api::names_output({"--out", &out, "The .onnx file to write, or a .safetensors file"}))};
}

Result<Exported> export_cnn(ExportRequest request) {
    LONGBAR_CHECK(check_files_apart(request.flags()));
    LONGBAR_CHECK(check_output(request.out, {".onnx", ".safetensors"}));
    LONGBAR_TRY(bytes, read_player_file(request.model));
    LONGBAR_TRY(model, at(request.model, parse_cnn(bytes)));
    const bool onnx = extension_of(request.out) == ".onnx";
    LONGBAR_TRY(file, onnx ? format_onnx(model) : Result<std::string>(format_tensor_file(to_tensor_file(model))));
    LONGBAR_CHECK(write_file(request.out, file));
    return Exported{request.out, std::move(model)};
}

api::Json json_of(const Exported& exported) {
    const Architecture& net = exported.model.net;
    return {{"out", exported.out},
            {"input", name_of(net.input)},
            {"layers", net.text},
            {"parameters", net.parameters},
            {"history", exported.model.history}};
}

}  // namespace longbar::jobs
