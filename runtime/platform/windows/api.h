// What the files of this folder share.
#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "runtime/platform/file.h"

namespace conatus::platform {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

// As a POSIX code where that says as much, so that messages are the same on every system.
[[nodiscard]] std::error_code last_error();
// These throw last_error().
void require(bool has_succeeded);
[[nodiscard]] Handle owned(HANDLE handle);
[[nodiscard]] File file_of(Handle handle);

[[nodiscard]] HANDLE handle_of(Descriptor descriptor);
[[nodiscard]] std::wstring wide(std::string_view text);
[[nodiscard]] std::string narrow(std::wstring_view text);

// Windows has no signals. These are the numbers that they have elsewhere.
inline constexpr int hang_up = 1;
inline constexpr int closed_pipe = 13;
void deliver_signal(int number);
// Gives whether a signal has cut it short.
bool nap(std::chrono::milliseconds length);

// Puts the console back as it was found, since the shell goes on using it.
void restore_console();

}  // namespace conatus::platform
