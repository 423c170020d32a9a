#include "tools/arguments/command_line.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <span>
#include <stdexcept>
#include <string>

#include "core/board_parse.h"
#include "core/input/decoding.h"
#include "core/input/lines.h"
#include "core/printable.h"
#include "core/system/files.h"
#include "tools/arguments/flags.h"
#include "tools/arguments/help.h"

namespace slidestar {
namespace {

using Text = Flags::Text;

/// A goal without rows takes the shape of `size`. One of another size is no usage error: it makes each board invalid.
Goal goal_for_size(Text text, std::optional<Size> size, Text file = "") try {
  return read_goal(text, size, file);
} catch (const std::invalid_argument& fault) {
  try {
    return read_goal(text, std::nullopt);
  } catch (const std::invalid_argument&) {
    throw fault;
  }
}

std::string text_of_goal_file(Text path) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 20;
  const File file(path, File::kRead);
  input::Lines lines(decoded([&](std::span<char> buffer) { return file.read_some(buffer); }, printable(path)));
  if (lines.at(kMostBytes) != input::Lines::kEnd) {
    throw std::invalid_argument(printable(path) + " is past the limit of 1 MiB");
  }
  return std::string(lines.unread());
}

// Flags that several commands share.

void add_goal_and_size(Flags& flags, Text size_note, bool may_be_partial = true) {
  Settings& settings = flags.settings;
  const std::string help = "last (the default: 1 top left, blank last), first, snail, or a board";
  const auto set_goal = [&settings, may_be_partial](Goal goal) {
    if (!may_be_partial && goal.is_partial()) throw std::invalid_argument("this command needs a whole goal, without ?");
    settings.goal = std::move(goal);
  };
  flags.value("--size", "WxH", "Width by height " + size_note, [&](Text text) { settings.size = Size::parse(text); });
  // Flags are read in the order of their declaration, so the size is known here.
  auto* const goal = flags.value("--goal", "GOAL", may_be_partial ? help + " (? is any tile)" : help,
                                 [&settings, set_goal](Text text) { set_goal(goal_for_size(text, settings.size)); });
  const auto read_goal_file = [&settings, set_goal](Text path) {
    settings.goal_file = path;
    set_goal(goal_for_size(text_of_goal_file(path), settings.size, printable(path)));
  };
  flags.value("--goal-file", "FILE", "The goal is the board in that file", read_goal_file)->excludes(goal);
}

void add_boards(Flags& flags, bool is_for_compare = false) {
  Settings& settings = flags.settings;
  flags.section("Boards");
  flags.values("FILE", "", "Files of boards; - is standard input", [&](Text text) { settings.files.push_back(text); })
      ->expected(0, -1)
      ->allow_extra_args();
  flags.values("--board", "TEXT", "A board, such as \"1 2 3/4 5 6/7 0 8\"; may be repeated",
               [&](Text text) { settings.boards.push_back(text); });
  auto* const scramble =
      flags.values("--scramble", "MOVES", "The board that these moves make of the goal; needs a size; may be repeated",
                   [&](Text text) { settings.scrambles.push_back(text); });
  flags.values("--preset", "NAME", "A named 8-puzzle, from trivial to oh-boy; may be repeated",
               [&](Text text) { settings.presets.push_back(parse_preset(text)); });
  add_goal_and_size(flags, "(default: read from the input)", /*may_be_partial=*/!is_for_compare);
  flags.value("--column", "NAME", "The CSV column or JSON key that holds the board; or N: it starts at the Nth item",
              [&](Text text) { settings.column = text; });
  flags.toggle("--pairs", "The boards come in twos: a start, then its goal", settings.pairs)->excludes(scramble);
  if (!is_for_compare) {
    flags.values("--keep", "NAME", "Carries that column or key into each result; may be repeated", [&](Text text) {
      if (std::ranges::count(settings.keep, text) == 0) settings.keep.push_back(text);
    });
  }
  flags.value("--shard", "I/N", "Only every Nth board, from the Ith",
              [&](Text text) { settings.shard = parse_shard(text); });
}

void add_tables(Flags& flags) {
  flags.path("--tables", "FOLDER", "Default: $SLIDESTAR_TABLES, else ~/.cache/slidestar", flags.settings.tables);
}

void add_threads(Flags& flags) {
  flags.whole("--threads", "Default: all that the process may use", flags.settings.threads, 1, 4096);
}

void add_partition(Flags& flags) {
  flags.value("--partition", "TEXT", "The tables: a preset such as small or large, or tile groups such as 1-7/8-15",
              [&partition = flags.settings.partition](Text text) { partition = text; });
}

void add_metric(Flags& flags) {
  flags.value("--metric", "NAME", "single (the default: each tile counts) or multi (a slide of several is one move)",
              [&settings = flags.settings](Text text) {
                settings.metric = value_named<Metric>(text);
                settings.metric_is_given = true;
              });
}

void add_search(Flags& flags, std::string_view timeout_scope, double default_timeout) {
  flags.section("Search");
  double& timeout = flags.settings.timeout_seconds;
  const std::string note = default_timeout == 0 ? "no limit" : fmt::format("{}; 0 is no limit", default_timeout);
  flags.decimal("--timeout", "SECONDS", fmt::format("{} (default: {})", timeout_scope, note), timeout, 0);
  flags.app.preparse_callback([&timeout, default_timeout](std::size_t) { timeout = default_timeout; });
  add_partition(flags);
}

void add_machine(Flags& flags) {
  flags.section("Machine");
  add_threads(flags);
  flags.value("--memory", "SIZE", "For searches, beside the tables, as 512M or 8G (default: half of what is free)",
              [&bytes = flags.settings.memory_bytes](Text text) { bytes = parse_bytes(text); });
  add_tables(flags);
  flags.toggle("--share-tables", "Keep one copy of the tables for all processes on this host",
               flags.settings.share_tables);
}

void add_format(Flags& flags) {
  flags.value("--format", "NAME", "text, jsonl, csv or tsv (default: by the extension of --output, else text)",
              [&settings = flags.settings](Text text) {
                settings.format = value_named<Format>(text);
                settings.format_is_given = true;
              });
}

void add_output(Flags& flags, bool has_formats = true) {
  flags.section("Output");
  if (has_formats) add_format(flags);
  flags.path("--output", "FILE", "Write results here, not to standard output", flags.settings.output);
  flags.toggle("--overwrite", "Replace an output file that exists", flags.settings.overwrite);
}

void add_notation(Flags& flags, bool writes_moves = true) {
  flags.value("--notation", "NAME", "blank (the default: where the blank goes), tile (where the tile goes) or numbers",
              [&settings = flags.settings](Text text) {
                settings.notation = value_named<Notation>(text);
                settings.notation_is_given = true;
              });
  if (writes_moves) flags.toggle("--runs", "Write RRULDDD as R2ULD3", flags.settings.runs);
}

void add_progress(Flags& flags) {
  flags.decimal("--progress-every", "SECONDS", "How often a log gets a line of progress (default: 30; 0 is never)",
                flags.settings.progress_seconds, 0);
}

void add_result_files(Flags& flags) {
  flags
      .values("FILE", "", "Files of results; - is standard input",
              [&files = flags.settings.files](Text text) { files.push_back(text); })
      ->expected(0, -1)
      ->allow_extra_args();
  flags.whole("--count", "How many boards the input has, so that missing ones at its end are noticed",
              flags.settings.last_index, 0, INT64_MAX);
}

// The commands.

void declare_solve(CLI::App& app, Settings& settings) {
  Flags flags(app, settings, Command::kSolve, "solve", "Find a shortest solution for each board",
              "  slidestar solve --board \"8 6 7/2 5 4/3 0 1\" --show\n"
              "  slidestar solve --goal first --format csv boards.txt\n"
              "  slidestar solve boards.txt --format jsonl --output results.jsonl --resume");
  add_boards(flags);
  add_search(flags, "For each board", 0);
  add_metric(flags);
  flags.choice("--algorithm", "auto (the default), ida, astar, ucs, plain-ida, bfs, dfs or greedy", settings.algorithm);
  flags.choice("--heuristic", "auto (the default), zero, misplaced, euclidean, manhattan, linear-conflict or pdb",
               settings.heuristic);
  flags.value("--weight", "W", "A* with f = g + W h; a W above 1 allows W times the fewest moves", [&](Text text) {
    settings.weight = parse_decimal(text, 0);
    if (settings.algorithm == Algorithm::kAuto) settings.algorithm = Algorithm::kAStar;  // Flags are read as declared.
  });
  auto* const all = flags.toggle("--all", "Count and list every optimal solution", settings.all_solutions);
  flags.whole("--max-listed", "How many solutions --all lists (default: 1000)", settings.max_listed, 0)->needs(all);
  flags.decimal("--within", "FACTOR", "Answer fast, in at most FACTOR times the fewest moves", settings.within, 1);
  flags.value("--best-in", "SECONDS", "The shortest solution that is found in this time for each board",
              [&](Text text) {
                settings.best_in_seconds = parse_decimal(text, 0);
                if (settings.best_in_seconds == 0) throw std::invalid_argument("the time must be above 0");
              });
  add_machine(flags);
  add_output(flags);
  add_notation(flags);
  add_progress(flags);
  auto* const resume = flags.toggle("--resume", "Carry on where the file of --output ends", settings.resume);
  resume->needs("--output")->excludes("--overwrite");
  flags
      .toggle("--retry", "With --resume: search the boards at a limit again, perhaps with another --timeout",
              settings.retry)
      ->needs(resume);
  flags.decimal("--checkpoint-every", "SECONDS", "How often a long search is saved beside --output (default: 30)",
                settings.checkpoint_seconds, 0);
  flags.path("--stats", "FILE", "Write the run's totals as one JSON object", settings.stats);
  flags.path("--html", "FILE", "Write a page that plays the solutions", settings.html);
  flags.toggle("--show", "Print the boards along each solution", settings.show)->excludes(resume);
  flags.toggle("--trace", "Print each expanded board, with g and h, to standard error", settings.trace);
  flags.toggle("--trace-grids", "Trace each board as a grid, with g, h, f and the size of the queue",
               settings.trace_grids);
}

void declare_inspect(CLI::App& app, Settings& settings) {
  Flags flags(app, settings, Command::kInspect, "inspect", "Show each board as read, without searching",
              "  slidestar inspect --format tsv boards.txt\n"
              "  slidestar inspect --heuristic pdb --partition 6-6-3 boards.txt");
  add_boards(flags);
  flags.section("Heuristics");
  flags.choices("--heuristic", "Adds the value of euclidean or pdb to the others", settings.heuristics);
  add_partition(flags);
  add_tables(flags);
  add_threads(flags);
  add_output(flags);
  add_notation(flags, /*writes_moves=*/false);
  add_progress(flags);
}

void declare_compare(CLI::App& app, Settings& settings) {
  Flags flags(app, settings, Command::kCompare, "compare",
              "Run several algorithms on the same boards (default: the presets)",
              "  slidestar compare --html comparison.html\n"
              "  slidestar compare boards.txt --algorithm astar,ida --heuristic manhattan\n"
              "  slidestar compare boards.txt --algorithm plain-ida --partition 5-5-5 --partition 6-6-3");
  add_boards(flags, /*is_for_compare=*/true);
  add_search(flags, "For each board and method", 10);
  flags.app.remove_option(flags.app.get_option("--partition"));
  flags.values("--partition", "TEXT", "The tables of pdb, such as small or 1-7/8-15; if repeated, each is a method",
               [&](Text text) { settings.partitions.push_back(text); });
  flags.choices("--algorithm", "Some of auto, ida, astar, ucs, plain-ida, bfs, dfs and greedy (default: ucs and astar)",
                settings.algorithms);
  flags.choices("--heuristic",
                "Some of zero, misplaced, euclidean, manhattan, linear-conflict and pdb "
                "(default: misplaced and manhattan)",
                settings.heuristics);
  flags
      .values("--weight", "W,...", "A* with f = g + W h; each weight is a method",
              [&](Text text) { settings.weights.push_back(parse_decimal(text, 0)); })
      ->delimiter(',');
  add_machine(flags);
  flags.app.get_option("--threads")->description("Default: 1, which gives the same counts in every run");
  add_output(flags);
  add_notation(flags);
  add_progress(flags);
  flags.path("--html", "FILE", "Write a page with the tables and charts", settings.html);
}

void declare_scramble(CLI::App& app, Settings& settings) {
  Flags flags(app, settings, Command::kScramble, "scramble", "Make random solvable boards",
              "  slidestar scramble --size 4x4 --count 1000 --seed 1\n"
              "  slidestar scramble --size 3x3 --count 5 --length 20");
  flags.section("Boards");
  add_goal_and_size(flags, "(default: 4x4)", /*may_be_partial=*/false);
  flags.whole("--count", "How many boards (default: 1)", settings.count, 0);
  flags.whole("--seed", "The same seed gives the same boards", settings.seed, 0);
  flags.value("--length", "N|A-B", "Only boards whose shortest solution has N moves, or spread evenly from A to B",
              [&](Text text) {
                constexpr int kMost = 1'000'000;
                const std::size_t dash = text.find('-', 1);
                settings.length = parse_whole(text.substr(0, dash), 0, kMost);
                if (dash != std::string::npos) {
                  settings.longest = parse_whole(text.substr(dash + 1), *settings.length, kMost);
                }
              });
  add_search(flags, "For finding each board of --length", 60);
  add_machine(flags);
  add_output(flags);
}

void declare_check(CLI::App& app, Settings& settings) {
  Flags flags(app, settings, Command::kCheck, "check", "Replay moves, and compare them with the fewest possible",
              "  slidestar check --board \"1 2 0/4 5 3/7 8 6\" --moves D2\n"
              "  slidestar check results.jsonl\n"
              "  slidestar check --notation tile --metric multi pasted-solves.txt");
  add_boards(flags);
  flags.value("--moves", "TEXT", "The moves to replay, such as RRDD (default: those of each result or Solution: line)",
              [&](Text text) { settings.moves = text; });
  // People solve boards that are beyond any optimal search, and should still learn that their moves work.
  add_search(flags, "For each search", 60);
  add_metric(flags);
  flags.toggle("--no-search", "Only replay the moves, and leave open whether fewer would do", settings.no_search);
  add_machine(flags);
  add_output(flags);
  add_notation(flags, /*writes_moves=*/false);
  add_progress(flags);
}

void declare_hint(CLI::App& app, Settings& settings) {
  Flags flags(app, settings, Command::kHint, "hint", "Give the distance that is left after each legal move",
              "  slidestar hint --board \"8 6 7/2 5 4/3 0 1\"");
  add_boards(flags);
  add_search(flags, "For each search", 0);
  add_metric(flags);
  add_machine(flags);
  add_output(flags);
  add_notation(flags);
  add_progress(flags);
}

void declare_summary(CLI::App& app, Settings& settings) {
  Flags flags(app, settings, Command::kSummary, "summary", "Count the results in files, and draw their lengths",
              "  slidestar summary results.jsonl\n"
              "  slidestar summary --format jsonl shard-*.csv");
  add_result_files(flags);
  add_output(flags);
}

void declare_merge(CLI::App& app, Settings& settings) {
  Flags flags(app, settings, Command::kMerge, "merge", "Join the result files of shards, in the order of the input",
              "  slidestar merge shard-*.csv --output results.csv");
  add_result_files(flags);
  add_output(flags, /*has_formats=*/false);
}

void declare_pdb(CLI::App& app, Settings& settings) {
  CLI::App& pdb = *app.add_subcommand("pdb", "Build, list and verify the pattern databases")->require_subcommand(1);
  pdb.footer("Examples:\n  slidestar pdb build --size 4x4\n  slidestar pdb list");

  Flags build(pdb, settings, Command::kPdbBuild, "build", "Generate the tables for a size and goal",
              "  slidestar pdb build --size 4x4\n"
              "  slidestar pdb build --size 4x4 --goal snail --partition 1-5/6-10/11-15");
  add_goal_and_size(build, "(required)");
  build.app.get_option("--size")->required();
  add_metric(build);
  add_partition(build);
  add_tables(build);
  add_threads(build);

  Flags list(pdb, settings, Command::kPdbList, "list", "Show the stored tables", "  slidestar pdb list");
  add_tables(list);
  add_format(list);

  Flags verify(pdb, settings, Command::kPdbVerify, "verify", "Generate each stored table afresh and compare every bit",
               "  slidestar pdb verify");
  add_tables(verify);
  add_threads(verify);
}

/// As the name of an output, "-" is standard output.
void resolve_dashes(Settings& settings) {
  if (settings.output == "-") {
    if (settings.resume) throw std::invalid_argument("--resume needs a file as --output");
    settings.output.clear();
  }
  if (settings.stats == "-") settings.stats = "/dev/stdout";
  if (settings.html == "-") settings.html = "/dev/stdout";
}

/// What the extension of the name asks for, else text.
Format format_of_name(const std::filesystem::path& path) {
  const std::string extension = absl::AsciiStrToLower(path.extension().string());
  if (extension == ".csv") return Format::kCsv;
  if (extension == ".tsv") return Format::kTsv;
  return extension == ".jsonl" || extension == ".ndjson" || extension == ".json" ? Format::kJsonl : Format::kText;
}

void print_help(Text text) { File::standard_output().write(std::as_bytes(std::span(text))); }

/// Where a command is missing or mistyped, names those that there are.
std::string usage_error(const CLI::App& app, const CLI::ParseError& error) {
  if (const auto chosen = app.get_subcommands(); !chosen.empty()) return usage_error(*chosen.front(), error);
  std::string text;
  for (const CLI::App* command : app.get_subcommands({})) {
    text.append(text.empty() ? "name a command: " : ", ").append(command->get_name());
  }
  return text.empty() ? error.what() : text;
}

}  // namespace

