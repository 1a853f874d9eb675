#include "runtime/platform/windows/api.h"

#include <fcntl.h>
#include <io.h>

#include <tuple>

namespace conatus::platform {

std::error_code last_error() {
  using enum std::errc;
  switch (const DWORD code = GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
      return make_error_code(no_such_file_or_directory);
    case ERROR_ACCESS_DENIED:
      return make_error_code(permission_denied);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return make_error_code(no_space_on_device);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
      return make_error_code(broken_pipe);
    default:
      return {static_cast<int>(code), std::system_category()};
  }
}

void require(bool has_succeeded) {
  if (!has_succeeded) throw std::system_error(last_error());
}

Handle owned(HANDLE handle) {
  require(handle != nullptr && handle != INVALID_HANDLE_VALUE);
  return Handle(handle);
}

File file_of(Handle handle) {
  File file(checked(_open_osfhandle(reinterpret_cast<intptr_t>(handle.get()), _O_NOINHERIT)));
  std::ignore = handle.release();
  return file;
}

HANDLE handle_of(Descriptor descriptor) {
  return descriptor < 0 ? INVALID_HANDLE_VALUE
                        : reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

std::filesystem::path with_stored_name(std::filesystem::path path) {
  if (path.filename().native().find_first_of(L"*?<>\"") != std::wstring::npos) return path;
  WIN32_FIND_DATAW found = {};
  HANDLE search = FindFirstFileW(path.c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return path;
  FindClose(search);
  return path.replace_filename(found.cFileName);
}

std::wstring wide(std::string_view text) {
  const auto size = static_cast<int>(text.size());
  std::wstring result(text.size(), L'\0');
  result.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_UTF8, 0, std::data(text), size, result.data(), size)));
  return result;
}

std::string narrow(std::wstring_view text) {
  const auto size = static_cast<int>(text.size());
  std::string result(3 * text.size(), '\0');
  result.resize(static_cast<std::size_t>(WideCharToMultiByte(
      CP_UTF8, 0, std::data(text), size, result.data(), 3 * size, nullptr, nullptr)));
  return result;
}

}  // namespace conatus::platform
