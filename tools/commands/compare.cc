// `compare`: several methods on the same boards, one search at a time so that their times can be compared.
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>

#include "parallel/questions/give_up.h"
#include "parallel/strategy/method.h"
#include "tools/arguments/shared_flags.h"
#include "tools/arguments/solver_setup.h"
#include "tools/commands/commands.h"
#include "tools/comparing/report.h"
#include "tools/pages/comparison_page.h"
#include "tools/process/console.h"
#include "tools/results/output.h"
#include "tools/results/writer.h"

namespace slidestar {
namespace {

struct CompareSettings : BatchSettings {
  MethodLists methods;
};

/// The options of each method. Throws std::invalid_argument, as check_search() does.
std::vector<Options> checked_options(const std::vector<ComparedMethod>& methods, const CompareSettings& settings) {
  std::vector<Options> options;
  for (const ComparedMethod& method : methods) {
    check_search(options.emplace_back(method.applied_to(settings.options)), settings.input);
  }
  const auto has_partition = [](const ComparedMethod& method) { return !method.partition.empty(); };
  if (!settings.methods.partitions.empty() && std::ranges::none_of(methods, has_partition)) {
    print_message("None of these methods uses --partition. It is for --heuristic pdb.");
  }
  return options;
}

Result solve_query(const Solver& solver, const Query& query, Options options) {
  if (!query.board) return query.invalid_result();
  query.apply_to(options);
  Result result = solve_or_give_up(solver, *query.board, options);
  locate_error(query, result);
  return result;
}

/// Writes each result as soon as it is known.
class ComparisonWriter {
 public:
  ComparisonWriter(const CompareSettings& settings, const std::vector<ComparedMethod>& methods)
      : is_text_(settings.style.format == Format::kText), rows_(settings.style), output_(settings.output) {
    bool finds_depths = true;
    for (const ComparedMethod& method : methods) {
      label_width_ = std::max(label_width_, method.label.size());
      finds_depths &= method_of(method.applied_to(settings.options)).factor == 1;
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
          .add(Field::kMaxQueue, result.max_queue)
          .add(Field::kInitialH, run.initial_h)
          .add(Field::kPartition, method.partition, !method.partition.empty())
          .add(Field::kWeight, method.weight, method.weight != 1);
      rows_.end(query, rows_.style().moves.notation, result.cause, record);
      return output_.write(record);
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
    if (is_text_) return output_.write(text);
    for (const auto line : absl::StrSplit(text, '\n', absl::SkipEmpty())) print_message({line.data(), line.size()});
  }

  void sync() const { output_.sync(); }

 private:
  void write_line(std::string_view problem, std::string_view method, const std::array<std::string, 4>& cells,
                  std::string_view note = "") {
    output_.write(fmt::format("{:<11} {:<{}} {:>10} {:>14} {:>13} {:>12}{}{}\n", problem, method, label_width_,
                              cells[0], cells[1], cells[2], cells[3], note.empty() ? "" : "  ", note));
  }

  bool is_text_;
  std::size_t label_width_ = 20;
  RowWriter rows_;
  Output output_;
};

/// The first search pays for fresh memory, which takes far longer than an easy problem does.
void warm_up(const Solver& solver) {
  Options options;
  options.algorithm = Algorithm::kUniformCost;
  const Preset& gentle = *std::ranges::find(kPresets, "gentle", &Preset::name);
  static_cast<void>(solver.solve(gentle.board_for(options.goal), options));
}

ComparedBoard board_to_compare(const Query& query, const CompareSettings& settings) {
  const bool is_preset =
      std::ranges::find(settings.input.presets, query.source, &Preset::name) != settings.input.presets.end();
  return {
      is_preset ? std::string(query.source) : fmt::format("board {}", query.index), query.board, query.goal, {}, {}};
}

MethodRun run_method(const Solver& solver, const Query& query, Options options) {
  MethodRun run{solve_query(solver, query, options), std::nullopt};
  const bool has_one_heuristic = !method_of(options).may_choose_heuristic && query.goal.is_whole();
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
                                const CompareSettings& settings) {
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
  Options options = settings.options;
  if (options.timeout_seconds == 0) options.timeout_seconds = kSecondsWithoutTimeout;
  if (query.board.value().size().cells() > kMostCellsWithTables) options.heuristic = Heuristic::kLinearConflict;
  const Result result = solve_query(solver, query, options);
  return result.status == Status::kSolved ? std::optional(result.length) : std::nullopt;
}

int run_compare(const CompareSettings& settings) {
  check_destinations(settings.output, settings.input.files_read());
  Comparison comparison;
  comparison.methods = settings.methods.combined();
  const std::vector<ComparedMethod>& methods = comparison.methods;
  const std::vector<Options> options = checked_options(methods, settings);
  Inputs inputs(settings.input);
  inputs.peek();
  ComparisonWriter writer(settings, methods);
  const Solver solver(settings.machine);

  warm_up(solver);
  std::vector<ComparedBoard> boards_of_page;
  Outcomes outcomes;
  BatchProgress progress(settings.input, settings.progress_seconds);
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
    if (!settings.output.html.empty()) boards_of_page.push_back(std::move(board));
  }
  throw_if_interrupted();
  writer.write_means(comparison);
  writer.sync();
  if (!settings.output.html.empty()) {
    write_report(Report::kPage, settings.output,
                 comparison_page(comparison, boards_of_page, solver.threads(), settings.options.timeout_seconds));
  }
  return outcomes.exit_code();
}

}  // namespace

void add_compare_command(Flags& program) {
  Flags& flags =
      program.add_command("compare", "Run several algorithms on the same boards (default: the presets)",
                          "  slidestar compare --html comparison.html\n"
                          "  slidestar compare boards.txt --algorithm astar,ida --heuristic manhattan\n"
                          "  slidestar compare boards.txt --algorithm plain-ida --partition 5-5-5 --partition 6-6-3");
  auto& settings = flags.runs<CompareSettings>(run_compare);
  MethodLists& methods = settings.methods;
  settings.input.metric = Metric::kSingle;
  settings.machine.threads = 1;
  add_boards(flags, settings, Goals::kWhole);
  add_timeout(flags, settings.options, "For each board and method", 10);
  flags.values("--partition", "TEXT", "The tables of pdb, such as small or 1-7/8-15; each is a method",
               [&](Flags::Text text) { methods.partitions.push_back(text); });
  flags.choices("--algorithm", "Some of auto, ida, astar, ucs, plain-ida, bfs, dfs and greedy (default: ucs and astar)",
                methods.algorithms);
  flags.choices("--heuristic",
                "Some of zero, misplaced, euclidean, manhattan, linear-conflict and pdb "
                "(default: misplaced and manhattan)",
                methods.heuristics);
  flags.list("--weight", "W,...", "A* with f = g + W h; each weight is a method",
             [&](Flags::Text text) { methods.weights.push_back(parse_decimal(text, 0)); });
  add_machine(flags, settings.machine, "1, which gives the same counts in every run");
  add_row_output(flags, settings, /*writes_moves=*/true);
  flags.path("--html", "FILE", "Write a page with the tables and charts", settings.output.html);
  flags.then([&] {
    if (!settings.input.names_boards()) settings.input.presets.assign(kPresets.begin(), kPresets.end());
  });
}

}  // namespace slidestar
