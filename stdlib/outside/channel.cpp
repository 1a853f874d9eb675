#include "stdlib/outside/channel.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>
#include <thread>

#include "conatus/value.h"

namespace conatus::outside {
namespace {

using namespace std::chrono_literals;
using Addresses = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

std::string describe_error(int number) { return std::generic_category().message(number); }

Addresses find_addresses(const std::string& host, std::uint16_t port) {
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  const int problem = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found);
  if (problem != 0)
    throw Error(fmt::format("cannot find the host {}: {}", host, gai_strerror(problem)));
  return {found, freeaddrinfo};
}

int open_socket(const addrinfo& address) {
  return socket(address.ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
}

void turn_on(int socket, int level, int option) {
  const int on = 1;
  setsockopt(socket, level, option, &on, sizeof(on));
}

// Leaves the child to be reaped, so that its number is not reused.
std::optional<siginfo_t> await_exit(pid_t child, std::chrono::milliseconds limit) {
  for (auto waited = 0ms; waited < limit; waited += 2ms) {
    siginfo_t ending{};
    if (waitid(P_PID, static_cast<id_t>(child), &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ending.si_pid != 0)
      return ending;
    std::this_thread::sleep_for(2ms);
  }
  return std::nullopt;
}

std::string describe_ending(const siginfo_t& ending) {
  return fmt::format("its process {} {}",
                     ending.si_code == CLD_EXITED ? "exited with status" : "was killed by signal",
                     ending.si_status);
}

// Has the kernel kill a process group once either end of the pipe closes, as both do however this
// process ends. PR_SET_PDEATHSIG would miss grandchildren, and fire when a host's thread ends.
void tie_to_pipe(pid_t group, const std::array<int, 2>& ends) {
  for (const int end : ends) {
    fcntl(end, F_SETOWN, -group);
    fcntl(end, F_SETSIG, SIGKILL);
    fcntl(end, F_SETFL, O_ASYNC);
  }
}

}  // namespace

std::unique_ptr<Channel> Channel::spawn(const std::vector<std::string>& command,
                                        const std::filesystem::path& folder,
                                        const Patience& patience) {
  if (command.empty()) throw Error("the command is empty");
  // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw Error(describe_error(errno));
  auto channel = std::make_unique<Channel>(ends[0], patience);
  const Channel theirs(ends[1], patience);
  if (pipe2(channel->lifeline_.data(), O_CLOEXEC) != 0) throw Error(describe_error(errno));
  std::vector<std::string> copies = command;
  std::vector<char*> arguments(copies.size() + 1);
  std::ranges::transform(copies, arguments.begin(), [](std::string& each) { return each.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  // In a group of its own, so that Ctrl-C reaches it as a stop message.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int problem =
      posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (problem != 0)
    throw Error(fmt::format("cannot start {}: {}", command[0], describe_error(problem)));
  channel->child_ = child;
  tie_to_pipe(child, channel->lifeline_);
  return channel;
}

std::unique_ptr<Channel> Channel::connect(const std::string& host, std::uint16_t port,
                                          const Patience& patience) {
  const Addresses addresses = find_addresses(host, port);
  const Deadline deadline = patience.deadline();
  int problem = ETIMEDOUT;
  for (; std::chrono::steady_clock::now() < deadline && !patience.is_interrupted();
       std::this_thread::sleep_for(20ms)) {
    for (const addrinfo* address = addresses.get(); address != nullptr;
         address = address->ai_next) {
      auto channel = std::make_unique<Channel>(open_socket(*address), patience);
      problem = ::connect(channel->socket_, address->ai_addr, address->ai_addrlen) == 0 ? 0 : errno;
      if (problem == EINPROGRESS) {
        problem = ETIMEDOUT;
        socklen_t size = sizeof(problem);
        if (channel->wait_for(POLLOUT, deadline))
          getsockopt(channel->socket_, SOL_SOCKET, SO_ERROR, &problem, &size);
      }
      if (problem != 0) continue;
      turn_on(channel->socket_, IPPROTO_TCP, TCP_NODELAY);
      return channel;
    }
  }
  throw Error(fmt::format("cannot connect to {}:{} within {} ms: {}", host, port,
                          patience.limit.count(), describe_error(problem)));
}

std::unique_ptr<Channel> Channel::listen(const std::string& host, std::uint16_t port,
                                         const Patience& patience) {
  const Addresses address = find_addresses(host, port);
  const Channel door(open_socket(*address), patience);
  turn_on(door.socket_, SOL_SOCKET, SO_REUSEADDR);
  if (bind(door.socket_, address->ai_addr, address->ai_addrlen) != 0 ||
      ::listen(door.socket_, 1) != 0) {
    throw Error(fmt::format("cannot listen on {}:{}: {}", host, port, describe_error(errno)));
  }
  for (const Deadline deadline = patience.deadline(); door.wait_for(POLLIN, deadline);) {
    const int socket = accept4(door.socket_, nullptr, nullptr, SOCK_CLOEXEC);
    if (socket < 0) continue;
    turn_on(socket, IPPROTO_TCP, TCP_NODELAY);
    return std::make_unique<Channel>(socket, patience);
  }
  throw Error(
      fmt::format("nothing connected to {}:{} within {} ms", host, port, patience.limit.count()));
}

Channel::~Channel() {
  if (child_ != 0) {
    kill(-child_, SIGKILL);
    while (waitpid(child_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
  for (const int descriptor : {socket_, lifeline_[0], lifeline_[1]}) {
    if (descriptor >= 0) close(descriptor);
  }
}

bool Channel::wait_for(short events, Deadline deadline) const {
  for (;;) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left <= 0ms) return false;
    pollfd wanted = {socket_, events, 0};
    if (poll(&wanted, 1,
             static_cast<int>(std::min<std::chrono::milliseconds>(left, 50ms).count())) > 0)
      return true;
    if (has_stopped_reading_ || patience().is_interrupted()) return false;
  }
}

std::string Channel::reason_for_closing() const {
  const std::optional<siginfo_t> ending = child_ != 0 ? await_exit(child_, 500ms) : std::nullopt;
  if (!ending || ending->si_pid == 0) return "it closed the connection";
  return describe_ending(*ending);
}

void Channel::finish(std::chrono::milliseconds limit) {
  // The command has five seconds to tidy up after a signal.
  constexpr std::chrono::milliseconds limit_once_interrupted = 4s;
  if (child_ == 0) return;
  shutdown(socket_, SHUT_WR);
  const Deadline start = std::chrono::steady_clock::now();
  for (Deadline deadline = start + limit;;) {
    // Its last lines are taken and dropped, so that writing them neither fails nor blocks.
    std::array<char, 1U << 16U> block;
    if (recv(socket_, block.data(), block.size(), MSG_DONTWAIT) <= 0) {
      if (const std::optional<siginfo_t> ending = await_exit(child_, 2ms)) {
        if (ending->si_status == 0) return;
        throw Error(describe_ending(*ending) + " at the end of the run");
      }
    }
    const Deadline now = std::chrono::steady_clock::now();
    if (patience().is_interrupted()) deadline = std::min(deadline, now + limit_once_interrupted);
    if (now < deadline) continue;
    throw Error(fmt::format(
        "its process had not ended {} ms after stop, so it was killed{}",
        std::chrono::duration_cast<std::chrono::milliseconds>(deadline - start).count(),
        deadline - start == limit ? "; the option timeout(Milliseconds) gives it longer" : ""));
  }
}

void Channel::write(std::string line, Deadline deadline) {
  line += '\n';
  const std::scoped_lock lock(writing_);
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t sent = send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      rest.remove_prefix(static_cast<std::size_t>(sent));
    } else if (errno != EAGAIN && errno != EINTR) {
      throw Error(reason_for_closing());
    } else if (!wait_for(POLLOUT, deadline)) {
      throw Error(fmt::format("it read nothing for {} ms", patience().limit.count()));
    }
  }
}

std::optional<std::string> Channel::read(Deadline deadline) {
  for (std::size_t searched = line_start_;;) {
    const std::size_t end = buffer_.find('\n', searched);
    if (std::min(end, buffer_.size()) - line_start_ > longest_line) {
      throw Error(fmt::format("it sent a line longer than {} MiB", longest_line >> 20U));
    }
    if (end != std::string::npos) {
      const std::size_t start = std::exchange(line_start_, end + 1);
      return buffer_.substr(start, end - start);
    }
    buffer_.erase(0, std::exchange(line_start_, 0));
    searched = buffer_.size();
    if (!wait_for(POLLIN, deadline)) return std::nullopt;
    std::array<char, 1U << 14U> block;
    const ssize_t count = recv(socket_, block.data(), block.size(), MSG_DONTWAIT);
    if (count > 0) {
      buffer_.append(block.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
      throw Error(reason_for_closing());
    }
  }
}

// Shutting the socket would be quicker, but would make the peer's last writes fail.
void Channel::stop_reading() const { has_stopped_reading_ = true; }

}  // namespace conatus::outside
