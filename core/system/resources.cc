#include "core/system/resources.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/system/pages.h"
#include "core/text/scanning.h"

namespace slidestar {
namespace {

namespace fs = std::filesystem;

/// Nothing if the file is missing or says that there is no limit, as "max" or -1.
std::optional<std::int64_t> read_limit(const fs::path& file, int place = 0) {
  std::ifstream stream(file);
  std::int64_t value = -1;
  for (int i = 0; i <= place; ++i) stream >> value;
  return stream && value >= 0 ? std::optional(value) : std::nullopt;
}

/// From a file of lines such as "name 123".
std::optional<std::int64_t> read_statistic(const fs::path& file, std::string_view name) {
  std::ifstream stream(file);
  std::string word;
  while (stream >> word) {
    if (std::int64_t value = 0; word == name && stream >> value) return value;
  }
  return std::nullopt;
}

/// From a file such as "always [madvise] never".
std::optional<std::string> read_choice(const fs::path& file) {
  std::ifstream stream(file);
  for (std::string word; stream >> word;) {
    if (word.starts_with('[') && word.ends_with(']')) return word.substr(1, word.size() - 2);
  }
  return std::nullopt;
}

/// From a file such as "0-3,8".
std::vector<int> read_list(const fs::path& file) {
  std::vector<int> numbers;
  std::ifstream stream(file);
  for (int first = 0; stream >> first; stream.ignore()) {
    int last = first;
    if (stream.peek() == '-') stream.ignore() >> last;
    for (int number = first; number <= last; ++number) numbers.push_back(number);
  }
  return numbers;
}

/// The folders of this process's control groups and of all their ancestors, each of which may set a limit. Inside a
/// container only the topmost may exist.
std::vector<fs::path> control_groups(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream stream(root / "proc/self/cgroup");
  for (std::string id, controllers, group;
       std::getline(stream, id, ':') && std::getline(stream, controllers, ':') && std::getline(stream, group);) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && (',' + controllers + ',').find(',' + controller + ',') == std::string::npos) continue;
    fs::path folder = root / "sys/fs/cgroup" / controllers;
    folders.push_back(folder);
    for (const fs::path& part : fs::path(group).relative_path()) folders.push_back(folder /= part);
  }
  return folders;
}

using CoreMask = std::array<cpu_set_t, 8>;  // One cpu_set_t ends at 1,024 cores.

/// Empty if the system does not tell.
CoreMask affinity_mask() {
  CoreMask mask{};
  sched_getaffinity(0, sizeof(mask), mask.data());
  return mask;
}

int affinity_cores() {
  const CoreMask mask = affinity_mask();
  const int cores = CPU_COUNT_S(sizeof(mask), mask.data());
  return cores > 0 ? cores : static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
}

struct MemoryFiles {
  const char* limit;
  const char* usage;
  const char* cache_prefix;
};

constexpr std::array<MemoryFiles, 3> kMemoryFiles = {{{"memory.max", "memory.current", ""},
                                                      {"memory.high", "memory.current", ""},
                                                      {"memory.limit_in_bytes", "memory.usage_in_bytes", "total_"}}};

/// What is left under `ulimit -v` and `ulimit -d`, which count memory that is mapped, be it used or not.
std::optional<std::int64_t> address_space_left(const fs::path& root) {
  std::optional<std::int64_t> left;
  for (const auto& [resource, usage] : {std::pair(RLIMIT_AS, "VmSize:"), std::pair(RLIMIT_DATA, "VmData:")}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur > INT64_MAX) continue;
    const std::int64_t used = read_statistic(root / "proc/self/status", usage).value_or(0) * 1024;
    left = std::clamp<std::int64_t>(static_cast<std::int64_t>(limit.rlim_cur) - used, 0, left.value_or(INT64_MAX));
  }
  return left;
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

/// Limits on processes count those of other programs too, so the only way to know is to try.
int count_threads_that_start(int wanted) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{256} << 10);
  std::mutex gate;
  std::vector<pthread_t> started;
  {
    const std::lock_guard closed(gate);
    const auto wait = [](void* mutex) -> void* {
      const std::lock_guard pass(*static_cast<std::mutex*>(mutex));
      return nullptr;
    };
    for (pthread_t thread{}; std::ssize(started) < wanted && pthread_create(&thread, &attributes, wait, &gate) == 0;) {
      started.push_back(thread);
    }
  }
  for (const pthread_t thread : started) pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return static_cast<int>(started.size());
}

}  // namespace

