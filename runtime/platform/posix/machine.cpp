#include "runtime/platform/machine.h"

#include <dlfcn.h>
#include <langinfo.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstring>
#include <fstream>

namespace conatus::platform {
namespace {

std::uint64_t least_cap_above(const std::string& mount, std::string group, const char* file) {
  std::uint64_t least = UINT64_MAX;
  while (true) {
    if (std::uint64_t cap = 0; std::ifstream(mount + group + file) >> cap && cap > 0)
      least = std::min(least, cap);
    const std::size_t slash = group.rfind('/');
    if (slash == std::string::npos) return least;
    group.erase(slash);
  }
}

}  // namespace

std::uint64_t control_group_memory(const std::string& root) {
  const std::string mount = root + "/sys/fs/cgroup";
  std::uint64_t least = UINT64_MAX;
  std::ifstream groups(root + "/proc/self/cgroup");
  // A line is "0::/group" in version 2, and "5:memory:/group" in version 1.
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(std::min(line.find('/'), line.size()));
    if (line.starts_with("0::"))
      least = std::min(least, least_cap_above(mount, group, "/memory.max"));
    if (line.find(":memory:") != std::string::npos)
      least = std::min(least, least_cap_above(mount + "/memory", group, "/memory.limit_in_bytes"));
  }
  return least;
}

std::uint64_t available_memory() {
  std::uint64_t most = control_group_memory();
  if (const auto pages = sysconf(_SC_PHYS_PAGES); pages > 0)
    most = std::min(most, static_cast<std::uint64_t>(pages * sysconf(_SC_PAGESIZE)));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit cap{}; getrlimit(resource, &cap) == 0)
      most = std::min<std::uint64_t>(most, cap.rlim_cur);
  }
  return most;
}

std::int64_t peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1024;
}

// Asking TBB would start it, which a short run never needs.
std::size_t available_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) != 0) return 1;
  return static_cast<std::size_t>(std::max(1, CPU_COUNT(&allowed)));
}

std::filesystem::path program_path() { return std::filesystem::canonical("/proc/self/exe"); }

std::filesystem::path library_path() {
  Dl_info found{};
  // For the program it gives only the name that was typed.
  const bool is_library = dladdr(reinterpret_cast<void*>(&library_path), &found) != 0 &&
                          std::strstr(found.dli_fname, ".so") != nullptr;
  return is_library ? found.dli_fname : program_path();
}

absl::TimeZone local_time_zone() { return absl::LocalTimeZone(); }

std::vector<std::string> environment_names() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry)
    names.emplace_back(*entry, std::strcspn(*entry, "="));
  return names;
}

// NOLINTBEGIN(concurrency-mt-unsafe)
void set_environment(const std::string& name, const char* value) {
  value == nullptr ? unsetenv(name.c_str()) : setenv(name.c_str(), value, 1);
}

void use_utf8_locale() {
  if (std::setlocale(LC_CTYPE, "") == nullptr || std::string_view(nl_langinfo(CODESET)) != "UTF-8")
    static_cast<void>(std::setlocale(LC_CTYPE, "C.UTF-8"));
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace conatus::platform
