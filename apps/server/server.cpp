#include "host/interrupt.hpp"
#include "server/guard.hpp"
#include "server/requests.hpp"
#include "server/serve.hpp"
#include "server/work.hpp"

namespace longbar::server {

namespace {

using httplib::Request;
using httplib::Response;

// Through a provider, which the library does not compress: on loopback that would only cost time.
void send(Response& response, std::shared_ptr<const std::string> bytes, const std::string& type) {
    const std::size_t size = bytes->size();
    response.set_content_provider(size, type, [bytes = std::move(bytes)](auto offset, auto length, auto& sink) {
        return sink.write(bytes->data() + offset, length);
    });
}

void send(Response& response, std::string bytes, const std::string& type) {
    send(response, std::make_shared<const std::string>(std::move(bytes)), type);
}

Result<std::shared_ptr<Upload>> receive(Result<std::shared_ptr<Upload>> created,
                                        const httplib::ContentReader& read_body) {
    LONGBAR_TRY(upload, std::move(created));
    const bool whole = read_body([&](const char* bytes, std::size_t size) {
        upload->receive({bytes, size});
        return !interrupted();
    });
    LONGBAR_CHECK(upload->finish(whole));
    return std::move(upload);
}

class PageServer {
public:
    explicit PageServer(int threads) : jobs_(threads) {
        for (auto& [path, bytes] : site_files(missing_parts(), address_at(kUsualPort))) {
            files_["/" + path] = std::make_shared<const std::string>(std::move(bytes));
        }
        route_work("scrape", scraping);
        route_work("train", training);
        route_work("imitate", imitating);
        route_jobs();
        files_["/api/requests.json"] = std::make_shared<const std::string>(describe_requests());
        http_.Get("/.*", [this](const Request& request, Response& response) { send_file(request, response); });
    }

    Result<int> bind(std::optional<int> wanted) {
        const int port = wanted.value_or(kUsualPort);
        if (port != 0 && http_.bind_to_port(kLoopback, port)) return port;
        if (wanted > 0) return fail("port {} is in use or not allowed; choose another, or 0 for any", port);
        const int any = http_.bind_to_any_port(kLoopback);
        if (any <= 0) return fail("cannot listen on {}", kLoopback);
        return any;
    }

    Status run() {
        std::atomic<bool> ended = false;
        std::thread listener([&] {
            http_.listen_after_bind();
            ended = true;
        });
        while (!ended && !(interrupted() && http_.is_running())) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
        http_.stop();
        listener.join();
        return interrupted() ? Status() : fail("the server can no longer accept connections");
    }

private:
    void route_work(const std::string& kind, decltype(scraping)* plan) {
        http_.Post("/api/" + kind, [=, this](const Request& request, Response& response,
                                             const httplib::ContentReader& read_body) {
            const std::string name = request.get_param_value("name");
            auto upload = receive(kind == "imitate" ? Upload::of_bundle() : Upload::of_file(name), read_body);
            auto task = upload.and_then([&](const auto& /*files*/) { return plan(request.params); });
            if (!task) return refuse(response, {400, task.error().message});
            const Result<std::string> number = jobs_.start({kind, std::move(*upload), std::move(*task)});
            if (!number) return refuse(response, {409, number.error().message});
            send(response, *number, "text/plain");
        });
    }

    void route_jobs() {
        const auto with_job = [this](auto handle) {
            return [this, handle](const Request& request, Response& response) {
                if (const auto job = jobs_.find(request.matches[1])) return handle(*job, response);
                refuse(
                    response,
                    {404, "The run is gone: the server was restarted, or later runs took its place. Start it again."});
            };
        };
        http_.Get("/api/jobs", [this](const Request& /*request*/, Response& response) {
            send(response, jobs_.list(), "application/json");
        });
        http_.Get(R"(/api/jobs/(\d{1,18}))",
                  with_job([](Job& job, Response& response) { send(response, job.report(), "application/json"); }));
        http_.Get(R"(/api/jobs/(\d{1,18})/result)", with_job([](Job& job, Response& response) {
                      if (auto bytes = job.result())
                          return send(response, std::move(*bytes), "application/octet-stream");
                      refuse(response, {409, "the job has no result"});
                  }));
        http_.Post(R"(/api/jobs/(\d{1,18})/stop)", with_job([](Job& job, Response& response) {
                       job.stop();
                       response.status = 204;
                   }));
    }

    void send_file(const Request& request, Response& response) const {
        const auto file = files_.find(request.path == "/" ? "/index.html" : request.path);
        if (file == files_.end()) return refuse(response, {404, "there is no such file"});
        send(response, file->second, content_type_of(file->first));
    }

    std::map<std::string, std::shared_ptr<const std::string>> files_;
    Jobs jobs_;
    GuardedServer http_;
};

}  // namespace

Status serve(const ServeOptions& options, const std::function<void(int)>& on_ready) {
    catch_interrupts();
    PageServer server(options.threads);
    LONGBAR_TRY(port, server.bind(options.port));
    on_ready(port);
    return server.run();
}

}  // namespace longbar::server
