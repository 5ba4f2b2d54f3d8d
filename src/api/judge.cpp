#include "api/judge.hpp"

#include "review/judge.hpp"

namespace longbar::api {

namespace {

constexpr int kDeeperTimes = 10;
constexpr int kDeeperNodes = 20'000;
constexpr int kFurtherDeeperNodes = 100'000;
constexpr int kMostDeeperNodes = 200'000;

Result<NamedPlayer> with_twin(NamedPlayer named, std::string_view file_bytes, const PlayerOptions& options) {
    if (options.search_nodes >= kMostDeeperNodes) return named;
    const int nodes = options.search_nodes     ? std::min(kDeeperTimes * *options.search_nodes, kMostDeeperNodes)
                      : options.search_further ? kFurtherDeeperNodes
                                               : kDeeperNodes;
    LONGBAR_TRY(deeper, at(named.name, make_player(file_bytes, {.search_nodes = nodes})));
    named.player = std::make_unique<DeepJudge>(std::move(named.player), std::move(deeper));
    return named;
}

// Keeps the file of the player that is loaded through it, since a pipe can be read only once.
class Remembering : public Context {
public:
    explicit Remembering(Context& inner) : inner_(inner) {}

    Result<std::string> read_player(const std::string& name) override {
        LONGBAR_TRY(read, inner_.read_player(name));
        bytes = read;
        return std::move(read);
    }

    std::string bytes;

private:
    Context& inner_;
};

}  // namespace

Flags SkillSettings::flags() {
    return {{"--tucks", &tucks, "Advise only tucks and spins that allow so many frames for their input; 0 is any",
             Range{0, kMaxReactionFrames}},
            {"--delay", &delay, "Advise only moves that allow so many frames before the first tap",
             Range{0, kMaxReactionFrames}}};
}

Result<NamedPlayer> open_judge(std::string name, std::string_view file_bytes, const PlayerOptions& options) {
    LONGBAR_TRY(named, open_player(std::move(name), file_bytes, options));
    if (!named.player->rates_in_points()) return std::move(named);
    return with_twin(std::move(named), file_bytes, options);
}

Result<NamedPlayer> load_judge(const GameSettings& game, Context& context) {
    Remembering files(context);
    LONGBAR_TRY(named, load_one_player(game, files));
    if (!named.player->rates_in_points() || files.bytes.empty()) return std::move(named);
    return with_twin(std::move(named), files.bytes, game.search);
}

}  // namespace longbar::api
