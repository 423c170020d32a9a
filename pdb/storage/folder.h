// The folder of pattern databases: finds, checks, builds and lists their files. Several processes may share a folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "pdb/collection.h"
#include "pdb/variant/database.h"
#include "slidestar/notice.h"

namespace slidestar {

struct FolderConfig {
  std::filesystem::path path;                   ///< Empty: $SLIDESTAR_TABLES, else slidestar in the XDG cache folder.
  std::uint64_t available_memory = UINT64_MAX;  ///< A build that needs more is refused.
  std::function<void(const Notice&)> on_notice{};
  std::function<void(const std::string& table, double fraction)> on_progress{};
  const KernelKind& kernel = chosen_kernel();
};

/// Databases that can be neither read nor built. The message names the path and the cause.
class TablesUnavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct StoredPdb {
  std::filesystem::path file;
  std::uint64_t bytes = 0;
  std::string fault;  ///< Empty if the header is valid; the fields below are set only then.
  Size size;
  std::vector<int> cells;  ///< The homes of the pattern's tiles.
  std::uint64_t entries = 0;
  double mean = 0;
  int max = 0;
};

/// Builds in the caller's arena. Safe to use from any thread.
class PdbFolder {
 public:
  explicit PdbFolder(FolderConfig config);

  [[nodiscard]] const std::filesystem::path& path() const { return config_.path; }

  /// Reads no file and creates nothing.
  [[nodiscard]] BuildCost cost_of_missing(const PdbConfig& pdbs) const;
  /// Checks the configuration's databases, and builds those that are missing or damaged. A database that is in use is
  /// shared. Throws TablesUnavailable, or std::runtime_error if there can be no folder at all.
  [[nodiscard]] std::unique_ptr<const PdbCollection> load(const PdbConfig& pdbs) const;
  /// The same two for a variant of the puzzle. There is a database for each group, in their order.
  [[nodiscard]] BuildCost cost_of_missing(const std::vector<VariantGroup>& groups) const;
  [[nodiscard]] VariantPdbs load(const std::vector<VariantGroup>& groups) const;

  /// In order of name. A folder that does not exist is empty.
  [[nodiscard]] std::vector<StoredPdb> list() const;
  /// Generates the database afresh and compares every bit. Returns the fault, or nothing if the file is right.
  [[nodiscard]] std::optional<std::string> verify(const std::filesystem::path& file) const;

 private:
  class Loader;

  FolderConfig config_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::weak_ptr<const DistanceTable>> opened_;  ///< By the file's name.
};

}  // namespace slidestar
