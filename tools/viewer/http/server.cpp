#include "tools/viewer/http/server.h"

#include <httplib.h>

#include <future>
#include <list>
#include <thread>

#include "runtime/platform/socket.h"

namespace conatus::engine::viewer {
namespace {

constexpr std::size_t largest_body = 64U << 20U;

Request request_of(const httplib::Request& given) {
  Request request = {given.method, given.path, given.get_header_value("Host"), {}, given.params};
  if (given.has_header("Origin")) request.origin = given.get_header_value("Origin");
  return request;
}

void respond(Response answer, httplib::Response& response) {
  response.status = answer.status;
  response.set_header("Cache-Control", "no-store");
  response.set_header("X-Content-Type-Options", "nosniff");
  response.set_header("X-Frame-Options", "DENY");
  // A body of a known length is not compressed, which on loopback would only waste time.
  if (!answer.stream) {
    const std::size_t size = answer.body.size();
    return response.set_content_provider(
        size, answer.type,
        [body = std::move(answer.body)](std::size_t offset, std::size_t length,
                                        httplib::DataSink& sink) {
          return sink.write(body.data() + offset, length);
        });
  }
  response.set_content_provider(answer.type, [stream = std::move(answer.stream)](
                                                 std::size_t /*offset*/, httplib::DataSink& sink) {
    try {
      // Between two calls the library may stop, and the page would miss the last piece.
      std::optional<std::string> piece = stream();
      while (piece && sink.write(piece->data(), piece->size())) piece = stream();
      return false;
    } catch (const std::exception&) {
      return false;  // The page connects again.
    }
  });
}

// A page keeps its connection for as long as it is open, so any fixed pool would run out.
class ThreadPerConnection final : public httplib::TaskQueue {
 public:
  // void or bool, by the library's version.
  using Result = decltype(std::declval<TaskQueue&>().enqueue({}));

  Result enqueue(std::function<void()> work) override {
    tasks_.push_back(std::async(std::move(work)));
    std::erase_if(tasks_, [](const std::future<void>& task) {
      if (task.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return false;
      task.wait();  // Runs it, if the system had no thread to spare.
      return true;
    });
    return static_cast<Result>(true);
  }
  void shutdown() override { tasks_.clear(); }

 private:
  std::list<std::future<void>> tasks_;
};

class LoopbackServer final : public Server {
 public:
  LoopbackServer() {
    server_.new_task_queue = [] { return new ThreadPerConnection; };
    server_.set_payload_max_length(largest_body);
    // A refused request's body is never read, so it must not be taken for the next request.
    server_.set_keep_alive_max_count(1);
    server_.set_keep_alive_timeout(1);
    server_.set_write_timeout(2);
    server_.set_tcp_nodelay(true);
    // The usual options would let another program listen on the same port.
    server_.set_socket_options([this](socket_t socket) {
      socket_ = socket;
      platform::allow_address_reuse(socket);
    });
  }
  ~LoopbackServer() override {
    if (!thread_.joinable()) return;
    server_.stop();
    thread_.join();
  }

  int bind(int port) override {
    if (port == 0) return server_.bind_to_any_port("127.0.0.1");
    return server_.bind_to_port("127.0.0.1", port) ? port : -1;
  }

  void start(Site& site) override {
    platform::use_longest_backlog(socket_);  // The library lets only five connections wait.
    server_.set_pre_routing_handler(
        [&site](const httplib::Request& request, httplib::Response& response) {
          std::optional<Response> refusal = site.refusal(request_of(request));
          if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
          respond(std::move(*refusal), response);
          return httplib::Server::HandlerResponse::Handled;
        });
    const auto answer = [&site](const httplib::Request& request, httplib::Response& response) {
      respond(site.answer(request_of(request), request.body), response);
    };
    server_.Get("/[a-z]{0,20}", answer).Post("/[a-z]{0,20}", answer);
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    // Until then, stop() would do nothing.
    while (!server_.is_running()) std::this_thread::yield();
  }

 private:
  httplib::Server server_;
  socket_t socket_ = INVALID_SOCKET;
  std::thread thread_;
};

}  // namespace
}  // namespace conatus::engine::viewer

conatus::engine::viewer::Server* conatus_make_server() {
  return new conatus::engine::viewer::LoopbackServer();
}
