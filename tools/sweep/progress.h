// How far a sweep has got, as a bar on stderr. Only a terminal shows it.
#pragma once

#include <fmt/format.h>

#include <chrono>
#include <string>

#include "runtime/platform/file.h"

namespace conatus::engine::sweeps {

class ProgressBar {
 public:
  explicit ProgressBar(std::size_t total) : total_(total) {}

  // What to write, if anything.
  [[nodiscard]] std::string advance() {
    constexpr std::size_t width = 30;
    ++done_;
    if (!is_live_) return "";
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    return fmt::format("{}[{:<{}}] {}/{} runs, {:.0f} s left", erasure(),
                       std::string(done_ * width / total_, '#'), width, done_, total_,
                       seconds * static_cast<double>(total_ - done_) / static_cast<double>(done_));
  }
  // Goes before any other text.
  [[nodiscard]] std::string erasure() const { return is_live_ ? "\r\x1b[K" : ""; }

 private:
  std::size_t total_;
  std::size_t done_ = 0;
  bool is_live_ = platform::is_terminal(platform::standard_error);
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace conatus::engine::sweeps