std::optional<Settings> parse_command_line(int argc, const char* const* argv) {
  Settings settings;
  CLI::App app("Shortest solutions of sliding-tile puzzles.", "slidestar");
  app.formatter_fn([](const CLI::App* command, Text, CLI::AppFormatMode) { return help_of(*command); });
  app.set_version_flag("--version", "slidestar " SLIDESTAR_VERSION);
  app.require_subcommand(1);
  app.footer(
      "Examples:\n"
      "  slidestar solve --board \"8 6 7/2 5 4/3 0 1\"\n"
      "  slidestar scramble --size 4x4 --count 1000 --seed 1 | slidestar solve --format csv -\n"
      "  slidestar solve --help");
  for (const auto declare : {declare_solve, declare_inspect, declare_compare, declare_scramble, declare_check,
                             declare_hint, declare_summary, declare_merge, declare_pdb}) {
    declare(app, settings);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    print_help(fmt::format("{}\n", version.what()));
    return std::nullopt;
  } catch (const CLI::Success&) {
    print_help(app.help());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(usage_error(app, error) + " (see --help)");
  }
  if (settings.overwrite && settings.output.empty() && settings.stats.empty() && settings.html.empty()) {
    throw std::invalid_argument("--overwrite needs --output, or another file to write (see --help)");
  }
  if (!settings.format_is_given) settings.format = format_of_name(settings.output);
  if (settings.show && settings.format != Format::kText) throw std::invalid_argument("--show needs --format text");
  if (settings.runs && settings.notation == Notation::kNumbers) {
    throw std::invalid_argument("--runs needs letters: give --notation blank or tile");
  }
  resolve_dashes(settings);
  return settings;
}

}  // namespace slidestar
