// The files that `solve` keeps beside its results. FILE.resume says which run they are from: the input, and the flags
// that bear on results. Threads, memory and the number of ranks may change from run to run.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/input/inputs.h"
#include "tools/results/schema.h"

namespace slidestar {

std::filesystem::path run_file_of(const std::filesystem::path& results);
/// Holds the results of --retry until they take their places in the file.
std::filesystem::path retried_file_of(const std::filesystem::path& results);
std::filesystem::path checkpoint_of(const std::filesystem::path& results, std::uint64_t index);
/// The index of the board, if the name is that of a checkpoint.
std::optional<std::uint64_t> index_of_checkpoint(const std::filesystem::path& name);

/// Those files, or standard input. Leaves out the side files that a pattern such as shard-* takes along.
std::vector<std::string> result_paths(const std::vector<std::string>& files);

/// Removes what a run that was killed has left of its next FILE.resume or checkpoint. The caller holds the file's lock.
void remove_drafts_of_side_files(const std::filesystem::path& results);

/// Removes the side files that would take the next contents of `results` for those of an earlier run.
void forget_run(const std::filesystem::path& results);

/// The value of each flag that bears on results, by its name.
using RunFlags = std::map<std::string, std::string>;

struct RunFile {
  static constexpr int kVersion = 2;
  static constexpr std::string_view kNothingHashed = "0000000000000000";

  /// Reads all the input files. `inputs` must have been looked into.
  static RunFile describe(const InputSettings& settings, const Inputs& inputs, RunFlags flags, RunFlags defaults);
  /// Nothing if the side file is missing, damaged or of a later version. Throws if it cannot be read.
  static std::optional<RunFile> read(const std::filesystem::path& results);
  /// The same for results that may have been gzipped since.
  static std::optional<RunFile> find(const std::filesystem::path& results);
  void write(const std::filesystem::path& results) const;

  /// Version 1 has the goal of the shard's first board.
  [[nodiscard]] bool names_first_goal_of_input() const { return version > 1 || shard().first == 1; }
  /// Empty if it is not recorded.
  [[nodiscard]] std::string flag(const std::string& name) const { return flags.contains(name) ? flags.at(name) : ""; }
  [[nodiscard]] Shard shard() const;
  [[nodiscard]] Format format() const;

  /// Takes from `now`, a run of the same shard, what this one has not recorded. `next` is that shard's first board.
  void complete_from(const RunFile& now, const Query* next);
  /// Whether each index stands for the same board and goal in both, provided that no input is a pipe.
  [[nodiscard]] bool has_input_of(const RunFile& now) const;
  /// Why `now` cannot carry on this run, and what to do about it. Empty if it can.
  [[nodiscard]] std::string obstacle_to(const RunFile& now, bool is_retry) const;

  int version = kVersion;
  std::string input;        ///< A hash of the boards that can be read twice, which those of a pipe cannot.
  std::string first_board;  ///< This and the next are of the whole input, and empty if it never came.
  std::string first_goal;
  bool is_goal_given = false;  ///< By --goal, so that all boards have it.
  RunFlags flags;
  RunFlags defaults;  ///< Of a run that is described, not read. They stand for the flags that a file lacks.

  // Known once the input has ended.
  std::uint64_t boards = 0;
  std::string piped_input;  ///< A checksum of what a shard has read from pipes.

  // The latest --retry.
  std::string retry_timeout;
  std::uint64_t retried_up_to = 0;  ///< The last board that it answered, if it was stopped before its end.
};

}  // namespace slidestar
