#include "jobs/files/file_check.hpp"

#include <algorithm>

#include "api/players.hpp"
#include "core/text.hpp"
#include "host/files.hpp"
#include "host/shipped_players.hpp"

namespace longbar::jobs {

namespace {

using api::FileRole;

std::vector<std::string> values_of(const api::Flag& flag) {
    if (const auto* const* several = std::get_if<std::vector<std::string>*>(&flag.variable)) return **several;
    return {*std::get<std::string*>(flag.variable)};
}

std::vector<std::string> files_of_player(const std::string& name) {
    if (std::ranges::count(shipped_player_names(), lower_case(name)) > 0) return {};
    std::vector<std::string> words = api::words_of_command(name);
    if (words.empty()) return {name};
    std::erase_if(words, [](const std::string& word) { return !file_exists(word); });
    return words;
}

std::vector<FileUse> files_named_by(const api::Flags& flags) {
    std::vector<FileUse> files;
    for (const api::Flag& flag : flags) {
        if (flag.file == FileRole::None) continue;
        for (const std::string& value : values_of(flag)) {
            for (const std::string& path :
                 flag.file == FileRole::Player ? files_of_player(value) : std::vector{value}) {
                files.push_back({flag.name, path, flag.file});
            }
        }
    }
    return files;
}

}  // namespace

Status check_files_apart(const api::Flags& flags, std::vector<FileUse> others) {
    std::vector<FileUse> files = files_named_by(flags);
    std::ranges::move(others, std::back_inserter(files));
    std::erase_if(files, [](const FileUse& file) { return file.path.empty(); });
    std::ranges::stable_partition(files, [](const FileUse& file) { return file.role != FileRole::Output; });
    std::map<std::string, const FileUse*> seen;
    for (const FileUse& file : files) {
        const bool written = file.role == FileRole::Output;
        const auto identity = file_identity(written && file.path == "-" ? "./-" : file.path);
        if (!identity) continue;
        const FileUse& first = *seen.try_emplace(*identity, &file).first->second;
        if (!written || &first == &file) continue;
        if (first.role != FileRole::Output) {
            return fail("{}: it is also an input, and {} would replace it; expected another name for the output",
                        file.path, file.name);
        }
        return fail("{}: {} and {} name the same file; each needs a name of its own", file.path, first.name, file.name);
    }
    return {};
}

}  // namespace longbar::jobs
