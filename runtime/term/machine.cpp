#include "runtime/term/machine.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace conatus::engine {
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

}  // namespace conatus::engine
