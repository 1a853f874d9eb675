// The processes that mpirun or srun has started together, which are called ranks.
#pragma once

#include <absl/functional/function_ref.h>

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tools/cluster/mpi/link.h"

#include "stdlib/codec/message_pack.h"

namespace conatus::engine::cluster {

using codec::Reader;
using codec::Writer;

class Job {
 public:
  // Null unless there are several ranks. Either way, the processes that this one starts will not
  // take themselves for ranks. Call it before there are threads or a Console. Throws Error.
  [[nodiscard]] static std::unique_ptr<Job> join();
  explicit Job(std::unique_ptr<Link> link) : link_(std::move(link)) {}

  [[nodiscard]] int rank() const { return link_->rank(); }
  [[nodiscard]] int size() const { return link_->size(); }
  // This rank's share of its machine.
  [[nodiscard]] std::size_t cores() const;

  void send(int to, std::string_view bytes);
  [[nodiscard]] std::string receive(int from);
  [[nodiscard]] std::optional<std::string> try_receive(int from);
  // `watcher` is called now and then while a rank keeps this one waiting.
  void watch_waits(std::function<void(int rank)> watcher) { watcher_ = std::move(watcher); }

  // Waits for all to leave, and gives `status`. A rank that exits without this ends the job.
  int leave(int status);
  // Ends the job, with a message.
  [[noreturn]] static void abandon(const std::string& message);

 private:
  void wait(int rank, std::chrono::microseconds longest_nap, absl::FunctionRef<bool()> is_over);

  std::unique_ptr<Link> link_;
  std::function<void(int rank)> watcher_;
};

// The threads to use if the user does not say. `job` may be null.
[[nodiscard]] std::size_t usual_threads(const Job* job);

}  // namespace conatus::engine::cluster
