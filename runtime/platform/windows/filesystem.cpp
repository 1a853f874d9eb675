// MinGW's std::filesystem knows no links, keeps the letter case that a name was typed in, and takes
// \\server\share for a folder of the current drive. This library has its own copies of the
// functions that matter, and cmake/dependencies gives it a path that knows servers. The host's and
// the plugins' copies stay as they are. MSVC's library needs none of this.
#include <absl/strings/ascii.h>

#include "runtime/platform/windows/api.h"
// After windows.h.
#include <winioctl.h>

#ifdef __GLIBCXX__
namespace conatus::platform {
namespace {

namespace fs = std::filesystem;

// Null if it cannot be opened. Asking only for attributes is no conflict with another program.
Handle open_for_attributes(const fs::path& path, DWORD flags = 0) {
  HANDLE opened = CreateFileW(path.c_str(), FILE_READ_ATTRIBUTES, share_all, nullptr, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr);
  return Handle(opened != INVALID_HANDLE_VALUE ? opened : nullptr);
}

// REPARSE_DATA_BUFFER, which only the headers for drivers declare.
struct ReparseData {
  ULONG tag;
  USHORT size, reserved, target_offset, target_size, shown_offset, shown_size;
  std::array<wchar_t, MAXIMUM_REPARSE_DATA_BUFFER_SIZE / sizeof(wchar_t)> names;
};

// Empty unless it is a symbolic link, or a junction to a folder.
fs::path link_target(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
    return {};
  const Handle link = open_for_attributes(path, FILE_FLAG_OPEN_REPARSE_POINT);
  const auto data = std::make_unique<ReparseData>();
  DWORD size = 0;
  if (!link ||
      !DeviceIoControl(link.get(), FSCTL_GET_REPARSE_POINT, nullptr, 0, data.get(), sizeof *data,
                       &size, nullptr) ||
      (data->tag != IO_REPARSE_TAG_SYMLINK && data->tag != IO_REPARSE_TAG_MOUNT_POINT))
    return {};
  const std::size_t flags_size = data->tag == IO_REPARSE_TAG_SYMLINK ? sizeof(ULONG) : 0;
  const std::size_t start = (flags_size + data->target_offset) / sizeof(wchar_t);
  if (start >= data->names.size()) return {};
  const std::wstring target(std::wstring_view(data->names.data(), data->names.size())
                                .substr(start, data->target_size / sizeof(wchar_t)));
  if (target.starts_with(LR"(\??\UNC\)")) return L"\\" + target.substr(7);
  if (!target.starts_with(LR"(\??\)")) return target;
  // A server follows a junction itself, to a drive of its own. A mounted volume has no drive.
  const bool is_remote = GetDriveTypeW(absolute(path).root_path().c_str()) != DRIVE_FIXED;
  return target.find(L':') != 5 || (flags_size == 0 && is_remote) ? L"" : target.substr(4);
}

// Unlike GetFinalPathNameByHandle, it keeps a network drive's letter, by which an editor knows it.
fs::path resolved(const fs::path& path, int& links_left, std::error_code& problem) {
  const fs::path whole = absolute(path, problem).lexically_normal();
  const std::string root = whole.root_path().string();
  fs::path result =
      root.starts_with('\\') ? absl::AsciiStrToLower(root) : absl::AsciiStrToUpper(root);
  for (const fs::path& part : whole.relative_path()) {
    if (part.empty()) continue;
    result = with_stored_name(result / part);
    const fs::path target = link_target(result);
    if (target.empty()) continue;
    if (links_left-- == 0) problem = make_error_code(std::errc::too_many_symbolic_link_levels);
    if (!problem) result = resolved(result.parent_path() / target, links_left, problem);
    if (problem) return {};
  }
  return result;
}

// _wstat() gives a link the size 0, and every file one name.
BY_HANDLE_FILE_INFORMATION information_of(const fs::path& path, std::error_code& problem) {
  BY_HANDLE_FILE_INFORMATION found = {};
  const fs::file_status kind = status(path, problem);
  if (!problem && !is_regular_file(kind)) {
    using enum std::errc;
    problem = make_error_code(is_directory(kind) ? is_a_directory : not_supported);
  }
  if (problem) return found;
  const Handle file = open_for_attributes(path);
  if (!file || !GetFileInformationByHandle(file.get(), &found)) problem = last_error();
  return found;
}

template <class Result>
Result or_throw(Result (*function)(const fs::path&, std::error_code&), const fs::path& path) {
  std::error_code problem;  // NOLINT(misc-const-correctness): the function sets it.
  Result result = function(path, problem);
  if (problem) throw fs::filesystem_error("cannot look at the file", path, problem);
  return result;
}

}  // namespace
}  // namespace conatus::platform

namespace std::filesystem {

using conatus::platform::or_throw;

path absolute(const path& given, error_code& problem) {
  problem = given.empty() ? make_error_code(errc::invalid_argument) : error_code();
  if (problem || given.is_absolute()) return given;
  wstring whole(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
  whole.resize(
      GetFullPathNameW(given.c_str(), static_cast<DWORD>(whole.size()), whole.data(), nullptr));
  if (whole.empty()) problem = conatus::platform::last_error();
  return whole;
}

path current_path(error_code& problem) { return absolute(".", problem); }

path weakly_canonical(const path& given, error_code& problem) {
  int most_links = 40;
  return conatus::platform::resolved(given, most_links, problem);
}

path canonical(const path& given, error_code& problem) {
  static_cast<void>(status(given, problem));
  return problem ? path() : weakly_canonical(given, problem);
}

file_status symlink_status(const path& given, error_code& problem) noexcept {
  if (conatus::platform::link_target(given).empty()) return status(given, problem);
  problem.clear();
  return file_status(file_type::symlink, perms::all);
}

path read_symlink(const path& given, error_code& problem) {
  path target = conatus::platform::link_target(given);
  problem = target.empty() ? make_error_code(errc::invalid_argument) : error_code();
  return target;
}

uintmax_t file_size(const path& given, error_code& problem) noexcept {
  const auto found = conatus::platform::information_of(given, problem);
  return problem ? UINTMAX_MAX : (uintmax_t{found.nFileSizeHigh} << 32U) | found.nFileSizeLow;
}

uintmax_t hard_link_count(const path& given, error_code& problem) noexcept {
  const auto found = conatus::platform::information_of(given, problem);
  return problem ? UINTMAX_MAX : found.nNumberOfLinks;
}

path absolute(const path& given) { return or_throw<path>(absolute, given); }
path current_path() { return absolute("."); }
path weakly_canonical(const path& given) { return or_throw<path>(weakly_canonical, given); }
path canonical(const path& given) { return or_throw<path>(canonical, given); }
path read_symlink(const path& given) { return or_throw<path>(read_symlink, given); }
uintmax_t file_size(const path& given) { return or_throw<uintmax_t>(file_size, given); }
uintmax_t hard_link_count(const path& given) { return or_throw<uintmax_t>(hard_link_count, given); }

file_status symlink_status(const path& given) {
  return conatus::platform::link_target(given).empty()
             ? status(given)
             : file_status(file_type::symlink, perms::all);
}

}  // namespace std::filesystem
#endif
