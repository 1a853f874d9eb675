#include "runtime/platform/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

namespace conatus::platform {
namespace {

std::array<File, 2> make_pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC));
  return {File(ends[0]), File(ends[1])};
}

std::optional<Exit> await_exit(pid_t child, int options) {
  siginfo_t ending{};
  while (waitid(P_PID, static_cast<id_t>(child), &ending, WEXITED | options) != 0)
    if (errno != EINTR) return Exit{};  // The host ignores SIGCHLD, so the status is lost.
  if (ending.si_pid == 0) return std::nullopt;
  return Exit{ending.si_code != CLD_EXITED, ending.si_status};
}

}  // namespace

int process_id() { return getpid(); }

ChildProcess::ChildProcess(std::vector<std::string> command, const std::filesystem::path& folder)
    : lifeline_(make_pipe()) {
  // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
  channel_ = File(ends[0]);
  const File theirs(ends[1]);
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& each) { return each.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], standard_input);
  posix_spawn_file_actions_adddup2(&actions, ends[1], standard_output);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int problem =
      posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (problem != 0) throw std::system_error(problem, std::generic_category());

  // The kernel kills the group once either end of this pipe closes, as both do however we end.
  // PR_SET_PDEATHSIG would miss grandchildren, and fire when a host's thread ends.
  for (const File& end : lifeline_) {
    fcntl(end.descriptor(), F_SETOWN, -id_);
    fcntl(end.descriptor(), F_SETSIG, SIGKILL);
    fcntl(end.descriptor(), F_SETFL, O_ASYNC);
  }
}

ChildProcess::ChildProcess(absl::FunctionRef<void(Descriptor)> work) {
  auto [ours, theirs] = make_pipe();
  const pid_t parent = getpid();
  id_ = checked(fork());
  if (id_ == 0) {
    ours.close();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() == parent) work(theirs.descriptor());
    std::_Exit(0);
  }
  channel_ = std::move(ours);
}

// Only here is it reaped, so that its number cannot pass to another process before the kill.
ChildProcess::~ChildProcess() {
  kill(lifeline_[0].descriptor() >= 0 ? -id_ : id_, SIGKILL);
  await_exit(id_, 0);
}

void ChildProcess::ask_to_end() const { kill(id_, SIGTERM); }

std::optional<Exit> ChildProcess::wait_for(std::chrono::milliseconds limit) const {
  constexpr std::chrono::milliseconds nap(2);
  for (; limit.count() > 0; limit -= nap, std::this_thread::sleep_for(nap))
    if (const std::optional<Exit> exit = await_exit(id_, WNOWAIT | WNOHANG)) return exit;
  return std::nullopt;
}

Exit ChildProcess::wait() const { return await_exit(id_, WNOWAIT).value_or(Exit{}); }

}  // namespace conatus::platform
