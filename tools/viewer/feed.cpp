#include "tools/viewer/feed.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace conatus::engine::viewer {
namespace {

constexpr std::size_t most_backlog = 4U << 20U;

std::string event_of(std::uint64_t id, const std::string& records, const std::string& status) {
  return fmt::format("id: {}\ndata: [{}{}]\n\n", id, records, status);
}

}  // namespace

Feed::Reader::Reader(Feed& feed, std::optional<std::uint64_t> next) : feed_(&feed), next_(next) {}

std::optional<std::string> Feed::Reader::read(std::chrono::milliseconds patience) {
  Feed& feed = *feed_;
  std::unique_lock lock(feed.mutex_);
  const bool has_news = feed.changed_.wait_for(
      lock, patience, [&] { return feed.is_closed_ || next_.value_or(0) < feed.batch_count(); });
  if (feed.is_closed_) {
    // So that the page can tell an orderly end from a lost connection.
    if (std::exchange(has_told_of_close_, true)) return std::nullopt;
    return event_of(feed.batch_count(), "", R"({"kind":"closed"})");
  }
  // A comment, since only a write shows that a page has gone.
  if (!has_news) return ":\n\n";
  std::string events;
  if (next_.value_or(0) < feed.dropped_batches_) {
    if (!feed.open_batch_.empty()) feed.end_batch();
    events = feed.restatement();
  } else {
    if (!next_) events = event_of(0, "", feed.header_);
    for (std::uint64_t index = next_.value_or(0); index < feed.batch_count(); ++index)
      events += feed.backlog_[index - feed.dropped_batches_];
  }
  next_ = feed.batch_count();
  return events;
}

void Feed::set_header(const tracing::Record& header) {
  const std::lock_guard lock(mutex_);
  header_ = tracing::text_of(header);
}

void Feed::add(const tracing::Record& record) {
  const std::string text = tracing::text_of(record);
  const std::lock_guard lock(mutex_);
  summary_.add(record, text);
  if (is_rewound_) return;
  open_batch_.append(text).push_back(',');
  if (open_batch_.size() > most_backlog / 8 && !status_.empty()) end_batch();
}

void Feed::publish(const tracing::Record& status) {
  std::string text = tracing::text_of(status);
  const std::lock_guard lock(mutex_);
  if (text == status_ && open_batch_.empty() && !is_rewound_) return;
  status_ = std::move(text);
  if (!std::exchange(is_rewound_, false)) return end_batch();
  // So every reader has fallen off the backlog's end.
  dropped_batches_ = batch_count() + 1;
  backlog_.clear();
  backlog_bytes_ = 0;
  changed_.notify_all();
}

RunSummary Feed::summary() const {
  const std::lock_guard lock(mutex_);
  return summary_;
}

void Feed::rewind(const RunSummary& summary) {
  const std::lock_guard lock(mutex_);
  summary_ = summary;
  open_batch_.clear();
  is_rewound_ = true;
}

void Feed::end_batch() {
  backlog_bytes_ += backlog_.emplace_back(event_of(batch_count() + 1, open_batch_, status_)).size();
  open_batch_.clear();
  for (; backlog_bytes_ > most_backlog && backlog_.size() > 1; ++dropped_batches_) {
    backlog_bytes_ -= backlog_.front().size();
    backlog_.pop_front();
  }
  changed_.notify_all();
}

std::string Feed::restatement() const {
  std::string records = header_ + ',';
  for (const std::string& record : summary_.records()) records.append(record).push_back(',');
  return event_of(batch_count(), records, status_);
}

void Feed::close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

}  // namespace conatus::engine::viewer
