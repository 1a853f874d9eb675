#include "runtime/platform/machine.h"

#include "runtime/platform/windows/api.h"
// After windows.h.
#include <psapi.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace conatus::platform {
namespace {

// It stays loaded, since its threads and its table of names last as long as the process.
HMODULE const own_library = [] {
  HMODULE library = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     reinterpret_cast<const wchar_t*>(&own_library), &library);
  return library;
}();

std::filesystem::path path_of_module(HMODULE library) {
  constexpr DWORD longest_path = 32768;
  std::wstring path(longest_path, L'\0');
  path.resize(GetModuleFileNameW(library, path.data(), longest_path));
  return path;
}

}  // namespace

std::uint64_t available_memory() {
  MEMORYSTATUSEX status = {.dwLength = sizeof status};
  std::uint64_t most = GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : UINT64_MAX;
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job = {};
  QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr);
  const DWORD limits = job.BasicLimitInformation.LimitFlags;
  if (limits & JOB_OBJECT_LIMIT_JOB_MEMORY) most = std::min(most, job.JobMemoryLimit);
  if (limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY) most = std::min(most, job.ProcessMemoryLimit);
  return most;
}

std::int64_t peak_resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters = {};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return static_cast<std::int64_t>(counters.PeakWorkingSetSize);
}

std::size_t available_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  if (allowed == all) return std::max<DWORD>(1, GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
  return static_cast<std::size_t>(std::max(1, std::popcount(allowed)));
}

std::filesystem::path program_path() { return path_of_module(nullptr); }

std::filesystem::path library_path() { return path_of_module(own_library); }

// Abseil looks for files that Windows does not have.
absl::TimeZone local_time_zone() {
  TIME_ZONE_INFORMATION zone = {};
  const bool is_summer = GetTimeZoneInformation(&zone) == TIME_ZONE_ID_DAYLIGHT;
  return absl::FixedTimeZone(-60 *
                             (zone.Bias + (is_summer ? zone.DaylightBias : zone.StandardBias)));
}

std::vector<std::string> environment_names() {
  std::vector<std::string> names;
  wchar_t* all = GetEnvironmentStringsW();
  for (const wchar_t* entry = all; *entry != 0; entry += std::wcslen(entry) + 1)
    names.push_back(narrow({entry, std::wcscspn(entry, L"=")}));
  FreeEnvironmentStringsW(all);
  return names;
}

void set_environment(const std::string& name, const char* value) {
  _putenv_s(name.c_str(), value != nullptr ? value : "");
}

}  // namespace conatus::platform
