#include "pdb/folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <map>
#include <random>
#include <stdexcept>
#include <utility>

#include "core/system/files.h"
#include "pdb/generator.h"

namespace slidestar {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTableExtension = ".pdb";
constexpr double kEntriesPerCoreSecond = 8e7;
constexpr double kCohortsPerCoreSecond = 1e5;

fs::path default_folder() {
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return fs::path(value != nullptr ? value : "");
  };
  if (fs::path chosen = variable("SLIDESTAR_TABLES"); !chosen.empty()) return chosen;
  if (const fs::path cache = variable("XDG_CACHE_HOME"); cache.is_absolute()) return cache / "slidestar";
  if (const fs::path home = variable("HOME"); !home.empty()) return home / ".cache" / "slidestar";
  return {};
}

bool is_worth_a_file(const Pattern& pattern) { return pattern.tile_count() > 1; }

fs::path table_path(const fs::path& folder, const Pattern& pattern) {
  return folder / (pattern.name() + kTableExtension);
}

bool is_stored(const fs::path& folder, const Pattern& pattern) {
  std::error_code unreadable;
  return !folder.empty() && fs::exists(table_path(folder, pattern), unreadable);
}

// Counting the cohorts can take seconds, too long for a mere estimate, so this counts the regions of a sample of sets.
PdbHeader estimated_header(const Pattern& pattern) {
  constexpr int kSamples = 500;
  const CellShifter shifter(pattern.size);
  std::vector<int> cells = cells_of(all_cells(pattern.size));
  std::minstd_rand random;
  double cohorts = 0;
  for (int sample = 0; sample < kSamples; ++sample) {
    std::ranges::shuffle(cells, random);
    CellSet occupied = 0;
    for (int tile = 0; tile < pattern.tile_count(); ++tile) occupied |= cell_bit(cells[tile]);
    for (CellSet left = all_cells(pattern.size) ^ occupied; left != 0; cohorts += 1.0 / kSamples) {
      left ^= shifter.region(occupied, std::countr_zero(left));
    }
  }
  for (int tile = 0; tile < pattern.tile_count(); ++tile) cohorts *= (pattern.size.cells() - tile) / (tile + 1.0);
  return {.pattern = pattern, .cohorts = static_cast<std::uint32_t>(cohorts)};
}

std::string bytes_in_words(std::uint64_t bytes) {
  const double megabytes = static_cast<double>(bytes) / 1e6;
  return megabytes < 1000 ? fmt::format("{:.0f} MB", std::ceil(megabytes)) : fmt::format("{:.1f} GB", megabytes / 1000);
}

// Opens the databases of one configuration, and builds those that are missing or damaged.
class Loader {
 public:
  Loader(const FolderConfig& config, std::function<BuildCost()> cost) : config_(config), cost_(std::move(cost)) {}

  std::unique_ptr<const PatternDatabase> open(const Pattern& pattern) {
    std::shared_ptr<const Cohorts>& cohorts = cohorts_[pattern.tile_count()];
    if (!is_stored(config_.path, pattern) && is_worth_a_file(pattern)) announce_build();
    if (!cohorts) cohorts = std::make_shared<Cohorts>(pattern.size, pattern.tile_count());
    return is_worth_a_file(pattern) ? open_or_build(pattern, cohorts)
                                    : std::make_unique<PatternDatabase>(pattern, cohorts);
  }

 private:
  void notice(const std::string& message) const {
    if (config_.on_notice) config_.on_notice(message);
  }

  void announce_build() {
    if (std::exchange(announced_, true)) return;
    const fs::path& folder = config_.path;
    if (folder.empty()) throw std::runtime_error("there is no folder for the tables: set SLIDESTAR_TABLES or HOME");
    const BuildCost cost = cost_();
    const auto require = [](const char* what, std::uint64_t needed, std::uint64_t available) {
      if (needed <= available) return;
      throw std::runtime_error(fmt::format("the tables need {} of {}, and {} is available: choose a smaller partition",
                                           bytes_in_words(needed), what, bytes_in_words(available)));
    };
    require("memory to build", cost.memory_bytes, config_.available_memory);
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw std::system_error(error, "cannot create the folder for the tables, " + folder.string());
    require("disk", cost.disk_bytes, fs::space(folder).available);
    notice(fmt::format("building tables in {}, once: about {:.0f} core-seconds, {} of memory and {} of disk",
                       folder.string(), std::ceil(cost.core_seconds), bytes_in_words(cost.memory_bytes),
                       bytes_in_words(cost.disk_bytes)));
  }

