// `inspect`: each board as it was read, with what can be said about it without a search.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "parallel/questions/give_up.h"
#include "parallel/strategy/board_search.h"
#include "tools/arguments/shared_flags.h"
#include "tools/arguments/solver_setup.h"
#include "tools/commands/commands.h"
#include "tools/results/writer.h"

namespace slidestar {
namespace {

struct InspectSettings : BatchSettings {
  std::vector<Heuristic> heuristics;
};

/// The value of a heuristic that --heuristic or --partition adds to the usual ones.
struct AddedValue {
  Heuristic heuristic;
  std::optional<double> value{};  ///< Tables have none for an unsolvable board.
};

std::vector<AddedValue> added_heuristics(const InspectSettings& settings) {
  const auto is_named = [&](Heuristic heuristic) { return std::ranges::count(settings.heuristics, heuristic) > 0; };
  std::vector<AddedValue> added;
  if (is_named(Heuristic::kEuclidean)) added.push_back({Heuristic::kEuclidean});
  if (is_named(Heuristic::kPatternDatabase) || !settings.options.partition.empty())
    added.push_back({Heuristic::kPatternDatabase});
  return added;
}

/// Why there is no board, or a value is missing.
struct Fault {
  Cause cause = Cause::kNone;
  std::string error;
};

Fault evaluate(const Solver& solver, const Query& query, Options options, std::vector<AddedValue>& added) try {
  const std::string partition = options.partition;
  options.goal = query.goal;
  for (auto& [heuristic, value] : added) {
    const bool needs_tables = heuristic == Heuristic::kPatternDatabase;
    options.heuristic = heuristic;
    options.partition = needs_tables ? partition : "";
    if (!needs_tables || is_solvable(*query.board, query.goal)) value = solver.estimate(*query.board, options).value();
  }
  return {};
} catch (const std::invalid_argument& unsuitable) {
  return {cause_of(unsuitable), query.located(unsuitable.what())};
} catch (const TablesUnavailable& cause) {
  Result result = result_without_tables(*query.board, options, cause);
  locate_error(query, result);
  return {result.cause, result.error};
}

std::string inspection_text(const Query& query, const Inspection& found, const std::vector<AddedValue>& added,
                            const std::string& error) {
  if (!query.board) return heading_of(query);
  std::string text =
      fmt::format("board {}: {}, {}\n{}  misplaced {}, Manhattan {}, linear conflict {}", query.index,
                  query.board->size().to_string(),
                  found.solvable ? "solvable for the goal " + query.goal.to_string() : unsolvable_text(query),
                  grid_text(*query.board, "    "), found.misplaced, found.manhattan, found.linear_conflict);
  for (const auto& [heuristic, value] : added) {
    if (value) text += fmt::format(", {} {:g}", heuristic == Heuristic::kEuclidean ? "Euclidean" : "pdb", *value);
  }
  return text + (error.empty() ? "" : "\n  " + printable(error)) + '\n';
}

void add_value(const AddedValue& added, Record& record) {
  const double value = added.value.value_or(0);
  if (added.heuristic == Heuristic::kEuclidean) {
    record.add(Field::kEuclidean, std::round(value * 1e6) / 1e6, added.value.has_value());
  } else {
    record.add(Field::kPdb, static_cast<int>(value), added.value.has_value());
  }
}

int run_inspect(const InspectSettings& settings) {
  if (!settings.options.partition.empty()) check_search(settings.options, settings.input);
  const Solver solver(settings.machine);
  const RowWriter rows(settings.style);
  return answer_each(settings, solver, [&](const Query& query) {
    const bool valid = query.board.has_value();
    std::vector<AddedValue> added = added_heuristics(settings);
    const auto [cause, error] =
        valid && !added.empty() ? evaluate(solver, query, settings.options, added) : Fault{query.cause, query.error};
    const Outcome outcome = outcome_of(cause);
    const Inspection found = valid ? inspect(*query.board, query.goal) : Inspection{};
    if (settings.style.format == Format::kText) return Answer{{}, inspection_text(query, found, added, error), outcome};
    Record record = rows.begin(query);
    record.add(Field::kSolvable, found.solvable, valid)
        .add(Field::kMisplaced, found.misplaced, valid)
        .add(Field::kManhattan, found.manhattan, valid)
        .add(Field::kLinearConflict, found.linear_conflict, valid);
    for (const AddedValue& value : added) add_value(value, record);
    record.add(Field::kStatus, name_of(Status::kInvalid), !valid).add(Field::kError, error, !error.empty());
    rows.add_kept(query, record);
    rows.end(query, /*notation=*/std::nullopt, cause, record);
    return Answer{{record}, {}, outcome};
  });
}

}  // namespace

void add_inspect_command(Flags& program) {
  Flags& flags = program.add_command("inspect", "Show each board as read, without searching",
                                     "  slidestar inspect --format tsv boards.txt\n"
                                     "  slidestar inspect --heuristic pdb --partition 6-6-3 boards.txt");
  auto& settings = flags.runs<InspectSettings>(run_inspect);
  settings.input.metric = Metric::kSingle;
  add_boards(flags, settings);
  add_keep(flags, settings);
  flags.section("Heuristics");
  flags.choices("--heuristic", "Adds the value of euclidean or pdb to the others", settings.heuristics);
  add_partition(flags, settings.options);
  add_tables(flags, settings.machine);
  add_threads(flags, settings.machine);
  add_row_output(flags, settings, /*writes_moves=*/false);
}

}  // namespace slidestar
