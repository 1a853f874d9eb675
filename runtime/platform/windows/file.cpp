#include "runtime/platform/file.h"

#include <io.h>

#include <algorithm>
#include <atomic>
#include <cerrno>

#include "runtime/platform/redirect.h"
#include "runtime/platform/windows/api.h"

namespace conatus::platform {

namespace fs = std::filesystem;

namespace {

constexpr std::int64_t nanoseconds_per_tick = 100;

HANDLE open_existing(const fs::path& path, DWORD access) {
  return CreateFileW(path.c_str(), access, share_all, nullptr, OPEN_EXISTING, 0, nullptr);
}

Handle copy_of(Descriptor descriptor) {
  HANDLE copy = nullptr;
  require(DuplicateHandle(GetCurrentProcess(), handle_of(descriptor), GetCurrentProcess(), &copy, 0,
                          FALSE, DUPLICATE_SAME_ACCESS));
  return Handle(copy);
}

// Empty on a file system that has none.
std::vector<char> permissions_of(const fs::path& path) {
  DWORD size = 0;
  GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> permissions(size);
  if (!GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, permissions.data(), size, &size))
    permissions.clear();
  return permissions;
}

// Windows removes it when its last handle is closed.
std::pair<Handle, fs::path> new_temporary(DWORD access, DWORD sharing) {
  const fs::path folder = fs::temp_directory_path();
  static std::atomic<int> count = 0;
  while (true) {
    const fs::path path = folder / ("conatus-" + std::to_string(GetCurrentProcessId()) + "-" +
                                    std::to_string(++count));
    HANDLE made = CreateFileW(path.c_str(), access, sharing, nullptr, CREATE_NEW,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (made != INVALID_HANDLE_VALUE || GetLastError() != ERROR_FILE_EXISTS)
      return {owned(made), path};
  }
}

// A library with a C runtime of its own asks Windows for the stream, so Windows is told too.
void redirect(Descriptor output, Descriptor to) {
  _dup2(to, output);
  SetStdHandle(output == standard_output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE, handle_of(output));
}

std::int64_t ticks_of(FILETIME time) {
  return static_cast<std::int64_t>((std::uint64_t{time.dwHighDateTime} << 32U) |
                                   time.dwLowDateTime);
}

// Windows counts from 1601.
std::int64_t unix_nanoseconds(std::int64_t ticks) {
  return (ticks - 116'444'736'000'000'000) * nanoseconds_per_tick;
}

}  // namespace

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

File::~File() {
  if (descriptor_ >= 0) _close(descriptor_);
}

File File::open_stream(const fs::path& path) {
  if (const std::optional<Descriptor> named = descriptor_named(path))
    return file_of(copy_of(*named));
  if (fs::is_directory(path)) throw std::system_error(make_error_code(std::errc::is_a_directory));
  return file_of(owned(open_existing(path == "/dev/null" ? "NUL" : path, GENERIC_WRITE)));
}

std::optional<File> File::create(const fs::path& path, const fs::path* original) {
  std::vector<char> permissions;
  if (original != nullptr) {
    static_cast<void>(owned(open_existing(*original, GENERIC_WRITE)));
    permissions = permissions_of(*original);
  }
  SECURITY_ATTRIBUTES security = {sizeof security,
                                  permissions.empty() ? nullptr : permissions.data()};
  HANDLE made = CreateFileW(path.c_str(), GENERIC_WRITE, share_all, &security, CREATE_NEW,
                            FILE_ATTRIBUTE_NORMAL, nullptr);
  if (made == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS) return std::nullopt;
  return file_of(owned(made));
}

File File::temporary() { return file_of(new_temporary(GENERIC_READ | GENERIC_WRITE, 0).first); }

File redirect_to_temporary(Descriptor output) {
  auto [writer, path] = new_temporary(FILE_GENERIC_WRITE & ~DWORD{FILE_WRITE_DATA}, share_all);
  File reader = file_of(owned(open_existing(path, GENERIC_READ)));
  redirect(output, file_of(std::move(writer)).descriptor());
  return reader;
}

std::optional<File> File::lock(const fs::path& path) {
  HANDLE held = CreateFileW(path.c_str(), GENERIC_WRITE, share_all & ~DWORD{FILE_SHARE_WRITE},
                            nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (held == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION)
    return std::nullopt;
  return file_of(owned(held));
}

File File::take_standard_output() {
  File output = file_of(copy_of(standard_output));
  redirect(standard_output, standard_error);
  return output;
}

void File::rewind() const {
  require(SetFilePointerEx(handle_of(descriptor_), {}, nullptr, FILE_BEGIN));
}

void File::sync() const { require(FlushFileBuffers(handle_of(descriptor_))); }

void File::close() { checked(_close(release())); }

// A virus scanner or an indexer often has a new file open for a moment.
std::error_code rename_over(const fs::path& from, const fs::path& to) {
  const fs::path name = with_stored_name(to);  // A.ASL may have been typed for a.asl.
  for (int tries = 1; !MoveFileExW(from.c_str(), name.c_str(), MOVEFILE_REPLACE_EXISTING);
       ++tries) {
    const DWORD code = GetLastError();
    if (code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION) return last_error();
    if (tries == 40) {
      // The attributes of a file that is only in use do not forbid it.
      const DWORD forbidding = FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY;
      const bool is_in_use = (GetFileAttributesW(to.c_str()) & forbidding) == 0;
      SetLastError(is_in_use ? ERROR_SHARING_VIOLATION : code);
      return last_error();
    }
    Sleep(50);
  }
  return {};
}

std::error_code write_all(Descriptor output, std::string_view& text) {
  while (!text.empty()) {
    DWORD count = 0;
    const auto size = static_cast<DWORD>(std::min<std::size_t>(text.size(), 1U << 24U));
    if (!WriteFile(handle_of(output), text.data(), size, &count, nullptr)) return last_error();
    text.remove_prefix(count);
  }
  return {};
}

// So that a command that names them does the same everywhere.
std::optional<Descriptor> descriptor_named(const fs::path& path) {
  if (path == standard_output_paths[0]) return standard_output;
  if (path == standard_output_paths[1]) return standard_error;
  return std::nullopt;
}

bool is_reserved_name(const fs::path& path) {
  std::array<wchar_t, MAX_PATH> whole = {};
  GetFullPathNameW(path.c_str(), MAX_PATH, whole.data(), nullptr);
  return std::wstring_view(whole.data()).starts_with(LR"(\\.\)") || path == "/dev/null" ||
         descriptor_named(path);
}

// The standard library gives whole seconds.
std::int64_t written_at(const fs::path& path) {
  WIN32_FILE_ATTRIBUTE_DATA found = {};
  if (!GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &found)) return 0;
  return unix_nanoseconds(ticks_of(found.ftLastWriteTime));
}

std::optional<FileVersion> version_of(const fs::path& path) {
  HANDLE opened = open_existing(path, FILE_READ_ATTRIBUTES);
  if (opened == INVALID_HANDLE_VALUE) return std::nullopt;
  const Handle file(opened);
  BY_HANDLE_FILE_INFORMATION status = {};
  FILE_BASIC_INFO times = {};
  if (!GetFileInformationByHandle(opened, &status)) return std::nullopt;
  GetFileInformationByHandleEx(opened, FileBasicInfo, &times, sizeof times);
  // FAT has only the time of writing, in steps of two seconds.
  const std::int64_t changed_at =
      unix_nanoseconds(times.ChangeTime.QuadPart != 0 ? times.ChangeTime.QuadPart
                                                      : ticks_of(status.ftLastWriteTime));
  const std::int64_t tick = changed_at % 1'000'000'000 == 0 ? 2'000'000'000 : 40'000'000;
  FILETIME now = {};
  GetSystemTimeAsFileTime(&now);
  if (std::abs(unix_nanoseconds(ticks_of(now)) - changed_at) <= tick) return std::nullopt;
  return FileVersion{(std::uint64_t{status.nFileIndexHigh} << 32U) | status.nFileIndexLow,
                     (std::int64_t{status.nFileSizeHigh} << 32U) | status.nFileSizeLow, changed_at};
}

}  // namespace conatus::platform
