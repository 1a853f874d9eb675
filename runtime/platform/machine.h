// What this process has of the machine, and its environment.
#pragma once

#include <absl/time/time.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace conatus::platform {

// A web page has neither threads nor native libraries.
#ifdef __EMSCRIPTEN__
inline constexpr bool is_web = true;
#else
inline constexpr bool is_web = false;
#endif

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

// For Linux: the least cap of the process's control groups and of those above them, as under Slurm,
// systemd or Docker. `root` is put before /proc and /sys.
[[nodiscard]] std::uint64_t control_group_memory(const std::string& root = "");
// The least of that, the machine's memory and what ulimit allows.
[[nodiscard]] std::uint64_t available_memory();
[[nodiscard]] std::int64_t peak_resident_bytes();
[[nodiscard]] std::size_t available_cores();
[[nodiscard]] std::filesystem::path program_path();
// The shared library that holds this code, or else the program.
[[nodiscard]] std::filesystem::path library_path();
[[nodiscard]] absl::TimeZone local_time_zone();

// These are only for a process with one thread. A null value removes the variable.
[[nodiscard]] std::vector<std::string> environment_names();
void set_environment(const std::string& name, const char* value);
void use_utf8_locale();

}  // namespace conatus::platform
