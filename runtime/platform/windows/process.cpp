#include "runtime/platform/process.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <sstream>
#include <stdexcept>

#include "runtime/platform/machine.h"
#include "runtime/platform/windows/command_line.h"
#include "runtime/platform/windows/relay.h"

namespace conatus::platform {
namespace {

constexpr const char* assignment_variable = "CONATUS_ASSIGNMENT";

struct Pipe {
  Pipe() {
    HANDLE from = nullptr;
    HANDLE to = nullptr;
    require(CreatePipe(&from, &to, nullptr, 1U << 16U));
    reading.reset(from);
    writing.reset(to);
  }

  Handle reading;
  Handle writing;
};

// The copies of our handles that one child gets. It gets no others. It starts in its job, since we
// might be killed before we could add it.
class Inheritance {
 public:
  // Null if `handle` is none, as a program with only windows has no standard streams.
  HANDLE add(HANDLE handle) {
    HANDLE copy = nullptr;
    if (reinterpret_cast<std::intptr_t>(handle) > 0 &&
        DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                        DUPLICATE_SAME_ACCESS)) {
      owned_.emplace_back(copy);
      handles_.push_back(copy);
    }
    return copy;
  }

  // It lasts as long as this does, and nothing may be added afterwards.
  LPPROC_THREAD_ATTRIBUTE_LIST attributes(HANDLE job) {
    constexpr DWORD_PTR job_list = 0x2000D;  // MinGW's headers lack its name.
    job_ = job;
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
    attributes_.resize(size);
    auto* list = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes_.data());
    require(InitializeProcThreadAttributeList(list, 2, 0, &size) &&
            UpdateProcThreadAttribute(list, 0, job_list, static_cast<void*>(&job_), sizeof job_,
                                      nullptr, nullptr) &&
            UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                      static_cast<void*>(handles_.data()),
                                      handles_.size() * sizeof(HANDLE), nullptr, nullptr));
    return list;
  }

 private:
  HANDLE job_ = nullptr;
  std::vector<Handle> owned_;
  std::vector<HANDLE> handles_;
  std::vector<char> attributes_;
};

// Ours, and this variable unless we have it.
std::wstring environment_with(const std::string& name, const std::string& value) {
  std::wstring block;
  wchar_t* all = GetEnvironmentStringsW();
  for (const wchar_t* entry = all; *entry != 0; entry += std::wcslen(entry) + 1)
    block.append(entry).push_back(0);
  FreeEnvironmentStringsW(all);
  if (GetEnvironmentVariableA(name.c_str(), nullptr, 0) == 0)
    block.append(wide(name + "=" + value)).push_back(0);
  return block;
}

struct Launch {
  CommandLine command;
  std::filesystem::path folder;  // Empty for ours.
  std::wstring environment;
  HANDLE input;
  HANDLE output;
  DWORD flags = 0;
};

}  // namespace

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

// _Exit() would still run the destructors of every DLL.
void exit_at_once(int status) {
  restore_console();
  TerminateProcess(GetCurrentProcess(), static_cast<UINT>(status));
  std::abort();
}

std::optional<Assignment> own_assignment() {
  const char* text = std::getenv(assignment_variable);  // NOLINT(concurrency-mt-unsafe)
  if (text == nullptr) return std::nullopt;
  std::istringstream words(text);
  const auto next_handle = [&] {
    std::intptr_t number = 0;
    words >> number;
    require(SetHandleInformation(reinterpret_cast<HANDLE>(number), HANDLE_FLAG_INHERIT, 0));
    return Handle(reinterpret_cast<HANDLE>(number));
  };
  Assignment assignment = {.channel = file_of(next_handle())};
  std::thread([request_to_end = next_handle()] {
    WaitForSingleObject(request_to_end.get(), INFINITE);
    deliver_signal(SIGTERM);
  }).detach();
  if (char has_file = 0; words >> has_file && has_file == '+')
    assignment.shared = file_of(next_handle());
  std::getline(words >> std::ws, assignment.task);
  set_environment(assignment_variable, nullptr);
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);  // A crash costs only this task.
  return assignment;
}

