#include "core/result.hpp"

namespace longbar {

std::string_view name_of(ErrorCode code) {
    switch (code) {
        case ErrorCode::NoField: return "no_field";
        case ErrorCode::NotRecords: return "not_records";
        case ErrorCode::SeveralPlayers: return "several_players";
        case ErrorCode::TooFewGames: return "too_few_games";
        case ErrorCode::TooFewMoves: return "too_few_moves";
        case ErrorCode::Diverged: return "diverged";
        case ErrorCode::OutOfMemory: return "out_of_memory";
        case ErrorCode::UnfinishedRun: return "unfinished_run";
        case ErrorCode::Other: break;
    }
    return "other";
}

std::string Error::value(std::string_view name) const {
    for (const auto& [own_name, text] : values) {
        if (own_name == name) return text;
    }
    return "";
}

Error Error::at(std::string_view place) && {
    std::erase_if(values, [](const auto& value) { return value.first == "place" || value.first == "cause"; });
    values.insert(values.end(), {{"place", std::string(place)}, {"cause", message}});
    return {fmt::format("{}: {}", place, message), code, std::move(values)};
}

}  // namespace longbar
