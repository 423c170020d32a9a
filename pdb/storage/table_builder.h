// Builds the files of either kind of database: tells the user the cost, and writes safely beside other processes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>

#include "pdb/collection.h"
#include "slidestar/notice.h"

namespace slidestar {

struct FolderConfig {
  std::filesystem::path path;                   ///< Empty: $SLIDESTAR_TABLES, else slidestar in the XDG cache folder.
  std::uint64_t available_memory = UINT64_MAX;  ///< A build that needs more is refused.
  std::function<void(const Notice&)> on_notice{};
  std::function<void(const std::string& table, double fraction)> on_progress{};
  const KernelKind& kernel = chosen_kernel();

  void notice(Notice::Kind kind, const std::string& text) const {
    if (on_notice) on_notice({kind, text});
  }

  /// on_progress for one file.
  [[nodiscard]] std::function<void(double)> progress_of(const std::filesystem::path& file) const;
};

/// An estimate for the databases of a configuration that are not stored yet.
struct BuildCost {
  std::uint64_t disk_bytes = 0;
  std::uint64_t memory_bytes = 0;
  double core_seconds = 0;
  std::uint64_t stored_bytes = 0;  ///< Of the others.

  /// For building the missing ones and loading the others.
  [[nodiscard]] double seconds(int threads) const;
  /// A wait that is not infinite allows no build of a file.
  [[nodiscard]] bool is_within(double most_seconds, int threads) const;
  [[nodiscard]] std::string in_words() const;
};

/// Databases that can be neither read nor built. The message names the path and the cause.
class TablesUnavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string bytes_in_words(std::uint64_t bytes);

/// Whether the file is there. Where there is no folder at all, it is not.
bool has_table(const std::filesystem::path& file);

class TableBuilder {
 public:
  using Write = std::function<void(std::span<const std::byte> header, std::span<const std::byte> payload)>;
  using Build = std::function<void(const std::function<void(double)>& on_progress, const Write& write)>;

  /// `cost_of_missing` is that of all the files that the user will wait for. `remedy` ends an error for lack of room.
  TableBuilder(const FolderConfig& config, std::function<BuildCost()> cost_of_missing, const char* remedy)
      : config_(config), cost_of_missing_(std::move(cost_of_missing)), remedy_(remedy) {}

  /// Tells the user once, and throws if the machine lacks the room.
  void announce_if_missing(const std::filesystem::path& file);

  /// Returns open(file), which throws DamagedPdb. If the file is missing or damaged, it first calls `build`.
  [[nodiscard]] auto open_or_build(const std::filesystem::path& file, const auto& open, const Build& build) const {
    decltype(open(file)) table;
    open_or_build_file(
        file, [&] { table = open(file); }, build);
    return table;
  }

 private:
  void open_or_build_file(const std::filesystem::path& file, const std::function<void()>& open,
                          const Build& build) const;

  const FolderConfig& config_;
  const std::function<BuildCost()> cost_of_missing_;
  const char* const remedy_;
  bool announced_ = false;
};

}  // namespace slidestar
