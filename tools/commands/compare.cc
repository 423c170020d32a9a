// `compare`: several methods on the same boards, one search at a time so that their times can be compared.
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "parallel/strategy/method.h"
#include "tools/arguments/named_boards.h"
#include "tools/arguments/names.h"
#include "tools/commands/commands.h"
#include "tools/commands/solver_setup.h"
#include "tools/comparing/report.h"
#include "tools/io/batch_progress.h"
#include "tools/io/inputs.h"
#include "tools/io/outcome.h"
#include "tools/pages/comparison_page.h"
#include "tools/process/console.h"
#include "tools/results/destinations.h"
#include "tools/results/writer.h"

namespace slidestar {
namespace {

Settings with_compare_defaults(Settings settings) {
  if (!settings.names_boards()) settings.presets.assign(kPresets.begin(), kPresets.end());
  if (settings.threads == 0) settings.threads = 1;  // Only then are the counts the same in every run.
  return settings;
}

/// The options of each method. Throws std::invalid_argument, as check_search() does.
std::vector<Options> checked_options(const std::vector<ComparedMethod>& methods, const Settings& settings) {
  std::vector<Options> options;
  std::set<std::string> checked_partitions = {""};
  for (const ComparedMethod& method : methods) {
    const Settings own = method.applied_to(settings);
    options.push_back(solver_options(own));
    method_of(options.back());
    if (checked_partitions.insert(method.partition).second) check_search(own);
  }
  if (!settings.partitions.empty() && checked_partitions.size() == 1) {
    print_message("None of these methods uses --partition. It is for --heuristic pdb.");
  }
  return options;
}

/// Writes each result as soon as it is known.
class ComparisonWriter {
 public:
  ComparisonWriter(const Settings& settings, const std::vector<ComparedMethod>& methods)
      : is_text_(settings.format == Format::kText),
        describes_heuristic_(!has_columns(settings.format) || settings.partitions.size() > 1 ||
                             !settings.weights.empty()),
        notation_(settings.notation),
        rows_(settings, settings.format),
        writer_(settings) {
    bool finds_depths = true;
    for (const ComparedMethod& method : methods) {
      label_width_ = std::max(label_width_, method.label.size());
      finds_depths &= method_of(solver_options(method.applied_to(settings))).factor == 1;
    }
    if (is_text_) write_line("problem", "method", {finds_depths ? "depth" : "length", "expanded", "max queue", "ms"});
  }

  /// `board` holds the runs of the earlier methods.
  void write(const Query& query, const ComparedBoard& board, const ComparedMethod& method, const MethodRun& run) {
    const Result& result = run.result;
    if (!is_text_) {
      Record record = rows_.begin(query);
      rows_.add_result(query, result, record);
      record.add(Field::kAlgorithm, name_of(method.algorithm))
          .add(Field::kHeuristic, name_of(method.heuristic))
          .add(Field::kMaxQueue, result.max_queue);
      if (describes_heuristic_) {
        record.add(Field::kInitialH, run.initial_h)
            .add(Field::kPartition, method.partition, !method.partition.empty())
            .add(Field::kWeight, method.weight, method.weight != 1);
      }
      rows_.end(query, notation_, result.cause, record);
      return writer_.write(record);
    }
    const ReportRow row = row_of_run(method, run);
    const auto text = [&](RunColumn column) { return cell_text(row.cells[column]); };
    write_line(board.runs.empty() ? board.name : "", method.label,
               {text(kRunLength), text(kRunExpanded), text(kRunQueue), text(kRunTime)},
               result.error.empty() ? row.note : "");
    const auto has_same_error = [&](const MethodRun& earlier) { return earlier.result.error == result.error; };
    if (!result.error.empty() && std::ranges::none_of(board.runs, has_same_error)) print_message(result.error);
  }

  /// Beside records, the means go to standard error, as the summary of `solve` does.
  void write_means(const Comparison& comparison) {
    const std::string text = means_text(comparison);
    if (is_text_) return writer_.write_text(text);
    for (const auto line : absl::StrSplit(text, '\n', absl::SkipEmpty())) print_message({line.data(), line.size()});
  }

  void sync() const { writer_.sync(); }

 private:
  void write_line(std::string_view problem, std::string_view method, const std::array<std::string, 4>& cells,
                  std::string_view note = "") {
    writer_.write_text(fmt::format("{:<11} {:<{}} {:>10} {:>14} {:>13} {:>12}{}{}\n", problem, method, label_width_,
                                   cells[0], cells[1], cells[2], cells[3], note.empty() ? "" : "  ", note));
  }

