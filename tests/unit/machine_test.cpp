#include "runtime/platform/machine.h"

#include "tests/unit/support.h"

namespace conatus::engine::test {
namespace {

TEST(Machine, TheLeastCapOfAnyGroupAboveTheProcessCounts) {
  const Folder root;
  EXPECT_EQ(platform::control_group_memory(root.path()), UINT64_MAX);
  root.write("proc/self/cgroup", "5:memory:/old/job\n0::/slurm/job/step\n");
  root.write("sys/fs/cgroup/slurm/job/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/slurm/job/memory.max", "3000\n");
  root.write("sys/fs/cgroup/slurm/other/memory.max", "1\n");
  EXPECT_EQ(platform::control_group_memory(root.path()), 3000);
  root.write("sys/fs/cgroup/memory.max", "2000\n");
  EXPECT_EQ(platform::control_group_memory(root.path()), 2000);
  root.write("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "1000\n");
  EXPECT_EQ(platform::control_group_memory(root.path()), 1000);
}

}  // namespace
}  // namespace conatus::engine::test
