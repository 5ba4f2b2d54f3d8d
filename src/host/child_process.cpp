#include "host/child_process.hpp"

#include <unistd.h>

#include <array>

#include "host/os.hpp"
#include "host/progress.hpp"

namespace longbar {

namespace {

class UvProcess : public ChildProcess {
public:
    UvProcess() = default;
    UvProcess(const UvProcess&) = delete;
    UvProcess& operator=(const UvProcess&) = delete;

    ~UvProcess() override {
        if (loop_.data == nullptr) return;
        close_handle(as_handle(&input_), nullptr);
        close_handle(as_handle(&from_child_), nullptr);
        if (kill_) {
            UvProcess::ending();
            kill_();
            UvProcess::ending();
        }
        uv_walk(&loop_, close_handle, nullptr);
        uv_run(&loop_, UV_RUN_DEFAULT);
        if (input_ends_[0] >= 0) close(input_ends_[0]);
        uv_loop_close(&loop_);
    }

    // `errors` is the descriptor for its standard error, or -1. Returns libuv's error code.
    int spawn(std::string command, int errors) {
        if (const int error = uv_loop_init(&loop_); error != 0) return error;
        loop_.data = this;
        uv_timer_init(&loop_, &timer_);
        uv_pipe_init(&loop_, &input_, 0);
        uv_pipe_init(&loop_, &from_child_, 0);
        if (const int error = uv_pipe(input_ends_.data(), 0, UV_NONBLOCK_PIPE); error != 0) return error;
        uv_pipe_open(&input_, input_ends_[1]);

        std::array<uv_stdio_container_t, 3> streams{{
            {UV_INHERIT_FD, {.fd = input_ends_[0]}},
            {static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE), {.stream = as_stream(from_child_)}},
            {errors < 0 ? UV_IGNORE : UV_INHERIT_FD, {.fd = errors}},
        }};
        const uv_process_options_t options{.exit_cb = on_exit, .stdio_count = streams.size(), .stdio = streams.data()};
        if (const int error = os::spawn_shell(loop_, process_, options, std::move(command), kill_); error != 0)
            return error;
        return uv_read_start(as_stream(from_child_), lend_buffer, on_read);
    }

    void send(std::string bytes) override {
        sent_ = std::move(bytes);
        const uv_buf_t buffer = uv_buf_init(sent_.data(), sent_.size());
        const auto on_sent = [](uv_write_t* write, int /*status*/) { owner_of(write->handle).sending_ = false; };
        sending_ = uv_write(&write_, as_stream(input_), &buffer, 1, on_sent) == 0;
    }

    void wait(int milliseconds) override {
        uv_update_time(&loop_);
        uv_timer_start(&timer_, [](uv_timer_t* timer) { uv_stop(timer->loop); }, milliseconds, 0);
        uv_run(&loop_, UV_RUN_ONCE);
    }

    std::optional<std::string> ending() override {
        constexpr double kLeavingSeconds = 1;
        for (const Stopwatch clock; !ending_ && clock.seconds() < kLeavingSeconds;) UvProcess::wait(10);
        return ending_;
    }

    bool sending() const override { return sending_; }
    std::string& output() override { return output_; }
    bool output_closed() const override { return output_closed_; }

private:
    template <class Handle>
    static UvProcess& owner_of(Handle* handle) {
        return *static_cast<UvProcess*>(handle->loop->data);
    }

    static uv_stream_t* as_stream(uv_pipe_t& pipe) { return reinterpret_cast<uv_stream_t*>(&pipe); }
    static uv_handle_t* as_handle(uv_pipe_t* pipe) { return reinterpret_cast<uv_handle_t*>(pipe); }

    static void close_handle(uv_handle_t* handle, void* /*unused*/) {
        if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
    }

    static void lend_buffer(uv_handle_t* handle, std::size_t /*wanted*/, uv_buf_t* buffer) {
        *buffer = uv_buf_init(owner_of(handle).buffer_.data(), owner_of(handle).buffer_.size());
    }

    static void on_read(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
        if (count > 0) owner_of(stream).output_.append(buffer->base, count);
        if (count < 0) owner_of(stream).output_closed_ = true;
    }

    static void on_exit(uv_process_t* process, std::int64_t status, int signal) {
        owner_of(process).ending_ =
            signal == 0 ? fmt::format("ended with status {}", status) : fmt::format("ended by signal {}", signal);
    }

    uv_loop_t loop_{};
    uv_process_t process_{};
    uv_timer_t timer_{};
    uv_pipe_t input_{};
    uv_pipe_t from_child_{};
    uv_write_t write_{};
    std::array<uv_file, 2> input_ends_{-1, -1};  // we keep the child's too, so that no write can raise SIGPIPE
    std::array<char, 4096> buffer_{};
    std::string sent_;
    std::string output_;
    std::optional<std::string> ending_;
    std::function<void()> kill_;  // once it has started
    bool sending_ = false;
    bool output_closed_ = false;
};

}  // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::string& command) {
    auto process = std::make_unique<UvProcess>();
    const int errors = os::copy_of_standard_error();
    const int error = process->spawn(command, errors);
    if (errors >= 0) close(errors);
    if (error != 0) return fail("cannot start it: {}", uv_strerror(error));
    return process;
}

}  // namespace longbar