  std::unique_ptr<const PatternDatabase> open_or_build(const Pattern& pattern,
                                                       const std::shared_ptr<const Cohorts>& cohorts) {
    const fs::path path = table_path(config_.path, pattern);
    const auto try_open = [&](bool tell) -> std::unique_ptr<const PatternDatabase> {
      try {
        if (is_stored(config_.path, pattern)) return std::make_unique<PatternDatabase>(path, pattern, cohorts);
      } catch (const DamagedPdb& fault) {
        if (tell) notice(fmt::format("{} is damaged ({}), and will be built again", path.string(), fault.what()));
      }
      return nullptr;
    };
    if (auto table = try_open(true)) return table;

    // The lock file is never deleted: two processes could then lock two different files of one name.
    const File lock(config_.path / "lock", File::kUpdate);
    if (!lock.try_lock()) {
      notice("waiting for another process that is building tables in " + config_.path.string());
      lock.lock();
    }
    if (auto table = try_open(false)) return table;
    build(pattern, *cohorts, path);
    return std::make_unique<PatternDatabase>(path, pattern, cohorts);
  }

  void build(const Pattern& pattern, const Cohorts& cohorts, const fs::path& path) const {
    const GeneratedPdb table = generate_pdb(pattern, cohorts, [&](double fraction) {
      if (config_.on_progress) config_.on_progress(path.filename().string(), fraction);
    });
    // Under the lock one scratch name will do, and the next build takes away what a killed one left.
    write_atomically(path, config_.path / "unfinished", {encode_pdb_header(table.header), table.payload()});
  }

  const FolderConfig& config_;
  std::function<BuildCost()> cost_;
  std::map<int, std::shared_ptr<const Cohorts>> cohorts_;
  bool announced_ = false;
};

}  // namespace

PdbFolder::PdbFolder(FolderConfig config) : config_(std::move(config)) {
  if (config_.path.empty()) config_.path = default_folder();
}

BuildCost PdbFolder::cost_of_missing(const PdbConfig& pdbs) const {
  BuildCost cost;
  for (const Pattern& pattern : pdbs.patterns()) {
    if (!is_worth_a_file(pattern) || is_stored(path(), pattern)) continue;
    const PdbHeader header = estimated_header(pattern);
    cost.memory_bytes = std::max(cost.memory_bytes, generation_bytes(header));
    cost.disk_bytes += header.file_bytes();
    cost.core_seconds += static_cast<double>(header.payload_bytes()) * 8 / kEntriesPerCoreSecond +
                         header.cohorts / kCohortsPerCoreSecond;
  }
  cost.memory_bytes = std::max(cost.memory_bytes, cost.disk_bytes);
  return cost;
}

std::unique_ptr<const PdbCollection> PdbFolder::load(const PdbConfig& pdbs) const {
  Loader loader(config_, [&] { return cost_of_missing(pdbs); });
  const auto open = [&](const Pattern& pattern) { return loader.open(pattern); };
  return std::make_unique<PdbCollection>(pdbs, open, config_.kernel);
}

std::vector<StoredPdb> PdbFolder::list() const {
  std::vector<StoredPdb> tables;
  if (!fs::exists(path())) return tables;
  for (const fs::directory_entry& entry : fs::directory_iterator(path())) {
    if (entry.path().extension() != kTableExtension) continue;
    StoredPdb& table = tables.emplace_back();
    table.file = entry.path();
    try {
      table.bytes = entry.file_size();
      const PdbHeader header = read_pdb_header(table.file);
      table.size = header.pattern.size;
      table.cells = cells_of(header.pattern.homes);
      table.entries = header.entries;
      table.mean = static_cast<double>(header.value_sum) / static_cast<double>(header.entries);
      table.max = static_cast<int>(header.max_value);
    } catch (const std::runtime_error& fault) {
      table.fault = fault.what();
    }
  }
  std::ranges::sort(tables, {}, &StoredPdb::file);
  return tables;
}

std::optional<std::string> PdbFolder::verify(const fs::path& file) const {
  try {
    const Pattern pattern = read_pdb_header(file).pattern;
    if (file.stem() != pattern.name()) return "it holds another pattern than its name says";
    const auto cohorts = std::make_shared<Cohorts>(pattern.size, pattern.tile_count());
    const PatternDatabase stored(file, pattern, cohorts);
    const GeneratedPdb fresh = generate_pdb(pattern, *cohorts, [&](double fraction) {
      if (config_.on_progress) config_.on_progress(file.filename().string(), fraction);
    });
    if (fresh.header == stored.header() &&
        std::memcmp(fresh.payload().data(), stored.payload().data(), fresh.payload().size()) == 0) {
      return std::nullopt;
    }
    return "it differs from a table generated afresh";
  } catch (const DamagedPdb& fault) {
    return fault.what();
  }
}

}  // namespace slidestar