  bool is_text_;
  bool describes_heuristic_;  ///< Scripts count on the columns of csv and tsv, so only a flag adds to them.
  std::size_t label_width_ = 20;
  Notation notation_;
  RowWriter rows_;
  RecordWriter writer_;
};

/// The first search pays for fresh memory, which takes far longer than an easy problem does.
void warm_up(const Solver& solver) {
  Options options;
  options.algorithm = Algorithm::kUniformCost;
  static_cast<void>(solver.solve(kPresets[4].board_for(options.goal), options));
}

ComparedBoard board_to_compare(const Query& query, const Settings& settings) {
  const bool is_preset = std::ranges::find(settings.presets, query.source, &Preset::name) != settings.presets.end();
  return {
      is_preset ? std::string(query.source) : fmt::format("board {}", query.index), query.board, query.goal, {}, {}};
}

MethodRun run_method(const Solver& solver, const Query& query, Options options) {
  MethodRun run{solve_query(solver, query, options), std::nullopt};
  const bool has_one_heuristic = !method_of(options).may_choose_heuristic && !query.goal.is_partial();
  if (!has_one_heuristic || !is_searched(run.result.status) || run.result.cause == Cause::kTables || interrupted()) {
    return run;
  }
  options.goal = query.goal;
  try {
    run.initial_h = solver.estimate(query.board.value(), options).value();
  } catch (const TablesUnavailable&) {
    return run;  // A solved board is answered without tables.
  }
  return run;
}

/// The optimal length. If methods solved the board but none proved its length, the default search has a try.
std::optional<int> proved_depth(const Solver& solver, const Query& query, const std::vector<MethodRun>& runs,
                                const Settings& settings) {
  bool is_solved = false;
  for (const MethodRun& run : runs) {
    if (run.result.status != Status::kSolved) continue;
    if (run.result.optimal) return run.result.length;
    is_solved = true;
  }
  if (!is_solved) return std::nullopt;
  // Nobody asked for this search, so it must end, and must not build the gigabytes of tables of a large board.
  constexpr double kSecondsWithoutTimeout = 10;
  constexpr int kMostCellsWithTables = 16;
  Options options = solver_options(settings);
  if (options.timeout_seconds == 0) options.timeout_seconds = kSecondsWithoutTimeout;
  if (query.board.value().size().cells() > kMostCellsWithTables) options.heuristic = Heuristic::kLinearConflict;
  const Result result = solve_query(solver, query, options);
  return result.status == Status::kSolved ? std::optional(result.length) : std::nullopt;
}

}  // namespace

int run_compare(const Settings& given) {
  const Settings settings = with_compare_defaults(given);
  Comparison comparison;
  comparison.methods = methods_of(settings);
  const std::vector<ComparedMethod>& methods = comparison.methods;
  const std::vector<Options> options = checked_options(methods, settings);
  Inputs inputs(settings);
  inputs.peek();
  ComparisonWriter writer(settings, methods);
  const Solver solver(solver_config(settings));

  warm_up(solver);
  std::vector<ComparedBoard> boards_of_page;
  Outcomes outcomes;
  BatchProgress progress(settings);
  while (const std::optional<Query> query = inputs.next()) {
    ComparedBoard board = board_to_compare(*query, settings);
    for (std::size_t method = 0; method < methods.size(); ++method) {
      show_progress([&] { return fmt::format("{}: {}", board.name, methods[method].label); });
      MethodRun run = run_method(solver, *query, options[method]);
      throw_if_interrupted();
      writer.write(*query, board, methods[method], run);
      outcomes.add(outcome_of(run.result.cause));
      std::string().swap(run.result.moves);  // Those of a depth-first search are too long to keep for the page.
      board.runs.push_back(std::move(run));
    }
    board.depth = proved_depth(solver, *query, board.runs, settings);
    comparison.add(board);
    progress.count_boards(1);
    if (!settings.html.empty()) boards_of_page.push_back(std::move(board));
  }
  throw_if_interrupted();
  writer.write_means(comparison);
  writer.sync();
  if (!settings.html.empty()) {
    write_report(Report::kPage, settings,
                 comparison_page(comparison, boards_of_page, solver.threads(), settings.timeout_seconds));
  }
  return outcomes.exit_code();
}

}  // namespace slidestar
