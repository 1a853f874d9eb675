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

// As on other systems, an open file may be read, written, renamed and removed.
inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// As a POSIX code where that says as much, so that messages are the same on every system.
[[nodiscard]] std::error_code last_error();
// These throw last_error().
void require(bool has_succeeded);
[[nodiscard]] Handle owned(HANDLE handle);
[[nodiscard]] File file_of(Handle handle);

[[nodiscard]] HANDLE handle_of(Descriptor descriptor);
// The last part becomes the name that the disk has, if there is such a file. That may have other
// letter case, or be longer than PROGRA~1.
[[nodiscard]] std::filesystem::path with_stored_name(std::filesystem::path path);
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
