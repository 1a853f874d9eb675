#include "runtime/system/executor.h"

#include "runtime/platform/machine.h"

#ifdef CONATUS_PLAIN_THREADS
#include <future>
#include <vector>
#else
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <optional>
#endif

namespace conatus::engine {

Executor::Executor(std::size_t threads) : count_(threads) {}
Executor::~Executor() = default;

#ifdef CONATUS_PLAIN_THREADS

struct Executor::Threads {};

void Executor::run(std::size_t begin, std::size_t end, Work work) {
  if constexpr (platform::is_web) return work(0, begin, end);
  const auto start_of = [&](std::size_t thread) {
    return begin + ((end - begin) * thread / count_);
  };
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < count_; ++thread) {
    others.push_back(
        std::async(std::launch::async, work, thread, start_of(thread), start_of(thread + 1)));
  }
  work(0, begin, start_of(1));
  for (std::future<void>& other : others) other.get();
}

#else

struct Executor::Threads {
  // TBB's usual 4 MB is too little to parse the deepest text that the limits allow.
  static constexpr std::size_t stack_bytes = 8 << 20;
  tbb::global_control stack{tbb::global_control::thread_stack_size, stack_bytes};
  std::optional<tbb::global_control> permit;
  tbb::task_arena arena;
};

void Executor::run(std::size_t begin, std::size_t end, Work work) {
  if (!threads_) {
    threads_ = std::make_unique<Threads>();
    if (count_ > platform::available_cores())
      threads_->permit.emplace(tbb::global_control::max_allowed_parallelism, count_);
    threads_->arena.initialize(static_cast<int>(count_));
  }
  threads_->arena.execute([&] {
    tbb::parallel_for(tbb::blocked_range(begin, end),
                      [&](const tbb::blocked_range<std::size_t>& range) {
                        work(static_cast<std::size_t>(tbb::this_task_arena::current_thread_index()),
                             range.begin(), range.end());
                      });
  });
}

#endif

}  // namespace conatus::engine
