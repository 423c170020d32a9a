#include "pdb/storage/folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <random>
#include <stdexcept>
#include <utility>

#include "core/search/search.h"
#include "core/system/files.h"
#include "pdb/generator.h"

namespace slidestar {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTableExtension = ".pdb";
constexpr const char* kVariantExtension = ".vpdb";
constexpr double kEntriesPerCoreSecond = 8e7;
constexpr double kVariantEntriesPerCoreSecond = 1.3e7;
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

bool is_worth_a_file(const VariantPattern& pattern) { return pattern.entries() > 1'000'000; }

fs::path table_path(const fs::path& folder, const VariantPattern& pattern) {
  return folder / (pattern.name() + kVariantExtension);
}

bool is_stored(const fs::path& folder, const auto& pattern) { return has_table(table_path(folder, pattern)); }

std::uint64_t stored_bytes(const fs::path& folder, const auto& pattern) {
  std::error_code unreadable;
  const std::uint64_t bytes = fs::file_size(table_path(folder, pattern), unreadable);
  return unreadable ? 0 : bytes;
}

/// The first group that has the same pattern as this one.
std::size_t first_alike(const std::vector<VariantGroup>& groups, const VariantGroup& group) {
  return std::ranges::find_if(groups,
                              [&](const auto& other) { return other.pattern.variant() == group.pattern.variant(); }) -
         groups.begin();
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

}  // namespace

// Opens the databases of one configuration, and builds those that are missing or damaged.
class PdbFolder::Loader {
 public:
  Loader(const PdbFolder& folder, const PdbConfig& pdbs) : folder_(folder), config_(folder.config_), pdbs_(pdbs) {}

  // Each is let go once it is built, so that the next build has all the memory.
  void build_missing() {
    constexpr double kSecondsBetweenNotices = 30;
    Clock::time_point told_at = Clock::now();
    for (const Pattern& pattern : pdbs_.patterns()) {
      if (!is_worth_a_file(pattern) || is_stored(config_.path, pattern)) continue;
      if (seconds_since(told_at) >= kSecondsBetweenNotices) {
        config_.notice(
            Notice::Kind::kBuildingTables,
            fmt::format("building tables: {} are left", bytes_in_words(folder_.cost_of_missing(pdbs_).disk_bytes)));
        told_at = Clock::now();
      }
      open(pattern);
    }
  }

  std::shared_ptr<const PatternDatabase> open(const Pattern& pattern) {
    if (auto known = share(pattern, nullptr)) return known;
    std::shared_ptr<const Cohorts>& cohorts = cohorts_[pattern.tile_count()];
    if (is_worth_a_file(pattern)) builder_.announce_if_missing(table_path(config_.path, pattern));
    if (!cohorts) cohorts = std::make_shared<Cohorts>(pattern.size, pattern.tile_count());
    return share(pattern, is_worth_a_file(pattern) ? open_or_build(pattern, cohorts)
                                                   : std::make_unique<PatternDatabase>(pattern, cohorts));
  }

 private:
  // The database of this pattern that is in use. If there is none, `fresh` becomes it.
  std::shared_ptr<const PatternDatabase> share(const Pattern& pattern, std::shared_ptr<const PatternDatabase> fresh) {
    const std::lock_guard lock(folder_.mutex_);
    std::weak_ptr<const PatternDatabase>& opened = folder_.opened_[pattern.name()];
    if (auto in_use = opened.lock()) return in_use;
    opened = fresh;
    return fresh;
  }

  std::unique_ptr<PatternDatabase> open_or_build(const Pattern& pattern,
                                                 const std::shared_ptr<const Cohorts>& cohorts) {
    const auto open = [&](const fs::path& path) { return std::make_unique<PatternDatabase>(path, pattern, cohorts); };
    return builder_.open_or_build(table_path(config_.path, pattern), open,
                                  [&](const auto& on_progress, const auto& write) {
                                    const GeneratedPdb table = generate_pdb(pattern, *cohorts, on_progress);
                                    write(encode_pdb_header(table.header), table.payload());
                                  });
  }

