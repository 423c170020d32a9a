#include "core/system/resources.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

int affinity_cores() {
  std::array<cpu_set_t, 8> mask{};  // One cpu_set_t ends at 1,024 cores.
  if (sched_getaffinity(0, sizeof(mask), mask.data()) != 0) return static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  return CPU_COUNT_S(sizeof(mask), mask.data());
}

struct MemoryFiles {
  const char* limit;
  const char* usage;
  const char* cache_prefix;
};

constexpr std::array<MemoryFiles, 3> kMemoryFiles = {{{"memory.max", "memory.current", ""},
                                                      {"memory.high", "memory.current", ""},
                                                      {"memory.limit_in_bytes", "memory.usage_in_bytes", "total_"}}};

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
  return static_cast<std::uint64_t>(bytes);
}

}  // namespace slidestar
