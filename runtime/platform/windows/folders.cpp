// MinGW's own functions cannot list a folder whose path has over 260 characters. These take their
// place under this library's directory_iterator, which cmake/dependencies compiles.
#include "runtime/platform/windows/api.h"

#ifdef __MINGW32__
#include <dirent.h>

#include <algorithm>
#include <cerrno>

namespace conatus::platform {
namespace {

struct FolderSearch {
  HANDLE handle = INVALID_HANDLE_VALUE;
  WIN32_FIND_DATAW next = {};
  bool has_next = false;
  int failure = 0;  // Why there is no next one, as an errno.
  _wdirent entry = {};
};

int failure_of_search() {
  switch (GetLastError()) {
    case ERROR_NO_MORE_FILES:
    case ERROR_FILE_NOT_FOUND:  // The root of an empty drive has not even ".".
      return 0;
    case ERROR_ACCESS_DENIED:
      return EACCES;
    default:
      return EIO;
  }
}

}  // namespace
}  // namespace conatus::platform

using conatus::platform::FolderSearch;

_WDIR* _wopendir(const wchar_t* folder) {
  const DWORD attributes = GetFileAttributesW(folder);
  if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_DIRECTORY)) {
    errno = attributes == INVALID_FILE_ATTRIBUTES ? ENOENT : ENOTDIR;
    return nullptr;
  }
  auto search = std::make_unique<FolderSearch>();
  const std::filesystem::path all = std::filesystem::path(folder) / "*";
  search->handle = FindFirstFileW(all.c_str(), &search->next);
  search->has_next = search->handle != INVALID_HANDLE_VALUE;
  errno = search->has_next ? 0 : conatus::platform::failure_of_search();
  return errno == 0 ? reinterpret_cast<_WDIR*>(search.release()) : nullptr;
}

_wdirent* _wreaddir(_WDIR* folder) {
  FolderSearch& search = *reinterpret_cast<FolderSearch*>(folder);
  errno = search.failure;
  if (!search.has_next) return nullptr;
  std::ranges::copy(search.next.cFileName, search.entry.d_name);
  search.has_next = FindNextFileW(search.handle, &search.next) != FALSE;
  // It is reported by the next call.
  if (!search.has_next) search.failure = conatus::platform::failure_of_search();
  return &search.entry;
}

int _wclosedir(_WDIR* folder) {
  const std::unique_ptr<FolderSearch> search(reinterpret_cast<FolderSearch*>(folder));
  if (search->handle != INVALID_HANDLE_VALUE) FindClose(search->handle);
  return 0;
}
#endif
