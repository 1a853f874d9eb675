// The framing of the language server and of the debug adapter, on standard input and output.
// One thread may receive while another sends.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/platform/file.h"

namespace conatus::engine::lsp {

class Channel {
 public:
  // From now on, whatever else writes to stdout, such as a plugin, reaches stderr.
  Channel() : output_(platform::File::take_standard_output()) {}

  // Waits for input, for ever if there is no `patience`. Gives whether any came, or its end.
  [[nodiscard]] static bool wait(std::optional<std::chrono::milliseconds> patience);
  // The bodies of the messages that have arrived whole, without waiting. It skips broken headers.
  [[nodiscard]] std::vector<std::string> receive();
  void send(std::string_view body);
  [[nodiscard]] bool is_open() const { return is_open_; }

 private:
  std::optional<platform::File> output_;  // Empty once a write has failed.
  std::atomic<bool> is_open_ = true;
  std::string buffer_;
};

}  // namespace conatus::engine::lsp
