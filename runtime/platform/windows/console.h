// Typing at a Windows console, which edits a line and keeps a history by itself.
#pragma once

#include <cstdint>
#include <string>

namespace conatus::platform {

struct ConsoleLine {
  enum class Key : std::uint8_t { enter, tab, ctrl_c, end_of_input };

  Key ended_by;
  std::string text;  // For Tab, up to the cursor.
};

// `start` is the part of the line that the screen already shows.
[[nodiscard]] ConsoleLine read_console_line(const std::string& start);
// Shows nothing. Gives 0 at the end of input.
[[nodiscard]] char read_console_key();

}  // namespace conatus::platform
