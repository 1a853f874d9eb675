// The last of what a test has printed, which may be endless.
#pragma once

#include <fmt/format.h>

#include <deque>
#include <string>

namespace conatus::engine::testing {

class Transcript {
 public:
  void add(std::string entry) {
    constexpr std::size_t most_kept = 200;
    entries_.push_back(std::move(entry));
    if (entries_.size() <= most_kept) return;
    entries_.pop_front();
    ++left_out_;
  }

  void remove(const std::string& entry) { std::erase(entries_, entry); }

  [[nodiscard]] std::string text() const {
    std::string text =
        left_out_ > 0 ? fmt::format("({} earlier lines are left out)\n", left_out_) : "";
    for (const std::string& entry : entries_) text += entry;
    return text;
  }

 private:
  std::deque<std::string> entries_;
  std::size_t left_out_ = 0;
};

}  // namespace conatus::engine::testing
