#include "core/system/resources.h"

#include <gtest/gtest.h>
#include <sched.h>
#include <sys/prctl.h>

#include <fstream>
#include <string>
#include <thread>

#include "support/scratch_folder.h"

namespace slidestar {
namespace {

class Resources : public testing::Test {
 protected:
  void SetUp() override { put("proc/meminfo", "MemTotal: 8000 kB\nMemAvailable: 4000 kB\n"); }

  void put(const std::string& file, const std::string& text) const {
    std::filesystem::create_directories((root / file).parent_path());
    std::ofstream(root / file) << text;
  }

  const test::ScratchFolder folder;
  const std::filesystem::path root = folder.path();
};

TEST_F(Resources, FollowTheAffinityMask) {
  std::jthread([&] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof(one), &one), 0);
    EXPECT_EQ(available_threads(root), 1);
  });
}

TEST_F(Resources, AreTheMachinesWithoutLimits) {
  const int cores = available_threads(root);
  put("proc/self/cgroup", "0::/job\n3:cpu,cpuacct:/job\n4:memory:/job\n");
  put("sys/fs/cgroup/job/cpu.max", "max 100000\n");
  put("sys/fs/cgroup/job/memory.max", "max\n");
  put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "-1\n");
  put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "9223372036854771712\n");
  EXPECT_EQ(available_threads(root), cores);
  EXPECT_EQ(available_memory(root), 4000U * 1024);
}

TEST_F(Resources, TakeTheTightestVersion2Ancestor) {
  const int cores = available_threads(root);
  put("proc/self/cgroup", "0::/user/job\n");
  put("sys/fs/cgroup/user/job/cpu.max", "150000 100000\n");
  EXPECT_EQ(available_threads(root), std::min(cores, 2));
  put("sys/fs/cgroup/user/cpu.max", "20000 100000\n");
  EXPECT_EQ(available_threads(root), 1);

  put("sys/fs/cgroup/user/job/memory.max", "900000\n");
  put("sys/fs/cgroup/user/memory.max", "1000000\n");
  put("sys/fs/cgroup/user/memory.current", "800000\n");
  put("sys/fs/cgroup/user/memory.stat", "anon 300000\ninactive_file 400000\nactive_file 100000\n");
  EXPECT_EQ(available_memory(root), 700000U);
}

TEST_F(Resources, ReadVersion1InAContainerThatSeesOnlyItsOwnGroup) {
  put("proc/self/cgroup", "5:cpuset:/docker/abc\n3:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc\n");
  put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
  put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "500000\n");
  put("sys/fs/cgroup/memory/memory.usage_in_bytes", "300000\n");
  put("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 100000\n");
  EXPECT_EQ(available_threads(root), 1);
  EXPECT_EQ(available_memory(root), 300000U);
}

TEST_F(Resources, HaveHugePagesOnlyIfTheirSwitchIsOn) {
  if (prctl(PR_GET_THP_DISABLE, 0L, 0L, 0L, 0L) > 0) GTEST_SKIP() << "they are switched off for this process";
  const std::string switches = "sys/kernel/mm/transparent_hugepage/";
  EXPECT_FALSE(has_huge_pages(root));
  put(switches + "enabled", "always madvise [never]\n");
  EXPECT_FALSE(has_huge_pages(root));
  put(switches + "enabled", "[always] madvise never\n");
  EXPECT_TRUE(has_huge_pages(root));
  put(switches + "enabled", "always [madvise] never\n");
  put(switches + "hpage_pmd_size", "2097152\n");
  EXPECT_TRUE(has_huge_pages(root));
  put(switches + "hpage_pmd_size", "536870912\n");
  EXPECT_FALSE(has_huge_pages(root));

  put(switches + "hugepages-2048kB/enabled", "always [inherit] madvise never\n");
  EXPECT_TRUE(has_huge_pages(root));
  put(switches + "hugepages-2048kB/enabled", "always inherit madvise [never]\n");
  EXPECT_FALSE(has_huge_pages(root));
  put(switches + "enabled", "always madvise [never]\n");
  put(switches + "hugepages-2048kB/enabled", "always inherit [madvise] never\n");
  EXPECT_TRUE(has_huge_pages(root));
}

TEST_F(Resources, NameTheNumaNodesOfTheAffinityMask) {
  EXPECT_EQ(own_numa_nodes(root), NumaNodes(0b1));
  std::jthread([&] {
    const int core = sched_getcpu();
    cpu_set_t one{};
    CPU_SET(core, &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof(one), &one), 0);
    put("sys/devices/system/node/online", "0,2-4\n");
    put("sys/devices/system/node/node0/cpulist", std::to_string(core + 1) + "-2000\n");
    put("sys/devices/system/node/node2/cpulist", "\n");
    put("sys/devices/system/node/node3/cpulist", "2001-2002," + std::to_string(core) + "\n");
    put("sys/devices/system/node/node4/cpulist", "2003\n");
    EXPECT_EQ(own_numa_nodes(root), NumaNodes(0b1000));
  });
}

}  // namespace
}  // namespace slidestar
