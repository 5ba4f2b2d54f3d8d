#include "fuzz/parsers.hpp"

#include <algorithm>
#include <cstdlib>

#include "api/drills.hpp"
#include "api/json.hpp"
#include "api/pasted_board.hpp"
#include "api/solver.hpp"
#include "arena/lifespan/lifespan.hpp"
#include "core/checksum.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "dataset/dataset.hpp"
#include "emulator/bridge.hpp"
#include "evolve/evolution.hpp"
#include "host/exec_protocol.hpp"
#include "host/shipped_players.hpp"
#include "import/ngf.hpp"
#include "media/outline.hpp"
#include "nes/trace.hpp"
#include "players/make_player.hpp"
#include "players/value/champion.hpp"
#include "records/games_file.hpp"
#include "records/record_csv.hpp"
#include "review/report/report.hpp"
#include "review/report/review_json.hpp"
#include "train/value/marathon/trainer.hpp"
#include "train/value/trainer.hpp"
#include "vision/still.hpp"

namespace longbar {

namespace {

void require(bool holds, std::string_view promise) {
    if (holds) return;
    fmt::print(stderr, "A promise is broken: {}\n", promise);
    std::abort();
}

const Player& quick_player() {
    static const auto player = load_player("dellacherie");
    return **player;
}

// Random changes never keep a checksum true, so it is made again, as a forger would.
std::string with_true_checksum(std::string_view games_file) {
    std::string bytes(games_file.substr(0, games_file.size() - std::min(games_file.size(), sizeof(std::uint64_t))));
    const std::uint64_t sum = checksum(bytes);
    return bytes.append(reinterpret_cast<const char*>(&sum), sizeof sum);
}

Result<TensorFile> parse_without_checksum(std::string bytes) {
    if (const auto key = bytes.find("\"checksum\""); key != std::string::npos) bytes[key + 1] = '_';
    return parse_tensor_file(bytes);
}

// A file of megabytes is fuzzed through a small one, whose tensors replace the first bytes of those of the same name.
TensorFile patched(TensorFile file, const TensorFile& patch) {
    for (const auto& [key, text] : patch.metadata) file.metadata[key] = text;
    for (const auto& [name, tensor] : patch.tensors) {
        const auto [place, is_new] = file.tensors.try_emplace(name, tensor);
        std::string& bytes = place->second.bytes;
        std::copy_n(tensor.bytes.begin(), std::min(tensor.bytes.size(), bytes.size()), bytes.begin());
    }
    file.metadata["checksum"] = "checked";
    return file;
}

Status use_records(std::vector<GameRecord> records) {
    require(parse_games_file(format_games_file(records)) == records, "records read back from .games");
    if (turn_count(records) == 0) return {};
    // A .games file may hold a piece that rests on nothing; in a CSV file that is taken for a slip, and refused.
    const auto table = parse_record_csv(format_record_csv(records), "table");
    require(table ? turn_count(*table) == turn_count(records) : table.error().message.ends_with("rest on nothing"),
            "records read back from CSV");
    for (const GameRecord& record : records) summary_of(record);
    GameRecord& last = records.back();
    last.turns.erase(last.turns.begin(), last.turns.end() - std::min<std::ptrdiff_t>(std::ssize(last.turns), 2));
    if (last.turns.empty()) return {};
    Executor serial;
    const ReviewRules limits = settle_limits(last, base_rules(last), {false, true});
    const Review review{.games = {review_game(last, quick_player(), limits, serial)}};
    require(!format_review_json(review).empty() && !format_review_text(review).empty(), "a review has a report");
    return {};
}

Status use_player(const std::unique_ptr<Player>& player) {
    PlacementGame game(default_rules(RuleSet::Free), Random(1));
    require(game.step(*player).has_value(), "a player moves on an empty board");
    return {};
}

Status read_records(std::string_view bytes) {
    return parse_games_file(with_true_checksum(bytes)).and_then(use_records);
}

Status read_csv(std::string_view bytes) { return parse_record_csv(bytes, "table").and_then(use_records); }

Status read_ngf(std::string_view bytes) {
    looks_like_ngf(bytes);
    LONGBAR_TRY(games, parse_ngf(bytes, "recording"));
    return use_records(std::move(games.records));
}

Status read_trace(std::string_view bytes) {
    LONGBAR_TRY(trace, replay_trace(bytes));
    require(replay_trace(trace) == trace, "a whole trace replays as itself");
    return {};
}

Status read_weights(std::string_view bytes) {
    LONGBAR_TRY(weights, parse_weights(bytes));
    const auto again = parse_weights(format_weights(weights));
    require(again && again->features == weights.features, "weights read back");
    return use_player(std::make_unique<LinearPlayer>(std::move(weights)));
}

Status read_model(std::string_view bytes) {
    LONGBAR_TRY(file, parse_without_checksum(std::string(bytes)));
    if (file.text("kind") == "marathon") {
        static const auto marathon = read_player_file("marathon").and_then(parse_tensor_file);
        return make_player(format_tensor_file(patched(*marathon, file))).and_then(use_player);
    }
    if (file.text("kind") != kValueModelKind) return make_player(format_tensor_file(file)).and_then(use_player);
    static const auto champion = read_player_file("champion").and_then(parse_tensor_file);
    return load_champion(patched(*champion, file), 40).and_then(use_player);
}

Status read_dataset(std::string_view bytes) {
    LONGBAR_TRY(dataset, parse_without_checksum(std::string(bytes)).and_then([](TensorFile file) {
        for (auto& [name, tensor] : file.tensors) {
            if (looks_like_games_file(tensor.bytes)) tensor.bytes = with_true_checksum(tensor.bytes);
        }
        return parse_dataset(format_tensor_file(file));
    }));
    require(parse_dataset(format_dataset(dataset)) == dataset, "a dataset reads back");
    for (const Samples& samples : {training_samples(dataset), held_out_samples(dataset)}) {
        for (const Sample& sample : samples.all) {
            require(sample.situation().piece == sample.placement().piece(), "a sample places its own piece");
        }
    }
    return {};
}

Status resume_evolution(const TensorFile& file) {
    LONGBAR_TRY(method, parse_method(file.text("--method")));
    LONGBAR_TRY(evolution, Evolution::start({.method = method, .features = "holes,lines", .population = 16}));
    LONGBAR_TRY(reader, StateReader::open(file, evolution.identity()));
    LONGBAR_CHECK(evolution.restore(reader));
    require(parse_weights(format_weights(evolution.best())).has_value(), "a resumed run has a player");
    require(!format_csv(evolution.curve()).empty(), "a resumed run has a log");
    return {};
}

Status resume_lifespan(const TensorFile& file) {
    Lifespan lifespan(quick_player(), {.height = 6, .copies = 1});
    RunIdentity identity{"lifespan"};
    for (const char* flag : {"--copies", "--height", "--player", "--seed"}) identity.settings[flag] = file.text(flag);
    LONGBAR_TRY(reader, StateReader::open(file, identity));
    LONGBAR_CHECK(lifespan.restore(reader));
    lifespan.mean_lines();
    return {};
}

template <class Trainer>
Status resume_training(const TensorFile& patch) {
    static Trainer trainer({.budget = {1}});
    static const TensorFile fresh = trainer.checkpoint();
    return trainer.resume(patched(fresh, patch));
}

Status read_checkpoint(std::string_view bytes) {
    LONGBAR_TRY(file, parse_without_checksum(std::string(bytes)));
    if (file.text("kind") == "lifespan checkpoint") return resume_lifespan(file);
    if (file.text("kind") == "marathon checkpoint") return resume_training<MarathonTrainer>(file);
    return file.text("kind") == "value checkpoint" ? resume_training<ValueTrainer>(file) : resume_evolution(file);
}

Status read_layout(std::string_view bytes) {
    constexpr int kWidth = 640;
    constexpr int kHeight = 240;
    static const std::vector<std::uint8_t> grey(std::size_t{kWidth} * kHeight, 128);
    Frame frame;
    frame.planes.fill({grey.data(), kWidth, kWidth, kHeight});
    LONGBAR_TRY(layouts, parse_layout(bytes));
    LONGBAR_CHECK(check_layout_fits(layouts, frame));
    for (const FieldLayout& layout : layouts) read_still_field(frame, layout);
    return {};
}

Status read_video_outline(std::string_view bytes) {
    OutlineReader reader(std::ssize(bytes));
    while (const auto start = reader.wanted()) reader.add(bytes.substr(*start, OutlineReader::kPartBytes));
    LONGBAR_TRY(outline, reader.finish());
    if (outline.container == Container::Other) return fail("it is of no container that we know");
    return {};
}

Status read_review(std::string_view bytes) {
    const api::Json json = api::Json::parse(bytes, nullptr, false);
    if (!json.contains("games") || !json["games"].is_array() || json["games"].empty()) return fail("not a review");
    LONGBAR_TRY(game, game_review_of(json["games"][0]));
    require(game_review_of(json_of(game)).has_value(), "a review reads back");
    api::drills_of(game);
    require(!format_review_text({.games = {game}}).empty(), "a stored review has a report");
    return {};
}

Status read_progress(std::string_view bytes) {
    const api::Json json = api::Json::parse(bytes, nullptr, false);
    LONGBAR_TRY(drill, api::drill_progress_of(json));
    LONGBAR_TRY(solver, api::solver_of(json));
    require(api::drill_progress_of(api::json_of(drill)).has_value(), "a drill's progress reads back");
    require(api::solver_of(api::json_of(solver)).has_value(), "puzzle ratings read back");
    return {};
}

Status read_pasted_board(std::string_view bytes) {
    LONGBAR_TRY(board, api::parse_pasted_board(bytes));
    require(parse_board(format_board(board)) == board, "a pasted board lies within the field");
    return {};
}

Status read_exec_answer(std::string_view bytes) {
    std::array<double, 3> ratings{};
    return parse_exec_answer(std::string(take_line(bytes)), ratings);
}

Status read_bridge_messages(std::string_view bytes) {
    Driver driver(quick_player(), Rules(), 1, /*dodge_crash=*/true);
    for (std::string stream(bytes); !stream.empty();) {
        LONGBAR_TRY(message, take_message(stream));
        if (!message) return fail("a message is cut off");
        LONGBAR_TRY(sent, parse_ram_message(*message));
        driver.drive(sent.ram);
    }
    return {};
}

}  // namespace

std::span<const Parser> all_parsers() {
    static constexpr std::array kParsers{
        Parser{"records", read_records},
        Parser{"csv", read_csv},
        Parser{"ngf", read_ngf},
        Parser{"traces", read_trace},
        Parser{"weights", read_weights},
        Parser{"models", read_model},
        Parser{"datasets", read_dataset},
        Parser{"checkpoints", read_checkpoint},
        Parser{"layouts", read_layout},
        Parser{"videos", read_video_outline},
        Parser{"bridge", read_bridge_messages},
        Parser{"reviews", read_review},
        Parser{"progress", read_progress},
        Parser{"boards", read_pasted_board},
        Parser{"answers", read_exec_answer},
#if LONGBAR_PAGE
        Parser{"requests", read_request},
#endif
    };
    return kParsers;
}

bool accepts(const Parser& parser, std::string_view bytes) {
    const Status status = parser.read(bytes);
    if (status) return true;
    const std::string& message = status.error().message;
    const auto is_control = [](unsigned char letter) { return letter < ' '; };
    require(!message.empty() && message.size() < 2000 && std::ranges::none_of(message, is_control),
            "a refusal is one line, unlike: " + message);
    return false;
}

}  // namespace longbar
