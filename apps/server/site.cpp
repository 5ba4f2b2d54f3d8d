#include "server/site.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "host/files.hpp"
#include "host/paths.hpp"
#include "server/serve.hpp"
#include "server/single_file.hpp"
#include "web/page_files.hpp"

namespace longbar::server {

namespace {

// Ours, the strongest first. The published players follow, and the first of all is the page's default.
constexpr std::array<std::string_view, 6> kFeatured{"champion", "cnn", "human", "apprentice", "genetic", "survivor"};

// The single file has no room for another large model.
constexpr std::string_view kLeftOut = "marathon";

// These are most of what the page loads at first, and few hosts would compress them, so each has a gzipped twin.
constexpr const char* kEngine = "engine.wasm";
constexpr const char* kDefaultPlayer = "players/champion.safetensors";

// The page with its script, style and icon inside it. It is no part of the site.
constexpr std::string_view kShell = "single.html";

constexpr const char* kSiteFile = "site.json";

std::map<std::string, std::string> files_without_server() {
    return site_files(
        {"There is no local server.", "This needs the Longbar program on your computer. Start it with: longbar serve"});
}

std::string name_of(const EmbeddedFile& model) { return with_extension(std::string(model.name), ""); }

}  // namespace

std::map<std::string, std::string> site_files(const Unavailable& unavailable, std::string_view usual_address) {
    std::map<std::string, std::string> files;
    for (const EmbeddedFile& file : page_files()) {
        if (file.name != kShell) files.emplace(file.name, file.bytes);
        if (file.name == kEngine)
            files.emplace(fmt::format("{}.gz", kEngine), gzipped(file.bytes).value_or(std::string(file.bytes)));
    }

    std::vector<EmbeddedFile> models(shipped_models().begin(), shipped_models().end());
    std::erase_if(models, [](const auto& model) { return name_of(model) == kLeftOut; });
    std::ranges::sort(models, {}, [](const auto& model) {
        return std::pair(std::ranges::find(kFeatured, name_of(model)), model.name);
    });
    std::vector<std::string> players;
    for (const EmbeddedFile& model : models) {
        std::string path = fmt::format("players/{}", model.name);
        files.emplace(path, model.bytes);
        if (path == kDefaultPlayer)
            files.emplace(path += ".gz", gzipped(model.bytes).value_or(std::string(model.bytes)));
        players.push_back(fmt::format(R"({{"name": "{}", "file": "{}"}})", name_of(model), path));
    }
    // All of this text is the program's own, and needs no escaping.
    files[kSiteFile] =
        fmt::format(R"({{"players": [{}], "unavailable": {{"video": "{}", "training": "{}"}}, "maxUploadBytes": {}, )"
                    R"("usualAddress": "{}"}})",
                    fmt::join(players, ", "), unavailable.video, unavailable.training, kMaxUploadBytes, usual_address);
    return files;
}

std::string content_type_of(const std::string& path) {
    static const std::map<std::string, std::string> types{
        {".css", "text/css; charset=utf-8"},
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".txt", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
    };
    const auto type = types.find(extension_of(path));
    return type == types.end() ? "application/octet-stream" : type->second;
}

Status write_site(const std::string& folder) {
    const std::map<std::string, std::string> files = files_without_server();
    const auto in_folder = [&](const std::string& path) { return fmt::format("{}/{}", folder, path); };
    const bool is_ours =
        read_file(in_folder(kSiteFile), kMegabyte).value_or("").find(R"("unavailable")") != std::string::npos;
    for (const auto& [path, bytes] : files) {
        if (is_ours || !file_exists(in_folder(path))) continue;
        return fail("{}: the site would replace it; expected a folder of its own, or one that has the site",
                    in_folder(path));
    }
    std::error_code error;
    std::filesystem::create_directories(native_path(folder + "/players"), error);
    if (error) return fail("{}: cannot make the folder: {}", folder, error.message());
    LONGBAR_CHECK(
        write_file(in_folder(kSiteFile), files.at(kSiteFile)));  // first, so that a broken run can be repeated
    for (const auto& [path, bytes] : files) LONGBAR_CHECK(write_file(in_folder(path), bytes));
    return {};
}

Status write_single_file(const std::string& path) {
    LONGBAR_CHECK(check_writable(path));
    LONGBAR_TRY(shell, page_file(kShell));
    std::map<std::string, std::string> files = files_without_server();
    for (const char* in_shell : {"index.html", "main.js", "main.css", "icon.svg"}) files.erase(in_shell);
    for (const char* has_twin : {kEngine, kDefaultPlayer}) files.erase(has_twin);
    LONGBAR_TRY(page, with_files_inside(shell, files));
    return write_file(path, page);
}

}  // namespace longbar::server
