#include "runtime/platform/machine.h"

#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <limits>

#include "runtime/platform/process.h"

namespace conatus::platform {

std::uint64_t available_memory() { return std::numeric_limits<std::size_t>::max(); }

// WebAssembly's memory starts at address zero, and never shrinks.
std::int64_t peak_resident_bytes() {
  return static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(sbrk(0)));
}

std::size_t available_cores() { return 1; }

int process_id() { return getpid(); }

void exit_at_once(int status) { std::_Exit(status); }

std::filesystem::path program_path() { return "/conatus.wasm"; }

std::filesystem::path library_path() { return program_path(); }

// A browser has no table of zones to read.
absl::TimeZone local_time_zone() {
  const std::time_t now = std::time(nullptr);
  std::tm local = {};
  localtime_r(&now, &local);
  return absl::FixedTimeZone(static_cast<int>(local.tm_gmtoff));
}

// These are for MPI and Java, which it cannot start.
std::vector<std::string> environment_names() { return {}; }

void set_environment(const std::string& name, const char* value) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread.
  value == nullptr ? unsetenv(name.c_str()) : setenv(name.c_str(), value, 1);
}

}  // namespace conatus::platform
