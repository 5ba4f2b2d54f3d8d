#include "call.hpp"

#include <algorithm>

#include "batched_games.hpp"
#include "host/exec_player.hpp"
#include "players/outside_player.hpp"
#include "positions.hpp"

namespace longbar::python {

namespace {

constexpr std::chrono::duration<double> kBetweenLooks{0.05};

thread_local std::size_t current_task = 0;

// Adds the rater's numbers. It needs the GIL.
void add_ratings(const nb::object& rater, Positions positions, std::vector<double>& ratings) {
    const std::size_t count = positions.moves.size();
    positions.has_all_legal_moves = false;
    const auto array = nb::cast<Input<double, 1>>(rater(std::move(positions)));
    const std::span numbers(array.data(), array.size());
    if (numbers.size() != count) raise({"a player must give one rating for each move"});
    if (const auto bad = std::ranges::find_if_not(numbers, [](double each) { return is_outside_rating(each); });
        bad != numbers.end()) {
        raise({fmt::format("a player rated a move {}; {}", *bad, kExpectedOutsideRating)});
    }
    ratings.insert(ratings.end(), numbers.begin(), numbers.end());
}

}  // namespace

struct Call::Question {
    const nb::object* rater;
    const Situation* situation;
    std::span<const Move> moves;
    std::span<double> ratings;
    std::size_t task = current_task;
    std::promise<void> answered;
};

class Call::PythonPlayer : public OutsidePlayer, public api::BatchPlayer {
public:
    PythonPlayer(Call& call, nb::object rater) : call_(call), rater_(std::move(rater)) {}

    std::size_t batch() const override { return call_.batch_; }

    void play(const api::SomeGames& games) const override {
        call_.on_callers_thread([&] {
            play_together(games, batch(), call_, [&](Positions positions, std::vector<double>& ratings) {
                const nb::gil_scoped_acquire gil;
                call_.look_up();
                add_ratings(rater_, std::move(positions), ratings);
            });
        });
    }

protected:
    void ask(const Situation& situation, std::span<const Move> moves, std::span<double> numbers) const override {
        std::ranges::fill(numbers, 0);  // after a stop, any move will do
        Question question{&rater_, &situation, moves, numbers};
        call_.ask(question);
    }

private:
    Call& call_;
    nb::object rater_;
};

std::unique_ptr<Player> Call::player_for(nb::object rater) {
    return std::make_unique<PythonPlayer>(*this, std::move(rater));
}

Result<std::unique_ptr<Player>> Call::start_player(const std::string& command) { return start_exec_player(command); }

void Call::show(std::string_view status, double fraction_done) {
    const std::lock_guard lock(mutex_);
    status_ = status;
    fraction_done_ = fraction_done;
}

void Call::warn(std::string_view warning) {
    const std::lock_guard lock(mutex_);
    warnings_.emplace_back(warning);
}

void Call::for_each(std::size_t count, const Task& task) {
    const auto count_tasks = [&](auto change) {
        const std::lock_guard lock(mutex_);
        change();
        if (is_batch_full()) changed_.notify_one();
    };
    count_tasks([&] { unfinished_tasks_ = count; });
    HostContext::for_each(count, [&](std::size_t index) {
        current_task = index;
        task(index);
        count_tasks([&] { --unfinished_tasks_; });
    });
    count_tasks([&] { unfinished_tasks_ = 1; });
}

bool Call::is_batch_full() const {
    return !waiting_.empty() && (stopping() || waiting_.size() >= std::min<std::size_t>(unfinished_tasks_, threads()));
}

void Call::ask(Question& question) {
    if (stopping()) return;
    const std::future<void> answered = question.answered.get_future();
    {
        const std::lock_guard lock(mutex_);
        waiting_.push_back(&question);
        if (is_batch_full()) changed_.notify_one();
    }
    answered.wait();
}

void Call::answer(std::span<Question* const> batch) {
    for (auto first = batch.begin(); first != batch.end();) {
        const nb::object* rater = (*first)->rater;
        const std::span its(first, std::find_if(first, batch.end(), [&](auto* each) { return each->rater != rater; }));
        Positions positions;
        for (const Question* question : its) positions.add(*question->situation, question->moves);
        std::vector<double> ratings;
        add_ratings(*rater, std::move(positions), ratings);
        auto next = ratings.begin();
        for (const Question* question : its) {
            next = std::ranges::copy_n(next, std::ssize(question->ratings), question->ratings.begin()).in;
        }
        first += std::ssize(its);
    }
}

// Looks for Ctrl-C, and tells of the progress. It needs the GIL.
void Call::look_up() {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (progress_.is_none() || seconds() < looked_up_at_ + kBetweenLooks.count()) return;
    looked_up_at_ = seconds();
    std::unique_lock lock(mutex_);
    const nb::bytes status(status_.data(), status_.size());  // a file's name in it need not be UTF-8
    const double fraction_done = fraction_done_;
    lock.unlock();
    progress_(status, fraction_done);
}

// On the caller's thread. What the step throws stops the call.
void Call::unless_stopped(const std::function<void()>& step) {
    try {
        if (!stopped_) step();
    } catch (...) {
        failure_ = std::current_exception();
        stopped_ = true;
    }
}

void Call::on_callers_thread(const std::function<void()>& job) {
    std::unique_lock lock(mutex_);
    const std::future<void> done = job_.emplace([&] { unless_stopped(job); }).get_future();
    changed_.notify_one();
    lock.unlock();
    done.wait();
}

void Call::serve() {
    std::unique_lock lock(mutex_);
    while (!done_) {
        changed_.wait_for(lock, kBetweenLooks, [&] { return done_ || job_ || is_batch_full(); });
        auto job = std::exchange(job_, std::nullopt);
        std::vector<Question*> batch = is_batch_full() ? std::exchange(waiting_, {}) : std::vector<Question*>();
        lock.unlock();
        if (job) (*job)();
        std::ranges::sort(batch, {}, &Question::task);  // so that a batch does not depend on the threads' timing
        unless_stopped([&] {
            const nb::gil_scoped_acquire gil;
            look_up();
            answer(batch);
        });
        // The promise is moved out, since its question is gone as soon as it is kept.
        for (Question* question : batch) std::promise(std::move(question->answered)).set_value();
        lock.lock();
    }
}

void Call::wait_for(const std::function<void()>& work) {
    std::exception_ptr thrown;
    {
        const nb::gil_scoped_release no_gil;
        const auto worker = std::async(std::launch::async, [&] {
            try {
                work();
            } catch (...) {
                thrown = std::current_exception();
            }
            const std::lock_guard lock(mutex_);
            done_ = true;
            changed_.notify_one();
        });
        serve();
        worker.wait();
    }
    if (failure_ || thrown) std::rethrow_exception(failure_ ? failure_ : thrown);
    for (const std::string& warning : warnings_) {
        if (PyErr_WarnFormat(PyExc_UserWarning, 2, "%s", warning.c_str()) != 0) throw nb::python_error();
    }
}

}  // namespace longbar::python
