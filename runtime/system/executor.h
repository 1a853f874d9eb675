// Spreads a round's agents over threads.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <memory>

namespace conatus::engine {

class Executor {
 public:
  // Does the items [begin, end). The caller's own thread is number zero.
  using Work = absl::FunctionRef<void(std::size_t thread, std::size_t begin, std::size_t end)>;

  // Starts no thread until there is work.
  explicit Executor(std::size_t threads);
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor();

  void run(std::size_t begin, std::size_t end, Work work);

 private:
  struct Threads;

  std::size_t count_;
  std::unique_ptr<Threads> threads_;
};

}  // namespace conatus::engine
