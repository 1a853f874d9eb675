#include "stdlib/outside/channel.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <asio/generic/stream_protocol.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <atomic>
#include <mutex>
#include <thread>

#include "conatus/value.h"
#include "runtime/platform/process.h"
#include "runtime/platform/socket.h"

namespace conatus::outside {
namespace {

using namespace std::chrono_literals;
using Tcp = asio::ip::tcp;

Deadline now() { return std::chrono::steady_clock::now(); }

std::string describe_exit(const platform::Exit& exit) {
  return fmt::format("its process {} {}",
                     exit.is_by_signal ? "was killed by signal" : "exited with status",
                     exit.number);
}

class Channel final : public Link {
 public:
  using Link::Link;

  void spawn(const std::vector<std::string>& command, const std::filesystem::path& folder) {
    if (command.empty()) throw Error("the command is empty");
    try {
      child_.emplace(command, folder);
    } catch (const std::system_error& error) {
      throw Error(fmt::format("cannot start {}: {}", command[0], error.code().message()));
    } catch (const std::runtime_error& error) {
      throw Error(fmt::format("cannot start {}: {}", command[0], error.what()));
    }
    socket_.assign(asio::generic::stream_protocol(AF_UNSPEC, 0),
                   static_cast<platform::Socket>(child_->take_socket()));
    socket_.non_blocking(true);
  }

  void connect(const std::string& host, std::uint16_t port) {
    const Tcp::resolver::results_type addresses = resolve(host, port);
    std::error_code problem = asio::error::timed_out;
    for (const Deadline deadline = patience().deadline(); !must_give_up(deadline);
         std::this_thread::sleep_for(20ms)) {
      for (const auto& address : addresses) {
        Tcp::socket socket(io_);
        socket.async_connect(address.endpoint(), [&](std::error_code result) {
          if (result != asio::error::operation_aborted) problem = result;
        });
        complete(socket, deadline);
        if (!problem) return adopt(std::move(socket));
      }
    }
    throw Error(fmt::format("cannot connect to {}:{} within {} ms: {}", host, port,
                            patience().limit.count(), problem.message()));
  }

  void accept(const std::string& host, std::uint16_t port) {
    const Tcp::endpoint address = resolve(host, port).begin()->endpoint();
    Tcp::acceptor acceptor(io_);
    try {
      acceptor.open(address.protocol());
      platform::allow_address_reuse(acceptor.native_handle());
      acceptor.bind(address);
      acceptor.listen();
    } catch (const std::system_error& error) {
      throw Error(fmt::format("cannot listen on {}:{}: {}", host, port, error.code().message()));
    }
    Tcp::socket socket(io_);
    acceptor.async_accept(socket, [](std::error_code /*problem*/) {});
    complete(acceptor, patience().deadline());
    if (socket.is_open()) return adopt(std::move(socket));
    throw Error(fmt::format("nothing connected to {}:{} within {} ms", host, port,
                            patience().limit.count()));
  }

  // It naps while the socket is full, since the reader's thread may be running `io_`.
  void write(std::string line, Deadline deadline) override {
    line += '\n';
    const std::scoped_lock lock(writing_);
    for (asio::const_buffer rest = asio::buffer(line); rest.size() > 0;) {
      std::error_code problem;
      rest += socket_.write_some(rest, problem);
      if (!problem) continue;
      if (problem != asio::error::would_block) throw Error(reason_for_closing());
      if (must_give_up(deadline))
        throw Error(fmt::format("it read nothing for {} ms", patience().limit.count()));
      std::this_thread::sleep_for(200us);
    }
  }

  std::optional<std::string> read(Deadline deadline) override {
    std::error_code problem;
    std::size_t length = buffer_.find('\n') + 1;
    if (length == 0) {
      if (now() >= deadline) return std::nullopt;
      asio::async_read_until(socket_, asio::dynamic_buffer(buffer_, longest_line + 1), '\n',
                             [&](std::error_code result, std::size_t count) {
                               problem = result;
                               length = count;
                             });
      complete(socket_, deadline);
    }
    if (problem == asio::error::operation_aborted) return std::nullopt;
    if (problem == asio::error::not_found)
      throw Error(fmt::format("it sent a line longer than {} MiB", longest_line >> 20U));
    if (problem) throw Error(reason_for_closing());
    std::string line = buffer_.substr(0, length - 1);
    buffer_.erase(0, length);
    return line;
  }

