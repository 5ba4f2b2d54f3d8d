#include "train/value/checkpoint.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

#include "core/text.hpp"
#include "players/value/window.hpp"
#include "train/value/growth.hpp"

namespace longbar {

namespace {

constexpr std::string_view kValueCheckpoint = "value checkpoint";
constexpr int kValueCheckpointVersion = 3;
constexpr std::string_view kKeptNet = "kept.";  // the network that the lesson leaves alone

using TrainingSettings = std::map<std::string, std::string>;

TrainingSettings training_settings(const ValueTraining& training) {
    const Budget& budget = training.budget;
    return {{"--positions", budget.work ? std::to_string(*budget.work) : ""},
            {"--seconds", budget.seconds ? fmt::format("{}", *budget.seconds) : ""},
            {"--rate", fmt::format("{}", training.rate)},
            {"--deep", fmt::format("{}", training.deep_share)},
            {"--seed", std::to_string(training.seed)},
            {"--lessons", list_of(training.chosen_lessons)},
            {"--from", training.from}};
}

Status check_settings(const TrainingSettings& saved, const ValueTraining& training) {
    const auto shown = [](const std::string& value) { return value.empty() ? "not given" : value; };
    for (const auto& [flag, value] : training_settings(training)) {
        const std::string was = saved.contains(flag) ? saved.at(flag) : "";
        if (was != value)
            return fail("it is from a run with {} {}, and here that is {}", flag, shown(was), shown(value));
    }
    return {};
}

// Each field of each item is one number of a table.
template <class Item, class Visit>
void for_each_field(Item& item, Visit visit) {
    using Plain = std::remove_const_t<Item>;
    const auto all = [&](auto&... fields) { (visit(fields), ...); };
    if constexpr (std::is_same_v<Plain, CurvePoint>) {
        all(item.seconds, item.positions, item.error, item.score);
    } else if constexpr (std::is_same_v<Plain, ValueSelfPlay>) {
        all(item.random_state, item.rules_seed, item.lines, item.max_lines, item.level, item.pieces_left, item.piece,
            item.das_charge);
        for (auto& column : item.board.columns) visit(column);
    } else if constexpr (std::is_same_v<Plain, ValueSample>) {
        all(item.inputs.count, item.head, item.output, item.stake_log, item.share);
    } else {
        all(item.positions, item.lesson_positions, item.seconds, item.error);
    }
}

template <class Item>
void put_table(TensorFile& file, const std::string& name, std::span<const Item> items) {
    std::vector<std::int64_t> numbers;
    for (const Item& item : items) {
        for_each_field(item, [&]<class Field>(const Field& field) {
            if constexpr (std::is_floating_point_v<Field>) {
                numbers.push_back(std::bit_cast<std::int64_t>(static_cast<double>(field)));
            } else {
                numbers.push_back(static_cast<std::int64_t>(field));
            }
        });
    }
    file.put<std::int64_t>(name, {std::ssize(items), items.empty() ? 0 : std::ssize(numbers) / std::ssize(items)},
                           numbers);
}

template <class Item>
Status get_table(const TensorFile& file, const std::string& name, std::span<Item> items) {
    std::int64_t fields = 0;
    if (!items.empty()) for_each_field(items.front(), [&](auto&) { ++fields; });
    std::vector<std::int64_t> numbers(items.size() * fields);
    LONGBAR_CHECK(file.get(name, {std::ssize(items), fields}, std::span(numbers)));
    auto next = numbers.begin();
    for (Item& item : items) {
        for_each_field(item, [&]<class Field>(Field& field) {
            if constexpr (std::is_floating_point_v<Field>) {
                field = static_cast<Field>(std::bit_cast<double>(*next++));
            } else {
                field = static_cast<Field>(*next++);
            }
        });
    }
    return {};
}

// No more than its bytes could hold.
std::size_t rows_of(const TensorFile& file, const std::string& name) {
    const auto found = file.tensors.find(name);
    if (found == file.tensors.end() || found->second.shape.empty()) return 0;
    return std::min<std::size_t>(found->second.shape.front(), found->second.bytes.size() / 32);
}

void put_samples(TensorFile& file, const std::string& name, std::span<const ValueSample> samples) {
    put_table(file, name, samples);
    std::vector<std::int16_t> inputs;
    for (const ValueSample& sample : samples)
        inputs.insert(inputs.end(), sample.inputs.span().begin(), sample.inputs.span().end());
    file.put<std::int16_t>(name + ".inputs", {std::ssize(inputs)}, inputs);
}

tl::unexpected<Error> impossible() { return fail("the file is damaged: it holds a position that cannot occur"); }

Result<std::vector<ValueSample>> get_samples(const TensorFile& file, const std::string& name, const ValueNet& net) {
    std::vector<ValueSample> samples(rows_of(file, name));
    LONGBAR_CHECK(get_table(file, name, std::span(samples)));
    std::size_t count = 0;
    for (const ValueSample& sample : samples) {
        if (sample.head >= net.heads.size() || sample.output >= ValueNet::kOutputs ||
            sample.inputs.count > ActiveInputs::kCapacity) {
            return impossible();
        }
        count += sample.inputs.count;
    }
    std::vector<std::int16_t> inputs(count);
    LONGBAR_CHECK(file.get(name + ".inputs", {std::ssize(inputs)}, std::span(inputs)));
    if (std::ranges::any_of(inputs, [&](int input) { return input < 0 || input >= std::ssize(net.rows); }))
        return impossible();
    auto next = inputs.begin();
    for (ValueSample& sample : samples)
        next = std::ranges::copy_n(next, sample.inputs.count, sample.inputs.indices.begin()).in;
    return samples;
}

bool is_sound(const ValueSelfPlay& game) {
    return game.piece >= 0 && game.piece < kPieceCount && game.level >= 0 && game.level <= kMaxLevel &&
           game.lines >= 0 && game.lines < 2 * kCrashLines && game.max_lines >= 0 && game.das_charge >= 0 &&
           game.das_charge <= kFullCharge &&
           std::ranges::none_of(game.board.columns, [](Column column) { return column >> (kRows + kHiddenRows) != 0; });
}

Status load_learner(const TensorFile& file, ValueNet& net, std::optional<ValueLearner>& learner) {
    LONGBAR_CHECK(learner.emplace(net, Random(0)).load(file));
    if (!learner->quantize(net)) return fail("the file is damaged: a weight is not finite");
    return {};
}

// Versions 1 and 2 name their settings in a command, and hold their totals and their curve as the bytes of structs.
// Such a run is one lesson. It goes on with its weights, and with new games.
Result<ValueRun> converted_run(const TensorFile& file, const ValueTraining& training) {
    const std::string command = file.text("command");
    const std::size_t from = command.find(" --from ");
    TrainingSettings saved{{"--from", from == std::string::npos ? "" : command.substr(from + std::strlen(" --from "))}};
    const std::vector<std::string_view> words = split_words(std::string_view(command).substr(0, from));
    for (std::size_t word = 0; word < words.size(); ++word) {
        if (words[word] == "--hard-only") saved["--lessons"] = name_of(Lesson::Hard);
        if (word + 1 < words.size()) saved.emplace(words[word], words[word + 1]);
    }
    LONGBAR_CHECK(check_settings(saved, training));

    ValueRun run{.model = ValueModel(file.text("encoding") == "2" ? kSteadyEncoding : 1)};
    LONGBAR_CHECK(load_learner(file, run.model.net, run.learner));
    run.model = without_first_encoding(std::move(run.model));
    run.learner.reset();
    run.lessons = {saved.contains("--lessons") ? Lesson::Hard : Lesson::Speeds};
    const auto numbers_in = [&](const std::string& name,
                                std::size_t rows) -> Result<std::vector<std::array<double, 4>>> {
        std::vector<std::array<double, 4>> numbers(rows);
        const std::span bytes(reinterpret_cast<std::uint8_t*>(numbers.data()), rows * sizeof numbers[0]);
        LONGBAR_CHECK(file.get(name, {std::ssize(numbers), sizeof numbers[0]}, bytes));
        return numbers;
    };
    LONGBAR_TRY(totals, numbers_in("totals", 1));
    LONGBAR_TRY(curve, numbers_in("curve", rows_of(file, "curve")));
    run.positions = std::bit_cast<std::int64_t>(totals[0][0]);
    run.seconds = totals[0][2];
    run.error = totals[0][3];
    for (const auto& [seconds, positions, error, score] : curve)
        run.curve.push_back({seconds, positions, error, score});
    return run;
}

Result<ValueRun> stored_run(const TensorFile& file, const ValueTraining& training) {
    LONGBAR_CHECK(check_settings(file.metadata, training));
    LONGBAR_TRY(lessons, parse_lessons(file.text("lessons")));
    const auto index = parse_integer(file.text("lesson"));
    const auto encoding = parse_integer(file.text("encoding"));
    if (!index || *index < 0 || *index >= std::ssize(lessons) || encoding < kSteadyEncoding ||
        encoding > kNewestEncoding || (lessons[*index] == Lesson::Slips && encoding != kNewestEncoding)) {
        return impossible();
    }
    ValueRun run{.model = ValueModel(static_cast<int>(*encoding)), .lessons = lessons, .lesson = *index};
    const bool forecasting = lessons[*index] == Lesson::Chances;
    if (forecasting || ValueNet::is_in(file, kKeptNet)) {
        run.model.forecaster = empty_forecaster();
        LONGBAR_CHECK((forecasting ? run.model.net : *run.model.forecaster).load(file, kKeptNet));
    }
    ValueNet& net = run.net_for(lessons[*index]);
    LONGBAR_CHECK(load_learner(file, net, run.learner));
    run.curve.resize(rows_of(file, "curve"));
    run.games.resize(rows_of(file, "games"));
    LONGBAR_CHECK(get_table(file, "totals", std::span(&run, 1)));
    LONGBAR_CHECK(get_table(file, "curve", std::span(run.curve)));
    LONGBAR_CHECK(get_table(file, "games", std::span(run.games)));
    if (run.games.size() != ValueRun::kGames || !std::ranges::all_of(run.games, is_sound)) return impossible();
    while (run.rounds.size() < ValueRun::rounds_kept(lessons[*index])) {
        const std::string name = fmt::format("round{}", run.rounds.size());
        if (!file.tensors.contains(name)) break;
        LONGBAR_TRY(samples, get_samples(file, name, net));
        run.rounds.push_back(std::move(samples));
    }
    return run;
}

}  // namespace

TensorFile checkpoint_of(const ValueTraining& training, const ValueRun& run) {
    TensorFile file = TensorFile::of_kind(kValueCheckpoint, kValueCheckpointVersion);
    file.metadata.merge(training_settings(training));
    file.metadata["encoding"] = std::to_string(run.model.encoding);
    file.metadata["lessons"] = list_of(run.lessons);
    file.metadata["lesson"] = std::to_string(run.lesson.value());
    if (run.lessons[*run.lesson] == Lesson::Chances) {
        run.model.net.store(file, kKeptNet);
    } else if (run.model.forecaster) {
        run.model.forecaster->store(file, kKeptNet);
    }
    run.learner->store(file);
    put_table(file, "totals", std::span(&run, 1));
    put_table(file, "curve", std::span(run.curve));
    put_table(file, "games", std::span(run.games));
    for (std::size_t age = 0; age < run.rounds.size(); ++age)
        put_samples(file, fmt::format("round{}", age), run.rounds[age]);
    return file;
}

Result<ValueRun> run_in(const TensorFile& checkpoint, const ValueTraining& training) {
    LONGBAR_CHECK(checkpoint.expect_our_own(kValueCheckpoint, kValueCheckpointVersion));
    const bool current = parse_integer(checkpoint.text("version")) == kValueCheckpointVersion;
    LONGBAR_TRY(run, current ? stored_run(checkpoint, training) : converted_run(checkpoint, training));
    if (run.positions < 0 || !(run.seconds >= 0)) return impossible();
    return std::move(run);
}

}  // namespace longbar