  const PdbFolder& folder_;
  const FolderConfig& config_;
  const PdbConfig& pdbs_;
  TableBuilder builder_{config_, [this] { return folder_.cost_of_missing(pdbs_); }, ": choose a smaller partition"};
  std::map<int, std::shared_ptr<const Cohorts>> cohorts_;
};

PdbFolder::PdbFolder(FolderConfig config) : config_(std::move(config)) {
  if (config_.path.empty()) config_.path = default_folder();
}

BuildCost PdbFolder::cost_of_missing(const PdbConfig& pdbs) const {
  BuildCost cost;
  for (const Pattern& pattern : pdbs.patterns()) {
    if (!is_worth_a_file(pattern)) continue;
    if (is_stored(path(), pattern)) {
      cost.stored_bytes += stored_bytes(path(), pattern);
      continue;
    }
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
  return or_unavailable(path(), [&] {
    Loader loader(*this, pdbs);
    loader.build_missing();
    const auto open = [&](const Pattern& pattern) { return loader.open(pattern); };
    return std::make_unique<PdbCollection>(pdbs, open, config_.kernel);
  });
}

BuildCost PdbFolder::cost_of_missing(const std::vector<VariantGroup>& groups) const {
  BuildCost cost;
  for (const VariantGroup& group : groups) {
    const VariantPattern& pattern = group.pattern;
    if (&groups[first_alike(groups, group)] != &group) continue;
    if (is_worth_a_file(pattern) && is_stored(path(), pattern)) {
      cost.stored_bytes += stored_bytes(path(), pattern);
      continue;
    }
    cost.memory_bytes = std::max(cost.memory_bytes, VariantPdb::generation_bytes(pattern));
    cost.disk_bytes += is_worth_a_file(pattern) ? kPdbHeaderBytes + VariantPdb::payload_bytes(pattern) : 0;
    cost.core_seconds += static_cast<double>(pattern.entries()) / kVariantEntriesPerCoreSecond;
  }
  return cost;
}

VariantPdbs PdbFolder::load(const std::vector<VariantGroup>& groups) const {
  TableBuilder builder(
      config_, [&] { return cost_of_missing(groups); }, "");  // A variant does without by itself.
  const auto open_or_build = [&](const VariantPattern& pattern) {
    if (!is_worth_a_file(pattern)) return std::make_shared<VariantPdb>(pattern, [](double) {});
    const fs::path table_file = table_path(path(), pattern);
    builder.announce_if_missing(table_file);
    const auto open = [](const fs::path& file) { return std::make_shared<VariantPdb>(File(file, File::kRead)); };
    return builder.open_or_build(table_file, open, [&](const auto& on_progress, const auto& write) {
      const VariantPdb table(pattern, on_progress);
      write(table.header().encode(), table.payload());
    });
  };
  return or_unavailable(path(), [&] {
    VariantPdbs tables;
    for (const VariantGroup& group : groups) {
      const std::size_t first = first_alike(groups, group);
      tables.push_back(first < tables.size() ? tables[first] : open_or_build(group.pattern));
    }
    return tables;
  });
}

std::vector<StoredPdb> PdbFolder::list() const {
  std::vector<StoredPdb> tables;
  if (!fs::exists(path())) return tables;
  for (const fs::directory_entry& entry : fs::directory_iterator(path())) {
    const fs::path extension = entry.path().extension();
    if (extension != kTableExtension && extension != kVariantExtension) continue;
    StoredPdb& table = tables.emplace_back();
    table.file = entry.path();
    const auto describe = [&](const auto& header, Size size, const auto& homes) {
      table.size = size;
      table.cells = cells_of(homes);
      table.entries = header.entries;
      table.mean = static_cast<double>(header.value_sum) / static_cast<double>(header.entries);
      table.max = static_cast<int>(header.max_value);
    };
    try {
      table.bytes = entry.file_size();
      if (extension == kTableExtension) {
        const PdbHeader header = read_pdb_header(table.file);
        describe(header, header.pattern.size, header.pattern.homes);
      } else {
        const auto header = VariantPdbHeader::read(File(table.file, File::kRead));
        describe(header, header.pattern.variant().size, header.pattern.variant().target.tiles);
      }
    } catch (const std::runtime_error& fault) {
      table.fault = fault.what();
    }
  }
  std::ranges::sort(tables, {}, &StoredPdb::file);
  return tables;
}

std::optional<std::string> PdbFolder::verify(const fs::path& file) const {
  const auto fault_unless = [](bool has_same_header, const auto& stored, const auto& fresh) {
    const bool is_same = has_same_header && std::memcmp(fresh.data(), stored.data(), fresh.size()) == 0;
    return is_same ? std::nullopt : std::optional<std::string>("it differs from a table generated afresh");
  };
  try {
    if (file.extension() == kVariantExtension) {
      const VariantPdb stored(File(file, File::kRead));
      const VariantPdb fresh(stored.header().pattern, config_.progress_of(file));
      return fault_unless(fresh.header().encode() == stored.header().encode(), stored.payload(), fresh.payload());
    }
    const Pattern pattern = read_pdb_header(file).pattern;
    if (file.stem() != pattern.name()) return "it holds another pattern than its name says";
    const auto cohorts = std::make_shared<Cohorts>(pattern.size, pattern.tile_count());
    const PatternDatabase stored(file, pattern, cohorts);
    const GeneratedPdb fresh = generate_pdb(pattern, *cohorts, config_.progress_of(file));
    return fault_unless(fresh.header == stored.header(), stored.payload(), fresh.payload());
  } catch (const DamagedPdb& fault) {
    return fault.what();
  }
}

}  // namespace slidestar