  // Shutting the socket would be quicker, but would make the peer's last writes fail.
  void stop_reading() const override { has_stopped_reading_ = true; }

  // Throws unless the child ends well within `limit`.
  void finish(std::chrono::milliseconds limit) override {
    // The command has five seconds to tidy up after a signal.
    constexpr std::chrono::milliseconds limit_once_interrupted = 4s;
    if (!child_) return;
    std::error_code ignored;
    ignored = socket_.shutdown(asio::socket_base::shutdown_send, ignored);
    const Deadline start = now();
    Deadline deadline = start + limit;
    while (now() < deadline) {
      // Its last lines are taken and dropped, so that writing them neither fails nor blocks.
      std::array<char, 1U << 16U> block;
      if (socket_.read_some(asio::buffer(block), ignored) == 0) {
        if (const std::optional<platform::Exit> exit = child_->wait_for(2ms)) {
          if (exit->number == 0) return;
          throw Error(describe_exit(*exit) + " at the end of the run");
        }
      }
      if (patience().is_interrupted())
        deadline = std::min(deadline, now() + limit_once_interrupted);
    }
    throw Error(fmt::format(
        "its process had not ended {} ms after stop, so it was killed{}",
        std::chrono::duration_cast<std::chrono::milliseconds>(deadline - start).count(),
        deadline - start == limit ? "; the option timeout(Milliseconds) gives it longer" : ""));
  }

 private:
  Tcp::resolver::results_type resolve(const std::string& host, std::uint16_t port) {
    std::error_code problem;
    auto addresses = Tcp::resolver(io_).resolve(host, std::to_string(port), problem);
    if (problem) throw Error(fmt::format("cannot find the host {}: {}", host, problem.message()));
    return addresses;
  }

  void adopt(Tcp::socket socket) {
    platform::keep_from_children(socket.native_handle());
    socket.set_option(Tcp::no_delay(true));
    socket.non_blocking(true);
    socket_ = std::move(socket);
  }

  [[nodiscard]] bool must_give_up(Deadline deadline) const {
    return now() >= deadline || has_stopped_reading_ || patience().is_interrupted();
  }

  // Runs the operation that has been started on `socket`, or cancels it.
  void complete(auto& socket, Deadline deadline) {
    io_.restart();
    while (!io_.stopped()) {
      io_.run_until(std::min(deadline, now() + 50ms));
      if (io_.stopped() || !must_give_up(deadline)) continue;
      std::error_code ignored;
      ignored = socket.cancel(ignored);
      io_.poll();
    }
  }

  [[nodiscard]] std::string reason_for_closing() const {
    const std::optional<platform::Exit> exit = child_ ? child_->wait_for(500ms) : std::nullopt;
    return exit ? describe_exit(*exit) : "it closed the connection";
  }

  asio::io_context io_;
  asio::generic::stream_protocol::socket socket_{io_};
  std::optional<platform::ChildProcess> child_;
  mutable std::atomic<bool> has_stopped_reading_ = false;
  std::mutex writing_;
  std::string buffer_;
};

}  // namespace

std::unique_ptr<Link> link_to_child(const std::vector<std::string>& command,
                                    const std::filesystem::path& folder, const Patience& patience) {
  auto channel = std::make_unique<Channel>(patience);
  channel->spawn(command, folder);
  return channel;
}

std::unique_ptr<Link> link_to_server(const std::string& host, std::uint16_t port,
                                     const Patience& patience) {
  auto channel = std::make_unique<Channel>(patience);
  channel->connect(host, port);
  return channel;
}

std::unique_ptr<Link> link_to_client(const std::string& host, std::uint16_t port,
                                     const Patience& patience) {
  auto channel = std::make_unique<Channel>(patience);
  channel->accept(host, port);
  return channel;
}

}  // namespace conatus::outside
