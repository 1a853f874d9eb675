// A live run's records, on their way to any number of pages.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "tools/viewer/run_summary.h"

namespace conatus::engine::viewer {

// The run never waits for a reader. All readers share one backlog of a fixed size, and one that
// falls off its end starts afresh from what still holds.
class Feed {
 public:
  // One page's place in the feed.
  class Reader {
   public:
    // `next` is the id of the last event that the page has had, if it has had any.
    Reader(Feed& feed, std::optional<std::uint64_t> next);

    // Waits that long for server-sent events. Gives none once the feed is closed.
    [[nodiscard]] std::optional<std::string> read(std::chrono::milliseconds patience);

   private:
    Feed* feed_;
    std::optional<std::uint64_t> next_;
    bool has_told_of_close_ = false;
  };

  void set_header(const tracing::Record& header);
  void add(const tracing::Record& record);
  // Ends a batch. A batch with no news is left out.
  void publish(const tracing::Record& status);
  [[nodiscard]] RunSummary summary() const;
  // The run has gone back to where that summary was taken. With the next status, every page starts
  // afresh.
  void rewind(const RunSummary& summary);
  void close();

 private:
  [[nodiscard]] std::uint64_t batch_count() const { return dropped_batches_ + backlog_.size(); }
  void end_batch();
  [[nodiscard]] std::string restatement() const;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::string header_;
  std::string status_;
  RunSummary summary_;
  std::string open_batch_;  // Each record has a comma after it.
  std::deque<std::string> backlog_;
  std::size_t backlog_bytes_ = 0;
  std::uint64_t dropped_batches_ = 0;
  bool is_rewound_ = false;
  bool is_closed_ = false;
};

}  // namespace conatus::engine::viewer
