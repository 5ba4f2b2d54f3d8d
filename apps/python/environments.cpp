#include <mutex>

#include "host/thread_pool.hpp"
#include "observations.hpp"
#include "plays.hpp"

namespace longbar::python {

namespace {

// The arrays of one step, beside its observations.
struct Outcomes {
    explicit Outcomes(std::size_t count)
        : rewards({count}), terminated({count}), truncated({count}), illegal({count}), scores({count}) {}

    void write(std::size_t game, const Outcome& outcome, std::int64_t score) const {
        rewards.data()[game] = static_cast<double>(outcome.reward);
        terminated.data()[game] = outcome.terminated;
        truncated.data()[game] = outcome.truncated;
        illegal.data()[game] = outcome.illegal;
        scores.data()[game] = score;
    }

    Array<double> rewards;
    Array<bool> terminated;
    Array<bool> truncated;
    Array<bool> illegal;
    Array<std::int64_t> scores;
};

// Many games of one kind of Play that step together. One that is over starts anew on its next step, whatever the
// action. A step gives its observation, reward, terminated, truncated, score, mask and illegal.
template <class Play>
class Environments {
public:
    // An action is repeated `repeats` times. `most_steps` is 0 for no cap.
    Environments(const Settings& settings, std::size_t count, int threads, Look look, int repeats,
                 std::int64_t most_steps)
        : settings_(settings),
          setup_(GameSetup::of(settings)),
          look_(look),
          repeats_(repeats),
          most_steps_(most_steps),
          tables_(count, Table{Play(setup_, 0, 0)}),
          pool_(static_cast<int>(std::min<std::size_t>(threads > 0 ? threads : available_cores(), tasks()))) {}

    // Starts the chosen games, or without a choice all. One without a seed goes on to the next of its old one's.
    // `seeds` and `options` may be empty, and one set of options is for all.
    nb::tuple reset(const std::vector<std::optional<std::uint64_t>>& seeds, const std::vector<Settings>& options,
                    const std::optional<Input<bool, 1>>& choice) {
        if (!seeds.empty()) expect_one_for_each("seeds", seeds.size());
        if (options.size() > 1) expect_one_for_each("sets of options", options.size());
        if (choice) expect_one_for_each("values in the reset_mask", choice->size());
        std::vector<std::shared_ptr<const Start>> starts(options.size());
        std::ranges::transform(options, starts.begin(), [&](const Settings& each) { return start_of(each); });
        return for_each_table([&](Table& table, std::size_t index) {
            if (choice && !choice->data()[index]) return Outcome{};
            if (!seeds.empty() && seeds[index]) table.seed = *seeds[index], table.games = 0;
            return start_game(table, starts.empty() ? nullptr : starts[index % starts.size()]);
        });
    }

    nb::tuple step(const Input<std::int64_t, 1>& actions, bool strict) {
        expect_one_for_each("actions", actions.size());
        const std::vector<std::int64_t> chosen(actions.data(), actions.data() + actions.size());
        std::unique_lock lock(mutex_);
        for (std::size_t index = 0; index < chosen.size(); ++index) check(index, chosen[index], strict);
        lock.unlock();
        return for_each_table([&](Table& table, std::size_t index) {
            return table.over ? start_game(table, nullptr) : act(table, static_cast<int>(chosen[index]));
        });
    }

    // The first game alone, without the arrays' first dimension. Without an action it is only observed.
    nb::tuple step_alone(std::optional<std::int64_t> action, bool strict) {
        const Observations seen(look_, setup_.rules, Play::kHasFrames, kAlone);
        const Array<std::int8_t> mask = new_masks(kAlone);
        std::unique_lock lock(mutex_);
        Table& table = tables_.front();
        if (action) check(0, *action, strict);
        const Outcome outcome = action ? act(table, static_cast<int>(*action)) : Outcome{};
        observe(0, seen, mask);
        const std::int64_t score = table.play.situation().score;
        lock.unlock();
        return nb::make_tuple(seen.finished(), static_cast<double>(outcome.reward), outcome.terminated,
                              outcome.truncated, score, mask, outcome.illegal);
    }

