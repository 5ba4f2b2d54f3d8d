#include "call.hpp"

#include <algorithm>
#include <future>

#include "host/exec_player.hpp"
#include "players/outside_player.hpp"
#include "positions.hpp"

namespace longbar::python {

namespace {

constexpr std::chrono::milliseconds kBetweenSignalChecks{50};

thread_local std::size_t current_task = 0;

}  // namespace

struct Call::Question {
    const nb::object* rater;
    const Situation* situation;
    std::span<const Move> moves;
    std::span<double> ratings;
    std::size_t task = current_task;
    std::promise<void> answered;
};

class Call::PythonPlayer : public OutsidePlayer {
public:
    PythonPlayer(Call& call, nb::object rater) : call_(call), rater_(std::move(rater)) {}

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
        const std::size_t count = positions.moves.size();
        const auto numbers = nb::cast<Input<double, 1>>((*rater)(std::move(positions)));
        if (numbers.size() != count) raise({"a player must give one rating for each move"});
        const double* number = numbers.data();
        for (const Question* question : its) {
            for (std::size_t move = 0; move < question->moves.size(); ++move, ++number) {
                if (!is_outside_rating(*number))
                    raise({fmt::format("a player rated a move {}; {}", *number, kExpectedOutsideRating)});
                question->ratings[move] = *number;
            }
        }
        first += std::ssize(its);
    }
}

void Call::serve() {
    std::unique_lock lock(mutex_);
    while (!done_) {
        changed_.wait_for(lock, kBetweenSignalChecks, [&] { return done_ || is_batch_full(); });
        std::vector<Question*> batch = is_batch_full() ? std::exchange(waiting_, {}) : std::vector<Question*>();
        lock.unlock();
        std::ranges::sort(batch, {}, &Question::task);  // so that a batch does not depend on the threads' timing
        if (!stopped_) {
            const nb::gil_scoped_acquire gil;
            try {
                if (PyErr_CheckSignals() != 0) throw nb::python_error();
                answer(batch);
            } catch (...) {
                failure_ = std::current_exception();
                stopped_ = true;
            }
        }
        // The promise is moved out, since its question is gone as soon as it is kept.
        for (Question* question : batch) std::promise(std::move(question->answered)).set_value();
        lock.lock();
    }
}

void Call::wait_for(const std::function<void()>& work) {
    std::exception_ptr thrown;
    {
        const nb::gil_scoped_release no_gil;
        const std::jthread worker([&] {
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
    }
    if (failure_ || thrown) std::rethrow_exception(failure_ ? failure_ : thrown);
    for (const std::string& warning : warnings_) {
        if (PyErr_WarnFormat(PyExc_UserWarning, 2, "%s", warning.c_str()) != 0) throw nb::python_error();
    }
}

}  // namespace longbar::python
