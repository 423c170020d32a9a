// The flags that several commands have. Each function binds its own to the settings that it is given.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/arguments/flags.h"
#include "tools/batch/batch.h"

namespace slidestar {

enum class Goals { kWhole, kWholeOrPartial };

void add_goal_and_size(Flags& flags, GoalSettings& settings, Flags::Text size_note, Goals goals);
/// Begins the section "Boards". Ctrl-C cancels their searches.
void add_boards(Flags& flags, BatchSettings& settings, Goals goals = Goals::kWholeOrPartial);
void add_keep(Flags& flags, BatchSettings& settings);

/// Begins the section "Search". `scope` says what the time is for.
void add_timeout(Flags& flags, Options& options, std::string_view scope, double default_seconds);
void add_partition(Flags& flags, Options& options);
void add_metric(Flags& flags, std::optional<Metric>& given, Options& options);
/// --within and --best-in
void add_best_effort(Flags& flags, Options& options);
void add_improve(Flags& flags, BatchSettings& settings);

/// Begins the section "Machine", which has the next two as well.
void add_machine(Flags& flags, SolverConfig& machine, Flags::Text default_threads = "all that the process may use");
void add_threads(Flags& flags, SolverConfig& machine, Flags::Text default_threads = "all that the process may use");
void add_tables(Flags& flags, SolverConfig& machine);

/// Begins the section "Output". The format is then that of --format, or of the file's name.
void add_output(Flags& flags, OutputSettings& output, bool has_formats = true);
void add_format(Flags& flags, OutputSettings& output);
/// The same section, with --notation and --progress-every.
void add_row_output(Flags& flags, BatchSettings& settings, bool writes_moves);

/// For `summary` and `merge`.
struct ResultFilesSettings {
  std::vector<std::string> files;
  std::uint64_t last_index = 0;  ///< Of the input; 0 if not given.
  OutputSettings output;
};

void add_result_files(Flags& flags, ResultFilesSettings& settings);

}  // namespace slidestar
