// `pdb build`, `pdb list` and `pdb verify`.
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include "core/goal_set.h"
#include "core/problem.h"
#include "core/search/search.h"
#include "core/system/resources.h"
#include "core/text/printable.h"
#include "parallel/strategy/method.h"
#include "pdb/partitions/presets.h"
#include "pdb/storage/folder.h"
#include "tools/arguments/shared_flags.h"
#include "tools/commands/commands.h"
#include "tools/process/console.h"
#include "tools/process/ending.h"
#include "tools/results/record.h"

namespace slidestar {
namespace {

struct PdbSettings : GoalSettings {
  std::optional<Metric> metric;
  Options options;
  SolverConfig machine;
  OutputSettings output;
};

PdbFolder open_folder(const PdbSettings& settings) {
  return PdbFolder({.path = settings.machine.tables,
                    .available_memory = available_memory(),
                    .on_notice = settings.machine.on_notice,
                    .on_progress = settings.machine.on_table_progress});
}

std::string table_line(const StoredPdb& table) {
  const std::string name = printable(table.file.filename().string());
  if (!table.fault.empty()) return fmt::format("{}  damaged: {}\n", name, printable(table.fault));
  return fmt::format("{}  {}  {:>8}  {:>13} entries  mean {:5.2f}  max {:2}  cells {}\n", name, table.size.to_string(),
                     rounded_bytes(table.bytes), with_commas(table.entries), table.mean, table.max,
                     absl::StrJoin(table.cells, ","));
}

Record table_record(const StoredPdb& table, Format format) {
  const bool is_sound = table.fault.empty();
  Record record(format);
  record.add("file", table.file.string())
      .add("bytes", table.bytes)
      .add("size", table.size.to_string(), is_sound)
      .add("cells", table.cells, is_sound)
      .add("entries", table.entries, is_sound)
      .add("mean", table.mean, is_sound)
      .add("max", table.max, is_sound)
      .add("error", table.fault, !is_sound);
  return record;
}

int run_pdb_build(const PdbSettings& settings) {
  const auto start = Clock::now();
  const Goal goal = settings.goal_or_default();
  const Size size = settings.size.value();
  const GoalSet set(goal, size);
  Options options = settings.options;
  options.goal = goal;
  method_of(options).check_goal(goal);
  const PdbFolder folder = open_folder(settings);
  bool has_stored = false;
  Solver(settings.machine).run([&] {
    const auto build = [&](const auto& tables) {
      std::ignore = folder.load(tables);
      has_stored = folder.cost_of_missing(tables).stored_bytes > 0;
    };
    const auto build_for = [&](const Board& solved, const Goal& wanted) {
      const Canonical canonical(solved);
      if (options.metric == Metric::kSingle && wanted.is_whole()) {
        return build(make_pdb_config(choose_partitions(canonical, options.partition)));
      }
      const Variant variant{canonical.puzzle().size, options.metric, canonical.target(wanted)};
      if (const int tiles = most_pattern_tiles(variant); tiles > 0) build(variant_groups(variant, tiles));
    };
    if (goal.is_whole()) {
      build_for(goal.board(size), goal);
    } else if (set.is_small(options.metric)) {
      for (const int blank : set.blank_cells())
        build_for(numbered_goal({size, blank}), Goal(numbered_goal({size, blank})));
    } else if (!goal.has_identical_tiles()) {
      build_for(numbered_goal({size, set.blank_cells().front()}), goal);
    }
  });
  const std::string subject =
      fmt::format("{}tables for {} with goal {}", options.metric == Metric::kMulti ? "multi-tile " : "",
                  settings.size->to_string(), goal.to_string());
  print_message(has_stored ? fmt::format("The {} are ready in {}. Took {}.", subject, folder.path().string(),
                                         rounded_duration(seconds_since(start)))
                           : fmt::format("No {} need to be stored.", subject));
  return kExitSuccess;
}

int run_pdb_list(const PdbSettings& settings) {
  const PdbFolder folder = open_folder(settings);
  const std::vector<StoredPdb> tables = folder.list();
  Output output(settings.output);
  std::uint64_t bytes = 0;
  for (const StoredPdb& table : tables) {
    if (settings.output.format == Format::kText) {
      output.write(table_line(table));
    } else {
      output.write(table_record(table, settings.output.format));
    }
    bytes += table.bytes;
  }
  print_message(
      fmt::format("{}, {}, in {}.", counted(tables.size(), "table"), rounded_bytes(bytes), folder.path().string()));
  return kExitSuccess;
}

int run_pdb_verify(const PdbSettings& settings) {
  const PdbFolder folder = open_folder(settings);
  if (!std::filesystem::is_directory(folder.path())) {
    throw std::runtime_error(fmt::format("cannot verify {}: there is no such folder", folder.path().string()));
  }
  const Solver solver(settings.machine);
  const std::vector<StoredPdb> tables = folder.list();
  Output output(settings.output);
  std::uint64_t bad = 0;
  for (const StoredPdb& table : tables) {
    std::optional<std::string> fault;
    solver.run([&] { fault = folder.verify(table.file); });
    throw_if_interrupted();
    output.write(printable(fmt::format("{}  {}", table.file.string(), fault ? "BAD: " + *fault : "ok")) + '\n');
    if (fault) {
      ++bad;
      print_error(table.file.string() + " is bad; delete it, and it is built again when needed");
    }
  }
  print_message(
      fmt::format("{} in {} verified, {} bad.", counted(tables.size(), "table"), folder.path().string(), bad));
  return bad > 0 ? kExitSomeFailed : kExitSuccess;
}

}  // namespace

void add_pdb_commands(Flags& program) {
  Flags& pdb = program.add_command("pdb", "Build, list and verify the pattern databases",
                                   "  slidestar pdb build --size 4x4\n  slidestar pdb list");

  Flags& build = pdb.add_command("build", "Generate the tables for a size and goal",
                                 "  slidestar pdb build --size 4x4\n"
                                 "  slidestar pdb build --size 4x4 --goal snail --partition 1-5/6-10/11-15");
  auto& to_build = build.runs<PdbSettings>(run_pdb_build);
  add_goal_and_size(build, to_build, "(required)", Goals::kWholeOrPartial);
  build.require("--size");
  add_metric(build, to_build.metric, to_build.options);
  add_partition(build, to_build.options);
  add_tables(build, to_build.machine);
  add_threads(build, to_build.machine);

  Flags& list = pdb.add_command("list", "Show the stored tables", "  slidestar pdb list");
  auto& to_list = list.runs<PdbSettings>(run_pdb_list);
  add_tables(list, to_list.machine);
  add_format(list, to_list.output);

  Flags& verify =
      pdb.add_command("verify", "Generate each stored table afresh and compare every bit", "  slidestar pdb verify");
  auto& to_verify = verify.runs<PdbSettings>(run_pdb_verify);
  add_tables(verify, to_verify.machine);
  add_threads(verify, to_verify.machine);
}

}  // namespace slidestar