struct ChildProcess::State {
  void start(Launch launch, Inheritance& inheritance) {
    // Windows kills all that is in the job when its last handle closes, as it does however we end.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    require(SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                    sizeof limits));
    STARTUPINFOEXW startup = {{.cb = sizeof startup,
                               .dwFlags = STARTF_USESTDHANDLES,
                               .hStdInput = inheritance.add(launch.input),
                               .hStdOutput = inheritance.add(launch.output),
                               .hStdError = inheritance.add(handle_of(standard_error))},
                              inheritance.attributes(job.get())};
    // The child of a game would otherwise open a console of its own.
    if (GetConsoleCP() == 0) launch.flags |= CREATE_NO_WINDOW;
    PROCESS_INFORMATION started = {};
    require(CreateProcessW(
        launch.command.program.c_str(), launch.command.line.data(), nullptr, nullptr, TRUE,
        launch.flags | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
        launch.environment.data(), launch.folder.empty() ? nullptr : launch.folder.c_str(),
        &startup.StartupInfo, &started));
    process.reset(started.hProcess);
    CloseHandle(started.hThread);
  }

  [[nodiscard]] std::optional<Exit> wait(DWORD milliseconds) const {
    if (WaitForSingleObject(process.get(), milliseconds) == WAIT_TIMEOUT) return std::nullopt;
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return Exit{.number = static_cast<int>(status)};
  }

  std::optional<Relay> relay;  // It outlasts the job.
  Handle job = owned(CreateJobObjectW(nullptr, nullptr));
  Handle request_to_end = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  Handle process;
};

ChildProcess::ChildProcess(const std::vector<std::string>& command,
                           const std::filesystem::path& folder)
    : state_(std::make_unique<State>()) {
  Pipe input;
  Pipe output;
  Inheritance inheritance;
  // Python would read and write its pipes in the machine's own code page.
  state_->start({command_line_for(command, folder), std::filesystem::absolute(folder / "."),
                 environment_with("PYTHONIOENCODING", "utf-8"), input.reading.get(),
                 output.writing.get(), CREATE_NEW_PROCESS_GROUP},
                inheritance);
  state_->relay.emplace(file_of(std::move(input.writing)), file_of(std::move(output.reading)));
}

ChildProcess::ChildProcess(absl::FunctionRef<void(Descriptor)> /*work*/, const std::string& task,
                           Descriptor shared)
    : state_(std::make_unique<State>()) {
  Pipe report;
  Inheritance inheritance;
  const auto pass = [&](HANDLE handle) {
    return std::to_string(reinterpret_cast<std::intptr_t>(inheritance.add(handle))) + " ";
  };
  const std::string assignment = pass(report.writing.get()) + pass(state_->request_to_end.get()) +
                                 (shared >= 0 ? "+" + pass(handle_of(shared)) : "- ") + task;
  state_->start({{program_path(), GetCommandLineW()},
                 {},
                 environment_with(assignment_variable, assignment),
                 handle_of(standard_input),
                 handle_of(standard_output)},
                inheritance);
  channel_ = file_of(std::move(report.reading));
}

ChildProcess::~ChildProcess() {
  TerminateJobObject(state_->job.get(), 1);
  static_cast<void>(wait());
}

std::intptr_t ChildProcess::take_socket() {
  std::optional<Relay>& relay = state_->relay;
  if (!relay) throw std::logic_error("this process was started with no socket");
  return static_cast<std::intptr_t>(relay->take_socket());
}

void ChildProcess::ask_to_end() const { SetEvent(state_->request_to_end.get()); }

std::optional<Exit> ChildProcess::wait_for(std::chrono::milliseconds limit) const {
  return state_->wait(static_cast<DWORD>(limit.count()));
}

Exit ChildProcess::wait() const { return state_->wait(INFINITE).value_or(Exit{}); }

}  // namespace conatus::platform