    Array<std::int8_t> masks() {
        Array<std::int8_t> all = new_masks(tables_.size());
        const std::lock_guard lock(mutex_);
        for (std::size_t index = 0; index < tables_.size(); ++index) {
            tables_[index].play.write_mask(all.data() + index * actions());
        }
        return all;
    }

    Positions positions() {
        const std::lock_guard lock(mutex_);
        Positions all;
        all.reserve(tables_.size());
        for (const Table& table : tables_) table.play.add_to(all);
        return all;
    }

    Array<std::uint8_t> picture(std::size_t index) { return draw(play_at(index).scene()); }

    nb::object dict_of(std::size_t index) {
        const Play play = play_at(index);
        const Observations seen(Look::Dict, setup_.rules, Play::kHasFrames, kAlone);
        seen.write(0, play.situation(), play.falling());
        return seen.finished();
    }

    // For each game, the options of its start and its numbers.
    using State = std::vector<std::pair<Settings, Numbers>>;

    State state() {
        const std::lock_guard lock(mutex_);
        State all;
        for (Table& table : tables_) {
            Saver saver;
            table.transfer(saver);
            table.play.save(saver);
            all.emplace_back(table.start ? table.start->options : Settings(), std::move(saver.numbers));
        }
        return all;
    }

    // For games that have just been made with the same settings.
    void restore(const State& state) {
        Loader::expect(state.size() == tables_.size());
        for (std::size_t index = 0; index < state.size(); ++index) {
            Table& table = tables_[index];
            Loader loader(state[index].second);
            table.transfer(loader);
            table.start = start_of(state[index].first);
            table.play = Play(table.start ? table.start->setup : setup_, table.seed, table.games - 1);
            table.play.restore(loader);
            Loader::expect(loader.finished());
        }
    }

    int rows() const { return setup_.rules.height; }
    double frames_per_second() const { return setup_.rules.timing().frames_per_second; }
    std::size_t actions() const { return Play::kHasFrames ? 1 << FramePlay::kButtons.size() : action_count(set()); }

private:
    // Where one game begins, if a reset's options say so.
    struct Start {
        Settings options;
        GameSetup setup;
    };

    struct Table {
        Play play;
        std::shared_ptr<const Start> start;
        std::uint64_t seed = 0;
        std::uint64_t games = 0;  // begun with that seed
        std::int64_t steps = 0;
        bool over = true;

        template <class Transfer>
        void transfer(Transfer& number) {
            number(seed);
            number(games);
            number(steps, kMaxCounter);
            number(over, 1);
        }
    };

    RuleSet set() const { return setup_.rules.set; }

    // Enough for a task to outlast the waking of a thread.
    std::size_t tables_of_a_task() const { return set() == RuleSet::Nes && !Play::kHasFrames ? 64 : 512; }
    std::size_t tasks() const { return (tables_.size() + tables_of_a_task() - 1) / tables_of_a_task(); }

    void expect_one_for_each(std::string_view what, std::size_t count) const {
        if (count != tables_.size()) raise({fmt::format("there are {} {}; expected {}", count, what, tables_.size())});
    }

    void check(std::size_t index, std::int64_t action, bool strict) const {
        if (action < 0 || std::cmp_greater_equal(action, actions())) {
            raise({fmt::format("the action is {}; expected 0 to {}", action, actions() - 1)});
        }
        if constexpr (!Play::kHasFrames) {
            if (strict && !tables_[index].over && !tables_[index].play.is_open(static_cast<int>(action))) {
                const std::string game = tables_.size() > 1 ? fmt::format(" in game {}", index) : "";
                raise({fmt::format("action {} is not open{}; expected one that the mask allows", action, game)});
            }
        }
    }

