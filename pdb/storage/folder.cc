#include "pdb/storage/folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <thread>
#include <utility>

#include "core/search/search.h"
#include "core/system/files.h"
#include "core/system/resources.h"
#include "core/threads/parallel_for.h"

namespace slidestar {
namespace {

namespace fs = std::filesystem;

fs::path default_folder() {
  if (fs::path chosen = environment_variable("SLIDESTAR_TABLES"); !chosen.empty()) return chosen;
  if (const fs::path cache = environment_variable("XDG_CACHE_HOME"); cache.is_absolute()) return cache / "slidestar";
  if (const fs::path home = environment_variable("HOME"); !home.empty()) return home / ".cache" / "slidestar";
  return {};
}

std::vector<TableDescription> tables_of(const PdbConfig& pdbs, SharedCohorts& cohorts) {
  std::vector<TableDescription> tables;
  for (const Pattern& pattern : pdbs.patterns()) tables.push_back(describe(pattern, cohorts));
  return tables;
}

/// Each once, though several groups may share it.
std::vector<TableDescription> tables_of(const std::vector<VariantGroup>& groups) {
  std::vector<TableDescription> tables;
  for (const VariantGroup& group : groups) {
    TableDescription table = describe(group.pattern);
    if (std::ranges::count(tables, table.file_name, &TableDescription::file_name) == 0)
      tables.push_back(std::move(table));
  }
  return tables;
}

/// Where there is no folder at all, nothing is stored.
bool is_stored(const fs::path& folder, const TableDescription& table) {
  std::error_code unreadable;
  return table.is_worth_a_file && !folder.empty() && fs::exists(folder / table.file_name, unreadable);
}

BuildCost cost_of(const std::vector<TableDescription>& tables, const fs::path& folder) {
  BuildCost sum;
  for (const TableDescription& table : tables) {
    if (is_stored(folder, table)) {
      std::error_code unreadable;
      const std::uint64_t bytes = fs::file_size(folder / table.file_name, unreadable);
      sum.stored_bytes += unreadable ? 0 : bytes;
    } else {
      const BuildCost cost = table.cost();
      sum.memory_bytes = std::max(sum.memory_bytes, cost.memory_bytes);
      sum.disk_bytes += cost.disk_bytes;
      sum.core_seconds += cost.core_seconds;
    }
  }
  return sum;
}

DistanceTable::OnProgress progress_of(const TableDescription& table, const FolderConfig& config) {
  return [&](double fraction) {
    if (config.on_progress) config.on_progress(table.file_name, fraction);
  };
}

/// Returns what `load` does, and gives its failures one type.
auto or_unavailable(const fs::path& folder, const auto& load) try {
  return load();
} catch (const std::system_error& error) {
  throw TablesUnavailable(error.what());
} catch (const DamagedPdb& fault) {
  throw TablesUnavailable(
      fmt::format("a table that was just written to {} is damaged: {}", folder.string(), fault.what()));
} catch (const std::bad_alloc&) {
  throw TablesUnavailable("the tables do not fit the memory: choose a smaller partition");
}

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

/// Fills in what the file's header says, and describes the table that it names. `cohorts` must outlive the description.
TableDescription read_header(StoredPdb& table, SharedCohorts& cohorts) {
  const auto note = [&](const auto& header, Size size, const auto& homes) {
    table.size = size;
    table.cells = cells_of(homes);
    table.entries = header.entries;
    table.mean = static_cast<double>(header.value_sum) / static_cast<double>(header.entries);
    table.max = static_cast<int>(header.max_value);
  };
  const File file(table.file, File::kRead);
  if (table.file.extension() == VariantPdb::kExtension) {
    const VariantPdbHeader header = VariantPdbHeader::read(file);
    note(header, header.pattern.variant().size, header.pattern.variant().target.tiles);
    return describe(header.pattern);
  }
  const PdbHeader header = PdbHeader::read(file);
  note(header, header.pattern.size, header.pattern.homes);
  return describe(header.pattern, cohorts);
}

}  // namespace

/// Opens some tables, and builds those that are missing or damaged. It tells the user the cost, and writes safely
/// beside other processes.
class PdbFolder::Loader {
 public:
  /// `cost_of_missing` is that of all the tables that the user will wait for. `remedy` ends an error for lack of room.
  Loader(const PdbFolder& folder, std::function<BuildCost()> cost_of_missing, const char* remedy)
      : folder_(folder), path_(folder.path()), cost_of_missing_(std::move(cost_of_missing)), remedy_(remedy) {}

