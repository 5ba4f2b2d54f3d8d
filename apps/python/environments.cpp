#include <mutex>

#include "arena/environment.hpp"
#include "games.hpp"
#include "host/thread_pool.hpp"

namespace longbar::python {

namespace {

// The arrays of one step, a row for each game. They are made with the GIL, and filled without it.
struct Observations {
    Observations(std::size_t count, const Rules& rules)
        : rows(rules.height),
          actions(action_count(rules.set)),
          boards(new_array<std::uint8_t>({count, rows, kColumns})),
          masks(new_array<bool>({count, actions})),
          counters(new_array<std::int64_t>({7, count})),
          endings(new_array<bool>({3, count})) {}

    void write(std::size_t game, const Situation& now, std::int64_t score, const StepResult& step) {
        write_cells(now.board, static_cast<int>(rows), boards.data() + game * rows * kColumns);
        write_column(
            counters, game,
            {index_of(now.piece), index_or_unseen(now.next), now.level, now.lines, now.das_charge, score, step.reward});
        write_column(endings, game, {step.terminated, step.truncated, step.illegal});
    }

    nb::tuple tuple() const { return nb::make_tuple(boards, masks, counters, endings); }

    std::size_t rows;
    std::size_t actions;
    Array<std::uint8_t> boards;
    Array<bool> masks;
    Array<std::int64_t> counters;
    Array<bool> endings;

private:
    template <class T>
    static void write_column(Array<T>& table, std::size_t column,
                             std::initializer_list<std::type_identity_t<T>> values) {
        for (const T value : values) table.data()[std::exchange(column, column + table.shape(1))] = value;
    }
};

// Many games that step together. One that is over starts anew on its next step, whatever the action.
class Environments {
public:
    Environments(const Settings& settings, std::size_t count, int threads)
        : setup_(GameSetup::of(settings)),
          tables_(count, Table{0, 0, {setup_.rules, Random(0), setup_.start}}),
          pool_(threads) {}

    // A game without a seed goes on to the next of its old one's.
    nb::tuple reset(const std::vector<std::optional<std::uint64_t>>& seeds) {
        if (seeds.size() != tables_.size()) raise({fmt::format("expected {} seeds", tables_.size())});
        return for_each_table([&](Table& table, std::size_t index) {
            if (seeds[index]) table.seed = *seeds[index], table.games = 0;
            return start_game(table);
        });
    }

    nb::tuple step(const Input<std::int64_t, 1>& actions) {
        if (actions.size() != tables_.size()) raise({fmt::format("expected {} actions", tables_.size())});
        const std::vector<std::int64_t> chosen(actions.data(), actions.data() + actions.size());
        const int count = action_count(setup_.rules.set);
        const auto bad =
            std::ranges::find_if(chosen, [&](std::int64_t action) { return action < 0 || action >= count; });
        if (bad != chosen.end()) raise({fmt::format("an action is {}; expected 0 to {}", *bad, count - 1)});
        return for_each_table([&](Table& table, std::size_t index) {
            return table.environment.over() ? start_game(table)
                                            : table.environment.step(static_cast<int>(chosen[index]));
        });
    }

    Array<std::uint8_t> picture(std::size_t index) {
        const std::lock_guard lock(mutex_);
        return draw(scene_of(tables_.at(index).environment.game()));
    }

    const Rules& rules() const { return setup_.rules; }

private:
    struct Table {
        std::uint64_t seed;
        std::uint64_t games;
        PlacementEnvironment environment;
    };

    StepResult start_game(Table& table) const {
        table.environment = {setup_.rules, Random::stream(table.seed, table.games++), setup_.start};
        return {};
    }

    template <class Step>
    nb::tuple for_each_table(Step step) {
        Observations seen(tables_.size(), setup_.rules);
        {
            const nb::gil_scoped_release no_gil;
            const std::lock_guard lock(mutex_);
            // Enough for a task to outlast the waking of a thread.
            const std::size_t each = setup_.rules.set == RuleSet::Nes ? 64 : 512;
            const auto task = [&](std::size_t part) {
                for (std::size_t index = part * each; index < std::min((part + 1) * each, tables_.size()); ++index) {
                    const StepResult result = step(tables_[index], index);
                    const PlacementEnvironment& now = tables_[index].environment;
                    seen.write(index, now.game().situation(), now.game().result().score, result);
                    now.write_mask(seen.masks.data() + index * seen.actions);
                }
            };
            tables_.size() <= each ? task(0) : pool_.for_each((tables_.size() + each - 1) / each, task);
        }
        return seen.tuple();
    }

    GameSetup setup_;
    std::vector<Table> tables_;
    ThreadPool pool_;
    std::mutex mutex_;
};

class Frames {
public:
    Frames(const Settings& settings, std::uint64_t seed)
        : setup_(GameSetup::of(settings)), environment_(setup_.rules, seed, setup_.start) {}

    // As for one of the Environments, but the mask is the falling piece's cells.
    nb::tuple observe(const StepResult& step = {}) const {
        const Console& console = environment_.console();
        Situation now = console.situation(setup_.rules);
        now.das_charge = std::min<int>(console.das, console.timing().full_charge);
        Observations seen(1, setup_.rules);
        seen.write(0, now, console.score, step);
        Board falling;
        if (console.state <= PlayState::Lock) falling.add(console.falling);
        auto cells = new_array<std::uint8_t>({1, kRows, kColumns});
        write_cells(falling, kRows, cells.data());
        return nb::make_tuple(seen.boards, cells, seen.counters, seen.endings);
    }

    nb::tuple step(Buttons buttons) { return observe(environment_.step(buttons)); }
    Array<std::uint8_t> picture() const {
        return draw(longbar::scene_of(environment_.console(), setup_.rules.preview));
    }

private:
    GameSetup setup_;
    FrameEnvironment environment_;
};

}  // namespace

void bind_environments(nb::module_& module) {
    nb::class_<Environments>(module, "Environments")
        .def(nb::init<const Settings&, std::size_t, int>())
        .def("reset", &Environments::reset)
        .def("step", &Environments::step)
        .def("picture", &Environments::picture)
        .def_prop_ro("rows", [](const Environments& self) { return self.rules().height; })
        .def_prop_ro("actions", [](const Environments& self) { return action_count(self.rules().set); });
    nb::class_<Frames>(module, "Frames")
        .def(nb::init<const Settings&, std::uint64_t>())
        .def("observe", [](const Frames& self) { return self.observe(); })
        .def("step", &Frames::step)
        .def("picture", &Frames::picture);
}

}  // namespace longbar::python
