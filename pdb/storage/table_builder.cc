#include "pdb/storage/table_builder.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <memory>
#include <thread>
#include <utility>

#include "core/system/files.h"
#include "core/system/resources.h"
#include "core/threads/parallel_for.h"

namespace slidestar {
namespace {

namespace fs = std::filesystem;

// The lock file is never deleted: two processes could then lock two different files of one name. It may belong to
// another user, and locking needs no right to write. Null if it cannot even be read.
std::unique_ptr<const File> open_lock(const fs::path& folder) {
  for (const File::Mode mode : {File::kUpdate, File::kRead}) {
    try {
      return std::make_unique<File>(folder / "lock", mode);
    } catch (const std::system_error&) {
      continue;
    }
  }
  return nullptr;
}

// The lock only saves time. Some file systems have none, and on others it excludes only the processes of one host.
void wait_for(const File& lock, const FolderConfig& config) {
  if (lock.try_lock() != File::kBusy) return;
  config.notice(Notice::Kind::kWaitingForTables,
                "waiting for another process that is building tables in " + config.path.string());
  while (lock.try_lock() == File::kBusy) {
    SharedTask::stop_if_requested();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

constexpr std::string_view kScratchPrefix = "unfinished.";

// Where a table is written until it is whole. The name says which process writes it.
fs::path scratch_file(const fs::path& folder) {
  return scratch_name(folder / (std::string(kScratchPrefix) + name_of_this_process()));
}

// Only its age tells the file of a killed build from one that another host is writing. A day is far more than a write
// takes, or than the hosts' clocks differ. Containers may share a host's name, but then they share its locks too.
void remove_dead_scratch_files(const fs::path& folder, bool has_lock) {
  const auto a_day_ago = fs::file_time_type::clock::now() - std::chrono::days(1);
  std::error_code unlisted;
  for (fs::directory_iterator file(folder, unlisted); file != fs::directory_iterator(); file.increment(unlisted)) {
    const std::string name = file->path().filename();
    if (name != "unfinished" && !(name.starts_with(kScratchPrefix) && name.ends_with(".tmp"))) continue;
    const std::string drafted = target_of_draft(name);
    const bool is_killed =
        has_lock && drafted.starts_with(kScratchPrefix) && has_ended(drafted.substr(kScratchPrefix.size()));
    std::error_code error;
    const fs::file_time_type written = file->last_write_time(error);
    if (is_killed || (!error && written < a_day_ago)) fs::remove(*file, error);
  }
}

}  // namespace

std::function<void(double)> FolderConfig::progress_of(const fs::path& file) const {
  return [this, name = file.filename().string()](double fraction) {
    if (on_progress) on_progress(name, fraction);
  };
}

double BuildCost::seconds(int threads) const {
  constexpr double kBytesLoadedPerSecond = 2e9;
  return core_seconds / threads + static_cast<double>(stored_bytes) / kBytesLoadedPerSecond;
}

bool BuildCost::is_within(double most_seconds, int threads) const {
  return std::isinf(most_seconds) || (disk_bytes == 0 && seconds(threads) <= most_seconds);
}

std::string BuildCost::in_words() const {
  return fmt::format("about {:.0f} core-seconds, {} of memory and {} of disk", std::ceil(core_seconds),
                     bytes_in_words(memory_bytes), bytes_in_words(disk_bytes));
}

std::string bytes_in_words(std::uint64_t bytes) {
  const double megabytes = static_cast<double>(bytes) / 1e6;
  return megabytes < 1000 ? fmt::format("{:.0f} MB", std::ceil(megabytes)) : fmt::format("{:.1f} GB", megabytes / 1000);
}

bool has_table(const fs::path& file) {
  std::error_code unreadable;
  return file.has_parent_path() && fs::exists(file, unreadable);
}

void TableBuilder::announce_if_missing(const fs::path& file) {
  const fs::path& folder = config_.path;
  if (has_table(file) || std::exchange(announced_, true)) return;
  if (folder.empty()) throw std::runtime_error("there is no folder for the tables: set SLIDESTAR_TABLES or HOME");
  const BuildCost cost = cost_of_missing_();
  const auto require = [&](const char* what, std::uint64_t needed, std::uint64_t available) {
    if (needed <= available) return;
    throw TablesUnavailable(fmt::format("the tables need {} of {}, and {} is available{}", bytes_in_words(needed), what,
                                        bytes_in_words(available), remedy_));
  };
  require("memory to build", cost.memory_bytes, config_.available_memory);
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw std::runtime_error(
        fmt::format("cannot create the folder for the tables, {}: {}", folder.string(), error.message()));
  }
  check_writable(file);
  require("disk", cost.disk_bytes, fs::space(folder).available);
  config_.notice(Notice::Kind::kBuildingTables,
                 fmt::format("building tables in {}, once: {}", folder.string(), cost.in_words()));
}

void TableBuilder::open_or_build_file(const fs::path& file, const std::function<void()>& open,
                                      const Build& build) const {
  const auto try_open = [&](bool tell) {
    if (!has_table(file)) return false;
    try {
      open();
      return true;
    } catch (const DamagedPdb& fault) {
      if (tell) {
        config_.notice(Notice::Kind::kDamagedTable,
                       fmt::format("{} is damaged ({}), and will be built again", file.string(), fault.what()));
      }
      return false;
    }
  };
  remove_dead_scratch_files(config_.path, /*has_lock=*/false);  // There may never be another build.
  if (try_open(true)) return;

  check_writable(scratch_name(file));
  const std::unique_ptr<const File> lock = open_lock(config_.path);
  if (lock) wait_for(*lock, config_);
  remove_dead_scratch_files(config_.path, lock && lock->try_lock() == File::kTaken);
  if (try_open(false)) return;
  build(config_.progress_of(file), [&](std::span<const std::byte> header, std::span<const std::byte> payload) {
    Draft draft(file, scratch_file(config_.path));
    draft.write(header);
    draft.write(payload);
    draft.commit();
  });
  open();
}

}  // namespace slidestar
