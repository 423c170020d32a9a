// `solve`: takes each board from the input to its result.
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <memory>

#include "tools/arguments/shared_flags.h"
#include "tools/arguments/solver_setup.h"
#include "tools/commands/commands.h"
#include "tools/process/console.h"
#include "tools/results/output.h"
#include "tools/solving/solve_run.h"

namespace slidestar {
namespace {

void trace_line(const TracedNode& node) {
  print_message(fmt::format("g={} h={:g}  {}", node.g, node.h, node.board.to_string()));
}

void trace_grid(const TracedNode& node) {
  print_message(fmt::format("g={} h={:g} f={:g} queue={}", node.g, node.h, node.f, node.queue));
  const std::string grid = grid_text(node.board, "  ");
  for (const absl::string_view row : absl::StrSplit(grid, '\n')) print_message({row.data(), row.size()});
}

void add_search_flags(Flags& flags, SolveSettings& settings) {
  Options& options = settings.options;
  add_timeout(flags, options, "For each board", 0);
  add_partition(flags, options);
  add_metric(flags, settings.input.metric, options);
  flags.choice("--algorithm", "auto (the default), ida, astar, ucs, plain-ida, bfs, dfs or greedy", options.algorithm);
  flags.choice("--heuristic", "auto (the default), zero, misplaced, euclidean, manhattan, linear-conflict or pdb",
               options.heuristic);
  flags.value("--weight", "W", "A* with f = g + W h; a W above 1 allows W times the fewest moves",
              [&](Flags::Text text) {
                options.weight = parse_decimal(text, 0);
                if (options.algorithm == Algorithm::kAuto) options.algorithm = Algorithm::kAStar;
              });
  flags.toggle("--all", "Count and list every optimal solution", options.all_solutions);
  flags.whole("--max-listed", "How many solutions --all lists (default: 1000)", options.max_listed, 0);
  flags.needs("--max-listed", "--all");
  add_best_effort(flags, options);
  add_improve(flags, settings);
}

void add_output_flags(Flags& flags, SolveSettings& settings) {
  OutputSettings& output = settings.output;
  add_row_output(flags, settings, /*writes_moves=*/true);
  output.can_resume = true;
  flags.toggle("--resume", "Carry on where the file of --output ends", output.resume);
  flags.needs("--resume", "--output");
  flags.excludes("--resume", "--overwrite");
  flags.toggle("--retry", "With --resume: search the boards at a limit again, perhaps with another --timeout",
               settings.retry);
  flags.needs("--retry", "--resume");
  flags.decimal("--checkpoint-every", "SECONDS", "How often a long search is saved beside --output (default: 30)",
                settings.checkpoint_seconds, 0);
  flags.path("--stats", "FILE", "Write the run's totals as one JSON object", output.stats);
  flags.path("--html", "FILE", "Write a page that plays the solutions", output.html);
  flags.toggle("--show", "Print the boards along each solution", settings.style.shows_boards);
  flags.excludes("--show", "--resume");
  flags.toggle("--trace", "Print each expanded board, with g and h, to standard error",
               [&] { settings.options.on_trace = trace_line; });
  flags.toggle("--trace-grids", "Trace each board as a grid, with g, h, f and the size of the queue",
               [&] { settings.options.on_trace = trace_grid; });
}

/// Those that bear on results, so that --resume needs the same again.
RunFlags run_flags_of(const SolveSettings& settings) {
  RunFlags flags;
  const auto note = [&](const char* flag, const auto& value) { flags[flag] = printable(fmt::format("{}", value)); };
  const InputSettings& input = settings.input;
  note("--size", input.size ? input.size->to_string() : "");
  note("--column", input.column);
  note("--pairs", input.pairs);
  note("--keep", absl::StrJoin(input.keep, ", "));
  note("--shard", fmt::format("{}/{}", input.shard.first, input.shard.count));
  note("--metric", input.metric ? name_of(*input.metric) : "");
  const Options& options = settings.options;
  note("--algorithm", name_of(options.algorithm));
  note("--heuristic", name_of(options.heuristic));
  note("--partition", options.partition);
  note("--timeout", options.timeout_seconds);
  note("--weight", options.weight);
  note("--within", options.within);
  note("--best-in", options.best_in_seconds);
  note("--improve", settings.improve);
  note("--all", options.all_solutions);
  note("--max-listed", options.max_listed);
  const RowStyle& style = settings.style;
  note("--format", name_of(style.format));
  note("--notation", name_of(style.moves.notation));
  note("--runs", style.moves.has_runs);
  note("--show", style.shows_boards);
  return flags;
}

}  // namespace

void add_solve_command(Flags& program, std::function<int(const SolveSettings&)> work) {
  Flags& flags = program.add_command("solve", "Find a shortest solution for each board",
                                     "  slidestar solve --board \"8 6 7/2 5 4/3 0 1\" --show\n"
                                     "  slidestar solve --goal first --format csv boards.txt\n"
                                     "  slidestar solve boards.txt --format jsonl --output results.jsonl --resume");
  auto& settings = flags.runs(std::move(work));
  add_boards(flags, settings);
  add_keep(flags, settings);
  add_search_flags(flags, settings);
  add_machine(flags, settings.machine);
  add_output_flags(flags, settings);
  flags.then([&] {
    RowStyle& style = settings.style;
    if (style.shows_boards && style.format != Format::kText) throw std::invalid_argument("--show needs --format text");
    style.lists_solutions = settings.options.all_solutions;
    style.shows_queue = settings.options.algorithm != Algorithm::kAuto;
    settings.flags = run_flags_of(settings);
    settings.default_flags = run_flags_of({});
  });
}

int run_solve(const SolveSettings& settings) {
  check_destinations(settings.output, settings.input.files_read());
  const Solver solver(settings.machine);
  check_search(settings.options, settings.input);
  SolveRun run(settings, solver.threads(), std::stop_source());
  const ResultWriter writer = settings.writer_for(run.layout());
  const SolvingContext context{settings, solver, writer, [&] { return std::make_unique<LocalScheduler>(run); }};
  run.batch().answer_on(
      solver, [&](BoardPool::Source& source) { solve_boards(context, source); }, run.takes_boards_singly());
  return run.finish(solver.load_seconds());
}

}  // namespace slidestar