  /// Each is let go once it is built, so that the next build has all the memory.
  void build_missing(const std::vector<TableDescription>& tables) {
    constexpr double kSecondsBetweenNotices = 30;
    Clock::time_point told_at = Clock::now();
    for (const TableDescription& table : tables) {
      if (!table.is_worth_a_file || is_stored(path_, table)) continue;
      if (seconds_since(told_at) >= kSecondsBetweenNotices) {
        tell(Notice::Kind::kBuildingTables,
             fmt::format("building tables: {} are left", bytes_in_words(cost_of_missing_().disk_bytes)));
        told_at = Clock::now();
      }
      open<DistanceTable>(table);
    }
  }

  /// `Database` is the kind that `table` describes.
  template <class Database>
  std::shared_ptr<const Database> open(const TableDescription& table) {
    std::shared_ptr<const DistanceTable> opened = share(table, nullptr);
    if (!opened) opened = share(table, table.is_worth_a_file ? open_or_build(table) : table.generate([](double) {}));
    return std::static_pointer_cast<const Database>(opened);
  }

 private:
  /// The table of this description that is in use. If there is none, `fresh` becomes it.
  std::shared_ptr<const DistanceTable> share(const TableDescription& table,
                                             std::shared_ptr<const DistanceTable> fresh) {
    const std::lock_guard lock(folder_.mutex_);
    std::erase_if(folder_.opened_, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<const DistanceTable>& opened = folder_.opened_[table.file_name];
    if (auto in_use = opened.lock()) return in_use;
    opened = fresh;
    return fresh;
  }

  std::unique_ptr<const DistanceTable> open_or_build(const TableDescription& table) {
    const fs::path file = path_ / table.file_name;
    if (!is_stored(path_, table) && !std::exchange(has_announced_, true)) announce_build(file);
    remove_dead_scratch_files(path_, /*has_lock=*/false);  // There may never be another build.
    if (auto stored = try_open(table, /*tell_damage=*/true)) return stored;

    check_writable(scratch_name(file));
    const std::unique_ptr<const File> lock = open_lock(path_);
    if (lock) wait_for(*lock);
    remove_dead_scratch_files(path_, lock && lock->try_lock() == File::kTaken);
    if (auto built_meanwhile = try_open(table, /*tell_damage=*/false)) return built_meanwhile;
    build(table);
    return table.open(File(file, File::kRead));
  }

  /// Null if the file is missing or damaged.
  [[nodiscard]] std::unique_ptr<const DistanceTable> try_open(const TableDescription& table, bool tell_damage) const {
    if (!is_stored(path_, table)) return nullptr;
    const fs::path file = path_ / table.file_name;
    try {
      return table.open(File(file, File::kRead));
    } catch (const DamagedPdb& fault) {
      if (tell_damage) {
        tell(Notice::Kind::kDamagedTable,
             fmt::format("{} is damaged ({}), and will be built again", file.string(), fault.what()));
      }
      return nullptr;
    }
  }

  /// Throws if the machine lacks the room.
  void announce_build(const fs::path& first_file) const {
    if (path_.empty()) throw std::runtime_error("there is no folder for the tables: set SLIDESTAR_TABLES or HOME");
    const BuildCost cost = cost_of_missing_();
    const auto require = [&](const char* what, std::uint64_t needed, std::uint64_t available) {
      if (needed <= available) return;
      throw TablesUnavailable(fmt::format("the tables need {} of {}, and {} is available{}", bytes_in_words(needed),
                                          what, bytes_in_words(available), remedy_));
    };
    require("memory to build", cost.memory_bytes, folder_.config_.available_memory);
    std::error_code error;
    fs::create_directories(path_, error);
    if (error) {
      throw std::runtime_error(
          fmt::format("cannot create the folder for the tables, {}: {}", path_.string(), error.message()));
    }
    check_writable(first_file);
    require("disk", cost.disk_bytes, fs::space(path_).available);
    tell(Notice::Kind::kBuildingTables,
         fmt::format("building tables in {}, once: {}", path_.string(), cost.in_words()));
  }

  /// The lock only saves time. Some file systems have none, and on others it excludes only the processes of one host.
  void wait_for(const File& lock) const {
    if (lock.try_lock() != File::kBusy) return;
    tell(Notice::Kind::kWaitingForTables, "waiting for another process that is building tables in " + path_.string());
    while (lock.try_lock() == File::kBusy) {
      SharedTask::stop_if_requested();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }

  void build(const TableDescription& table) const {
    const std::unique_ptr<const DistanceTable> fresh = table.generate(progress_of(table, folder_.config_));
    Draft draft(path_ / table.file_name, scratch_file(path_));
    draft.write(fresh->encoded_header());
    draft.write(fresh->payload());
    draft.commit();
  }

  void tell(Notice::Kind kind, const std::string& text) const {
    if (folder_.config_.on_notice) folder_.config_.on_notice({kind, text});
  }

  const PdbFolder& folder_;
  const fs::path& path_;
  const std::function<BuildCost()> cost_of_missing_;
  const char* const remedy_;
  bool has_announced_ = false;
};

PdbFolder::PdbFolder(FolderConfig config) : config_(std::move(config)) {
  if (config_.path.empty()) config_.path = default_folder();
}

BuildCost PdbFolder::cost_of_missing(const PdbConfig& pdbs) const {
  SharedCohorts cohorts;
  BuildCost cost = cost_of(tables_of(pdbs, cohorts), path());
  cost.memory_bytes = std::max(cost.memory_bytes, cost.disk_bytes);  // In the end all are loaded at once.
  return cost;
}

BuildCost PdbFolder::cost_of_missing(const std::vector<VariantGroup>& groups) const {
  return cost_of(tables_of(groups), path());
}

std::unique_ptr<const PdbCollection> PdbFolder::load(const PdbConfig& pdbs) const {
  return or_unavailable(path(), [&] {
    const auto cost = [&] { return cost_of_missing(pdbs); };
    Loader loader(*this, cost, ": choose a smaller partition");
    SharedCohorts cohorts;
    loader.build_missing(tables_of(pdbs, cohorts));
    const auto open = [&](const Pattern& pattern) { return loader.open<PatternDatabase>(describe(pattern, cohorts)); };
    return std::make_unique<PdbCollection>(pdbs, open, config_.kernel);
  });
}

VariantPdbs PdbFolder::load(const std::vector<VariantGroup>& groups) const {
  return or_unavailable(path(), [&] {
    const auto cost = [&] { return cost_of_missing(groups); };
    Loader loader(*this, cost, "");  // A variant does without by itself.
    loader.build_missing(tables_of(groups));
    VariantPdbs databases;
    for (const VariantGroup& group : groups) databases.push_back(loader.open<VariantPdb>(describe(group.pattern)));
    return databases;
  });
}

std::vector<StoredPdb> PdbFolder::list() const {
  std::vector<StoredPdb> tables;
  if (!fs::exists(path())) return tables;
  for (const fs::directory_entry& entry : fs::directory_iterator(path())) {
    const fs::path extension = entry.path().extension();
    if (extension != PatternDatabase::kExtension && extension != VariantPdb::kExtension) continue;
    StoredPdb& table = tables.emplace_back();
    table.file = entry.path();
    try {
      table.bytes = entry.file_size();
      SharedCohorts cohorts;
      read_header(table, cohorts);
    } catch (const std::runtime_error& fault) {
      table.fault = fault.what();
    }
  }
  std::ranges::sort(tables, {}, &StoredPdb::file);
  return tables;
}

std::optional<std::string> PdbFolder::verify(const fs::path& file) const try {
  StoredPdb listed;
  listed.file = file;
  SharedCohorts cohorts;
  const TableDescription table = read_header(listed, cohorts);
  const std::unique_ptr<const DistanceTable> stored = table.open(File(file, File::kRead));
  const std::unique_ptr<const DistanceTable> fresh = table.generate(progress_of(table, config_));
  const bool is_same = fresh->encoded_header() == stored->encoded_header() &&
                       std::memcmp(fresh->payload().data(), stored->payload().data(), fresh->payload().size()) == 0;
  return is_same ? std::nullopt : std::optional<std::string>("it differs from a table generated afresh");
} catch (const DamagedPdb& fault) {
  return fault.what();
}

}  // namespace slidestar
