// Windows cannot wait for a plain pipe.
#include <condition_variable>
#include <mutex>
#include <thread>

#include "runtime/platform/windows/api.h"

namespace conatus::platform {
namespace {

bool read_block(Descriptor input, std::string& text) {
  std::array<char, 1U << 16U> block;
  DWORD count = 0;
  if (!ReadFile(handle_of(input), block.data(), static_cast<DWORD>(block.size()), &count, nullptr))
    return GetLastError() == ERROR_OPERATION_ABORTED;
  text.append(block.data(), count);
  // A pipe ends with a failure, and may carry an empty write.
  return count > 0 || GetFileType(handle_of(input)) == FILE_TYPE_PIPE;
}

// Standard input may be anything, and may be quiet for hours. So a thread reads one block ahead.
class StandardInput {
 public:
  // Never destroyed, since its thread may be reading.
  static StandardInput& get() {
    static StandardInput& only = *new StandardInput;
    return only;
  }

  bool await(std::optional<std::chrono::milliseconds> limit) {
    std::unique_lock lock(mutex_);
    if (limit) return changed_.wait_for(lock, *limit, [this] { return has_block_; });
    changed_.wait(lock, [this] { return has_block_; });
    return true;
  }

  bool take(std::string& text) {
    await(std::nullopt);
    const std::scoped_lock lock(mutex_);
    text += std::exchange(block_, {});
    has_block_ = !is_open_;
    changed_.notify_all();
    return is_open_;
  }

 private:
  StandardInput() {
    std::thread([this] { read_ahead(); }).detach();
  }

  void read_ahead() {
    for (bool is_open = true; is_open;) {
      std::string block;
      is_open = read_block(standard_input, block);
      std::unique_lock lock(mutex_);
      block_ = std::move(block);
      is_open_ = is_open;
      has_block_ = true;
      changed_.notify_all();
      changed_.wait(lock, [this] { return !has_block_ || !is_open_; });
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::string block_;
  bool has_block_ = false;
  bool is_open_ = true;
};

bool pipe_has_input(Descriptor pipe) {
  DWORD count = 0;
  return !PeekNamedPipe(handle_of(pipe), nullptr, 0, nullptr, &count, nullptr) || count > 0;
}

}  // namespace

bool read_some(Descriptor input, std::string& text) {
  return input == standard_input ? StandardInput::get().take(text) : read_block(input, text);
}

// The inputs are standard input alone, or pipes of our own.
std::vector<std::size_t> await_input(std::span<const Descriptor> inputs,
                                     std::optional<std::chrono::milliseconds> limit) {
  using namespace std::chrono;
  std::vector<std::size_t> ready;
  if (inputs.size() == 1 && inputs[0] == standard_input) {
    if (StandardInput::get().await(limit)) ready.push_back(0);
    return ready;
  }
  const steady_clock::time_point start = steady_clock::now();
  do {
    for (std::size_t index = 0; index < inputs.size(); ++index)
      if (pipe_has_input(inputs[index])) ready.push_back(index);
  } while (ready.empty() && (!limit || steady_clock::now() - start < *limit) &&
           !nap(milliseconds(inputs.empty() ? 100 : 2)));
  return ready;
}

}  // namespace conatus::platform
