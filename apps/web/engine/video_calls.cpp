// The VideoCalls of apps/web/src/shared/video/protocol.ts.
#include "api/live_review.hpp"
#include "api/read_video.hpp"
#include "api/screenshot.hpp"
#include "calls.hpp"
#include "core/notation.hpp"
#include "media/picture_turn.hpp"
#include "media/timeline.hpp"
#include "pixels.hpp"
#include "records/games_file.hpp"
#include "review/report/review_json.hpp"

namespace longbar::web {

namespace {

constexpr double kLiveBatchSeconds = 0.15;

using Storage = std::shared_ptr<std::vector<std::uint8_t>>;

// One player's game on a live picture.
struct GradedGame {
    GameRecord record;
    api::LiveReview review{{}};
};

struct Watch {
    std::string name;
    bool live;
    api::GameReader reader;
    std::vector<Storage> storages;
    std::map<int, GradedGame> players;
};

// The file that the pictures come from. For a live picture, only the timeline is used.
struct Source {
    OutlineReader boxes{0};
    FileOutline outline;
    Timeline timeline{Container::Other};
};

std::optional<Watch> watch;
Source source;
std::vector<std::uint8_t> unturned;

// One that the reader has let go of, if there is one.
Storage free_storage() {
    for (const Storage& storage : watch->storages) {
        if (storage.use_count() == 1) return storage;
    }
    return watch->storages.emplace_back(std::make_shared<Storage::element_type>());
}

Result<Frame> frame_in(const Call& call, std::vector<std::uint8_t>& storage) {
    const Json& shape = call.request.at("shape");
    const std::string format = shape.at("format");
    const BrowserPixels pixels{format,
                               shape.at("width"),
                               shape.at("height"),
                               shape.at("fullRange"),
                               call.bytes,
                               shape.value("planesAreRgb", false)};
    const std::array<double, 4> matrix = shape.value("matrix", std::array<double, 4>{});
    const PictureTurn turn = PictureTurn::of_matrix(matrix[0], matrix[1], matrix[2], matrix[3]);
    if (turn == PictureTurn{}) return frame_from(pixels, storage);
    LONGBAR_TRY(frame, frame_from(pixels, unturned));
    return as_shown(frame, turn, storage);
}

Json places_of(std::span<const FieldLayout> layouts, const Frame& frame) {
    Json places = Json::array();
    const Rect whole = frame.bounds();
    for (const FieldLayout& layout : layouts) {
        const auto [x, y, width, height] = layout.outline();
        places.push_back({x / whole.width, y / whole.height, width / whole.width, height / whole.height});
    }
    return places;
}

Result<Json> grade(const NewTurn& news, double frame_seconds) {
    LONGBAR_TRY(judge, loaded_judge());
    GradedGame& game = watch->players[news.player];
    if (game.record.turns.empty() || game.record.game != news.game) {
        game = {{.origin = watch->name, .player = news.player, .game = news.game}};
    }
    game.record.frame_seconds = frame_seconds;
    game.record.turns.push_back(news.turn);
    LONGBAR_TRY(first, game.review.update(game.record, *judge));
    return json_of(game.review, first);
}

void add_standing(Json& reply) {
    const auto judge = loaded_judge();
    const auto has_moved = [](int player) { return !watch->players[player].review.game().moves.empty(); };
    if (!judge || !has_moved(1) || !has_moved(2)) return;
    reply["standing"] = longbar::json_of(api::live_match(watch->players[1].review, watch->players[2].review, **judge));
}

// Each as a .games file of its own, one after another in the reply's bytes.
Json attach_each(Call& call, std::span<const GameRecord> records) {
    Json games = Json::array();
    for (const GameRecord& record : records) {
        const std::string file = format_games_file({&record, 1});
        games.push_back({{"player", record.player},
                         {"game", record.game},
                         {"pieces", record.turns.size()},
                         {"start", call.attachment.size()},
                         {"size", file.size()}});
        call.attachment += file;
    }
    return games;
}

Result<Json> outline_file(Call& call) {
    if (call.request.at("at").get<double>() == 0)
        source = Source{OutlineReader(call.request.at("size").get<std::int64_t>())};
    source.boxes.add(call.bytes);
    if (const std::optional<std::int64_t> wanted = source.boxes.wanted()) return Json{{"wanted", *wanted}};
    LONGBAR_TRY(outline, at(call.text("name"), source.boxes.finish()));
    source.outline = outline;
    source.timeline = Timeline(outline.container);
    Json edits = Json::array();
    for (const Edit& edit : outline.edits) {
        edits.push_back(
            {{"track", edit.track}, {"shownAt", edit.shown_at}, {"from", edit.from}, {"length", edit.length}});
    }
    return Json{{"edits", edits},
                {"cutOff", outline.cut_off},
                {"joined", outline.joined},
                {"transportStream", outline.container == Container::TransportStream}};
}

Result<Json> time_pictures(Call& call) {
    Json times = Json::array();
    for (const Json& stamp : call.request.at("stamps"))
        times.push_back(source.timeline.add(stamp.get<double>()).seconds);
    return times;
}

Result<Json> note_damage(Call& /*call*/) {
    source.timeline.note_damage();
    return Json::object();
}

Result<Json> begin_video(Call& call) {
    const std::string name = call.text("name");
    const bool live = call.request.at("live");
    api::ReadVideoRequest request{.path = name};
    if (live) request.batch_seconds = kLiveBatchSeconds;
    if (live) source = Source();
    watch.emplace(name, live, api::GameReader(std::move(request)));
    return Json::object();
}

Result<Json> check_size(Call& call) {
    LONGBAR_CHECK(at(call.text("name"), check_picture_size(call.request.at("width"), call.request.at("height"))));
    return Json::object();
}

Result<Json> see(Call& call) {
    if (!watch) return fail("no video is being read");
    const Storage storage = free_storage();
    LONGBAR_TRY(frame, at(watch->name, frame_in(call, *storage)));
    const Moment moment = source.timeline.add(call.request.at("stamp").get<double>());
    if (!watch->reader.add({{frame, moment}, storage, storage->size()})) return Json();

    Json reply{{"seconds", moment.seconds},
               {"placements", watch->reader.placements()},
               {"fields", places_of(watch->reader.fields(), frame)},
               {"graded", Json::array()}};
    const GameNews news = watch->live ? watch->reader.take_news() : GameNews{};
    for (const NewTurn& turn : news.turns) {
        // A game that cannot be judged is still followed and kept.
        const Result<Json> graded = grade(turn, moment.seconds / std::max<std::int64_t>(moment.frame, 1));
        if (graded) {
            reply["graded"].push_back(*graded);
        } else {
            reply["fault"] = graded.error().message;
        }
    }
    for (const GameRecord& ended : news.ended) {
        GradedGame& graded = watch->players[ended.player];
        if (graded.record.game == ended.game) graded.review.end();
    }
    if (!news.turns.empty() || !news.ended.empty()) add_standing(reply);
    reply["ended"] = attach_each(call, news.ended);
    return reply;
}

Result<Json> end_video(Call& call) {
    if (!watch) return fail("no video is being read");
    const std::optional<VideoDamage> damage =
        source.timeline.damage(source.outline, !call.request.at("stopped").get<bool>());
    Watch ended = *std::exchange(watch, std::nullopt);
    LONGBAR_TRY(games, ended.reader.finish(damage));
    Json reply{{"warnings", games.warnings}, {"unread", longbar::json_of(games.unread)}};
    if (ended.live) {
        reply["ended"] = attach_each(call, games.records);
    } else {
        call.attach(format_games_file(games.records));
    }
    return reply;
}

Result<Json> read_picture(Call& call) {
    const std::string name = call.text("name");
    std::vector<std::uint8_t> storage;
    LONGBAR_TRY(frame, at(name, frame_in(call, storage)));
    const std::vector<StillField> fields = read_still(frame);
    if (fields.empty()) return fail("{}: no Tetris field was found in it", name);
    Json reply = Json::array();
    for (const StillField& field : fields) {
        if (!field.board) continue;
        const api::SeenPosition seen = api::position_in(field);
        Json& read = reply.emplace_back(Json{{"board", format_board(seen.stack)}, {"cleared", seen.cleared}});
        if (seen.piece) read["piece"] = std::string{letter_of(*seen.piece)};
        if (seen.next) read["next"] = std::string{letter_of(*seen.next)};
        if (seen.level) read["level"] = *seen.level;
        if (seen.lines) read["lines"] = *seen.lines;
    }
    if (reply.empty()) return fail("{}: the game-over curtain hides its field", name);
    return reply;
}

}  // namespace

CallTable video_calls() {
    return {{"check_size", check_size},   {"outline_file", outline_file}, {"time_pictures", time_pictures},
            {"note_damage", note_damage}, {"begin_video", begin_video},   {"see", see},
            {"end_video", end_video},     {"read_picture", read_picture}};
}

}  // namespace longbar::web
