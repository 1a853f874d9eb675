#include "runtime/platform/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/group.hpp>
#include <boost/process/posix.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
#include <csignal>
#include <mutex>
#include <thread>

namespace conatus::platform {
namespace {

namespace process = boost::process;

std::array<File, 2> make_pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC));
  return {File(ends[0]), File(ends[1])};
}

std::string path_of_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return name;
  const std::string found = process::search_path(name).string();
  if (found.empty())
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
  return std::filesystem::absolute(found).string();  // The child starts in another folder.
}

// If the host ignores SIGCHLD, the status is lost, and counts as success.
Exit exit_of(const process::child& child) {
  const int status = child.native_exit_code();
  if (WIFSTOPPED(status)) return {};
  return {WIFSIGNALED(status), child.exit_code()};
}

}  // namespace

int process_id() { return getpid(); }

void exit_at_once(int status) { std::_Exit(status); }

std::optional<Assignment> own_assignment() { return std::nullopt; }

struct ChildProcess::State {
  bool is_running() {
    const std::scoped_lock lock(asking);
    std::error_code lost;
    return child.running(lost);
  }

  // Once it has ended, its number may be another process's.
  void send_signal(int signal) {
    if (is_running()) kill(child.id(), signal);
  }

  process::child child;
  std::mutex asking;  // Only the first thread that asks for the status gets it.
  std::array<File, 2> lifeline;
};

ChildProcess::ChildProcess(const std::vector<std::string>& command,
                           const std::filesystem::path& folder)
    : state_(std::make_unique<State>()) {
  state_->lifeline = make_pipe();
  // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
  channel_ = File(ends[0]);
  const File theirs(ends[1]);
  process::group group;
  state_->child =
      process::child(process::exe = path_of_program(command.front()),
                     process::args = std::vector(command.begin() + 1, command.end()),
                     process::start_dir = folder.empty() ? std::string(".") : folder.string(),
                     process::posix::fd.bind(standard_input, ends[1]),
                     process::posix::fd.bind(standard_output, ends[1]), group);
  group.detach();

  // The kernel kills the group once either end of this pipe closes, as both do however we end.
  // PR_SET_PDEATHSIG would miss grandchildren, and fire when a host's thread ends.
  for (const File& end : state_->lifeline) {
    fcntl(end.descriptor(), F_SETOWN, -state_->child.id());
    fcntl(end.descriptor(), F_SETSIG, SIGKILL);
    fcntl(end.descriptor(), F_SETFL, O_ASYNC);
  }
}

ChildProcess::ChildProcess(absl::FunctionRef<void(Descriptor)> work, const std::string& /*task*/,
                           Descriptor /*shared*/)
    : state_(std::make_unique<State>()) {
  auto [ours, theirs] = make_pipe();
  const pid_t parent = getpid();
  pid_t id = checked(fork());
  if (id == 0) {
    ours.close();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() == parent) work(theirs.descriptor());
    std::_Exit(0);
  }
  state_->child = process::child(id);
  channel_ = std::move(ours);
}

ChildProcess::~ChildProcess() {
  for (File& end : state_->lifeline) end = File();
  state_->send_signal(SIGKILL);
  static_cast<void>(wait());
}

std::intptr_t ChildProcess::take_socket() { return channel_.release(); }

void ChildProcess::ask_to_end() const { state_->send_signal(SIGTERM); }

// The library's own timed wait would take SIGCHLD from the host.
std::optional<Exit> ChildProcess::wait_for(std::chrono::milliseconds limit) const {
  constexpr std::chrono::milliseconds nap(2);
  for (; limit.count() > 0; limit -= nap, std::this_thread::sleep_for(nap))
    if (!state_->is_running()) return exit_of(state_->child);
  return std::nullopt;
}

Exit ChildProcess::wait() const {
  std::error_code lost;
  state_->child.wait(lost);
  return exit_of(state_->child);
}

}  // namespace conatus::platform
