// Hands work from the threads that read requests to the thread that runs the system.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <string>

#include "conatus/value.h"
#include "runtime/platform/semaphore.h"

namespace conatus::engine::inspect {

class TaskQueue {
 public:
  // Waits for the result, or throws Error with the message of what `work` threw.
  std::string ask(std::function<std::string()> work) {
    // An exception stays on its own thread, where ThreadSanitizer can follow it.
    std::packaged_task<Outcome()> task([work = std::move(work)] {
      try {
        return Outcome{work()};
      } catch (const std::exception& error) {
        return Outcome{error.what(), true};
      }
    });
    std::future<Outcome> result = task.get_future();
    if (!push(std::move(task))) throw Error("the run is over");
    Outcome outcome = result.get();
    if (outcome.is_error) throw Error(outcome.text);
    return std::move(outcome.text);
  }

  // Does not wait for it.
  void post(std::function<void()> work) {
    static_cast<void>(push(std::packaged_task<Outcome()>([work = std::move(work)] {
      work();
      return Outcome();
    })));
  }

  [[nodiscard]] bool has_tasks() const { return has_tasks_; }

  // Does what has been asked, waiting at most this long if nothing has.
  void serve(std::chrono::nanoseconds patience) {
    arrived_.acquire_until(std::chrono::steady_clock::now() + patience);
    std::unique_lock lock(mutex_);
    auto tasks = std::exchange(tasks_, {});
    has_tasks_ = false;
    lock.unlock();
    for (auto& task : tasks) task();
  }

  void close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    tasks_.clear();
  }

 private:
  struct Outcome {
    std::string text;
    bool is_error = false;
  };

  // Gives false if the queue is closed.
  [[nodiscard]] bool push(std::packaged_task<Outcome()> task) {
    const std::lock_guard lock(mutex_);
    if (is_closed_) return false;
    tasks_.push_back(std::move(task));
    if (!has_tasks_.exchange(true)) arrived_.release();
    return true;
  }

  std::mutex mutex_;
  platform::Semaphore arrived_;
  std::deque<std::packaged_task<Outcome()>> tasks_;
  std::atomic<bool> has_tasks_ = false;
  bool is_closed_ = false;
};

}  // namespace conatus::engine::inspect