int available_threads(const fs::path& root) {
  std::int64_t threads = affinity_cores();
  const auto limit_to = [&](std::optional<std::int64_t> quota, std::optional<std::int64_t> period) {
    if (quota && period > 0) threads = std::min(threads, (*quota + *period - 1) / *period);
  };
  for (const fs::path& group : control_groups(root, "cpu")) {
    limit_to(read_limit(group / "cpu.max"), read_limit(group / "cpu.max", 1));
    limit_to(read_limit(group / "cpu.cfs_quota_us"), read_limit(group / "cpu.cfs_period_us"));
  }
  return static_cast<int>(std::max<std::int64_t>(threads, 1));
}

int startable_threads(int wanted) {
  if (const std::optional<std::int64_t> left = address_space_left("/")) {
    // The threads' stacks get an eighth of the address space, and malloc's arenas, one for each thread, another.
    constexpr std::int64_t kThreadBytes = 8 << 20;
    wanted = static_cast<int>(std::clamp<std::int64_t>(*left / 8 / kThreadBytes, 1, wanted));
#ifdef M_ARENA_MAX  // Only glibc has such arenas.
    constexpr std::int64_t kArenaBytes = 64 << 20;
    mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<std::int64_t>(*left / 8 / kArenaBytes, 1, 4096)));
#endif
  }
  constexpr int kOtherThreads = 5;  // For reading, feeding, writing, progress and messages.
  return wanted == 1 ? 1 : std::max(1, 1 + count_threads_that_start(wanted - 1 + kOtherThreads) - kOtherThreads);
}

std::uint64_t available_memory(const fs::path& root) {
  const auto kibibytes = read_statistic(root / "proc/meminfo", "MemAvailable:");
  std::int64_t bytes = kibibytes ? *kibibytes * 1024 : sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const fs::path& group : control_groups(root, "memory")) {
    for (const MemoryFiles& files : kMemoryFiles) {
      const auto limit = read_limit(group / files.limit);
      if (!limit) continue;
      // Usage includes cached files, which the system gives up on demand.
      std::int64_t used = read_limit(group / files.usage).value_or(0);
      for (const std::string cache : {"active_file", "inactive_file"}) {
        used -= read_statistic(group / "memory.stat", files.cache_prefix + cache).value_or(0);
      }
      bytes = std::min(bytes, *limit - std::clamp<std::int64_t>(used, 0, *limit));
    }
  }
  return static_cast<std::uint64_t>(std::min(bytes, address_space_left(root).value_or(bytes)));
}

std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

void name_this_thread(const char* name) { pthread_setname_np(pthread_self(), name); }

std::string name_of_this_process() { return host_name() + '.' + std::to_string(getpid()); }

bool has_ended(const std::string& process) {
  const std::string prefix = host_name() + '.';
  const std::optional<int> id = process.starts_with(prefix) ? number_in(process.substr(prefix.size())) : std::nullopt;
  return id > 0 && kill(*id, 0) != 0 && errno == ESRCH;
}

bool has_huge_pages(const fs::path& root) {
  constexpr int kDisabledEvenIfAskedFor = 1;
  if (prctl(PR_GET_THP_DISABLE, 0L, 0L, 0L, 0L) == kDisabledEvenIfAskedFor) return false;
  const fs::path folder = root / "sys/kernel/mm/transparent_hugepage";
  // Since Linux 6.8 each size has a switch of its own. Before, there was one size, which is larger on some ARM systems.
  std::optional<std::string> mode = read_choice(folder / "hugepages-2048kB/enabled");
  if (!mode && read_limit(folder / "hpage_pmd_size") > std::int64_t{kHugePageBytes}) return false;
  if (!mode || mode == "inherit") mode = read_choice(folder / "enabled");
  return mode == "always" || mode == "madvise";
}

NumaNodes own_numa_nodes(const fs::path& root) {
  const CoreMask mask = affinity_mask();
  const auto is_own = [&](int core) { return CPU_ISSET_S(core, sizeof(mask), mask.data()); };
  const fs::path folder = root / "sys/devices/system/node";
  NumaNodes nodes;
  for (const int node : read_list(folder / "online")) {
    nodes.set(node, std::ranges::any_of(read_list(folder / ("node" + std::to_string(node)) / "cpulist"), is_own));
  }
  if (nodes.none()) nodes.set(0);
  return nodes;
}

}  // namespace slidestar