    std::shared_ptr<const Start> start_of(const Settings& options) const {
        if (options.empty()) return nullptr;
        Settings all = settings_;
        all.insert(all.end(), options.begin(), options.end());
        return std::make_shared<const Start>(Start{options, GameSetup::of(all)});
    }

    Outcome start_game(Table& table, std::shared_ptr<const Start> start) const {
        table.start = std::move(start);
        table.play = Play(table.start ? table.start->setup : setup_, table.seed, table.games++);
        table.steps = 0;
        table.over = false;
        return {};
    }

    Outcome act(Table& table, int action) const {
        Outcome outcome;
        for (int repeat = 0; repeat < repeats_ && !outcome.terminated && !outcome.truncated; ++repeat) {
            const std::int64_t so_far = outcome.reward;
            outcome = table.play.step(action);
            outcome.reward += so_far;
        }
        if (++table.steps == most_steps_) outcome.truncated = true;
        table.over = outcome.terminated || outcome.truncated;
        return outcome;
    }

    Play play_at(std::size_t index) {
        const std::lock_guard lock(mutex_);
        return tables_.at(index).play;
    }

    // Buttons have none.
    Array<std::int8_t> new_masks(std::size_t count) const {
        return Play::kHasFrames ? nb::borrow<Array<std::int8_t>>(Py_None) : new_array<std::int8_t>({count, actions()});
    }

    void observe(std::size_t index, const Observations& seen, const Array<std::int8_t>& all_masks) const {
        const Play& play = tables_[index].play;
        seen.write(index, play.situation(), play.falling());
        if constexpr (!Play::kHasFrames) play.write_mask(all_masks.data() + index * actions());
    }

    template <class Step>
    nb::tuple for_each_table(Step step) {
        const std::size_t count = tables_.size();
        const Observations seen(look_, setup_.rules, Play::kHasFrames, count);
        const Array<std::int8_t> all_masks = new_masks(count);
        const Outcomes outcomes(count);
        {
            const nb::gil_scoped_release no_gil;
            const std::lock_guard lock(mutex_);
            const auto task = [&, each = tables_of_a_task()](std::size_t part) {
                for (std::size_t index = part * each; index < std::min((part + 1) * each, count); ++index) {
                    const Outcome outcome = step(tables_[index], index);
                    outcomes.write(index, outcome, tables_[index].play.situation().score);
                    observe(index, seen, all_masks);
                }
            };
            tasks() == 1 ? task(0) : pool_.for_each(tasks(), task);
        }
        return nb::make_tuple(seen.finished(), outcomes.rewards, outcomes.terminated, outcomes.truncated,
                              outcomes.scores, all_masks, outcomes.illegal);
    }

    Settings settings_;
    GameSetup setup_;
    Look look_;
    int repeats_;
    std::int64_t most_steps_;
    std::vector<Table> tables_;
    ThreadPool pool_;
    std::mutex mutex_;
};

template <class Play>
auto bind_kind(nb::module_& module, const char* name) {
    using Kind = Environments<Play>;
    return nb::class_<Kind>(module, name)
        .def(nb::init<const Settings&, std::size_t, int, Look, int, std::int64_t>())
        .def("reset", &Kind::reset, nb::arg(), nb::arg(), nb::arg().none())
        .def("step", &Kind::step)
        .def("step_alone", &Kind::step_alone, nb::arg().none(), nb::arg())
        .def("picture", &Kind::picture)
        .def("dict_of", &Kind::dict_of)
        .def("state", &Kind::state)
        .def("restore", &Kind::restore)
        .def_prop_ro("rows", &Kind::rows)
        .def_prop_ro("frames_per_second", &Kind::frames_per_second)
        .def_prop_ro("actions", &Kind::actions);
}

}  // namespace

void bind_environments(nb::module_& module) {
    bind_kind<PlacementPlay>(module, "Placements")
        .def("masks", &Environments<PlacementPlay>::masks)
        .def("positions", &Environments<PlacementPlay>::positions);
    bind_kind<FramePlay>(module, "Frames");
}

}  // namespace longbar::python
