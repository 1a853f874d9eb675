#include "runtime/platform/windows/console.h"

#include <fcntl.h>
#include <io.h>

#include <atomic>
#include <cstdlib>

#include "runtime/platform/signals.h"
#include "runtime/platform/windows/api.h"

namespace conatus::platform {
namespace {

struct FoundConsole {
  UINT code_page = 0;
  HANDLE screen = nullptr;
  DWORD mode = 0;
};

FoundConsole found_console;
std::atomic<bool> has_ctrl_c = false;

// Windows ends the read by itself, but Wine does not.
void abandon_line(int /*number*/) {
  INPUT_RECORD enter = {.EventType = KEY_EVENT};
  enter.Event.KeyEvent = {TRUE, 1, VK_RETURN, 0, {L'\r'}, 0};
  DWORD count = 0;
  WriteConsoleInputW(handle_of(standard_input), &enter, 1, &count);
  has_ctrl_c = true;
}

class InputMode {
 public:
  explicit InputMode(DWORD flags) {
    constexpr DWORD ours = ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT | ENABLE_PROCESSED_INPUT |
                           ENABLE_VIRTUAL_TERMINAL_INPUT;
    GetConsoleMode(handle_of(standard_input), &old_);
    SetConsoleMode(handle_of(standard_input), (old_ & ~ours) | flags);
  }
  InputMode(const InputMode&) = delete;
  InputMode& operator=(const InputMode&) = delete;
  ~InputMode() { SetConsoleMode(handle_of(standard_input), old_); }

 private:
  DWORD old_ = 0;
};

}  // namespace

void prepare_standard_streams() {
  for (const Descriptor stream : {standard_input, standard_output, standard_error}) {
    _setmode(stream, _O_BINARY);  // The same bytes as on any other system.
    DWORD mode = 0;
    if (stream == standard_input || !GetConsoleMode(handle_of(stream), &mode)) continue;
    if (found_console.screen == nullptr)
      found_console = {GetConsoleOutputCP(), handle_of(stream), mode};
    SetConsoleMode(handle_of(stream),
                   mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
  }
  std::atexit(restore_console);
}

void restore_console() {
  if (found_console.screen == nullptr) return;
  SetConsoleMode(found_console.screen, found_console.mode);
  SetConsoleOutputCP(found_console.code_page);
}

// A console that is set to act as it did before Windows 10 would show colours as their codes.
bool is_terminal(Descriptor descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) &&
         (descriptor == standard_input || (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0);
}

ConsoleLine read_console_line(const std::string& start) {
  using Key = ConsoleLine::Key;
  constexpr wchar_t ctrl_d = 4;
  constexpr wchar_t ctrl_z = 26;
  constexpr std::size_t most_typed = 1U << 13U;
  const InputMode mode(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT | ENABLE_PROCESSED_INPUT);
  has_ctrl_c = false;
  const InterruptHandler handler(abandon_line);
  std::wstring line = wide(start);
  CONSOLE_READCONSOLE_CONTROL control = {.nLength = sizeof control,
                                         .nInitialChars = static_cast<ULONG>(line.size()),
                                         .dwCtrlWakeupMask = (1U << L'\t') | (1U << ctrl_d)};
  line.resize(line.size() + most_typed);
  DWORD count = 0;
  ReadConsoleW(handle_of(standard_input), line.data(), static_cast<DWORD>(line.size()), &count,
               &control);
  // The read may end before the handler's thread has started.
  for (int naps = 0; count == 0 && naps < 100 && !has_ctrl_c; ++naps) Sleep(10);
  if (const BlockedSignals handled; has_ctrl_c) {
    FlushConsoleInputBuffer(handle_of(standard_input));
    return {Key::ctrl_c};
  }
  if (count == 0) return {Key::end_of_input};
  line.resize(count);
  if (line[0] == ctrl_d || line[0] == ctrl_z) return {Key::end_of_input};
  const std::size_t end = line.find_first_of(L"\r\n\t\4");
  const bool is_whole = end == std::wstring::npos || line[end] == L'\r' || line[end] == L'\n';
  return {is_whole ? Key::enter : Key::tab, narrow(line.substr(0, end))};
}

char read_console_key() {
  const InputMode mode(0);
  wchar_t key = 0;
  DWORD count = 0;
  ReadConsoleW(handle_of(standard_input), &key, 1, &count, nullptr);
  return count == 0 ? '\0' : narrow({&key, 1})[0];
}

}  // namespace conatus::platform
