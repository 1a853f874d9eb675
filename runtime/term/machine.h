// How much memory this process may have.
#pragma once

#include <cstdint>
#include <string>

namespace conatus::engine {

// The least cap of the process's control groups and of those above them, as under Slurm, systemd
// or Docker. `root` is put before /proc and /sys.
[[nodiscard]] std::uint64_t control_group_memory(const std::string& root = "");
// The least of that, the machine's memory and what ulimit allows.
[[nodiscard]] std::uint64_t available_memory();

}  // namespace conatus::engine
