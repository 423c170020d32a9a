#include "tools/arguments/shared_flags.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <span>
#include <stdexcept>

#include "core/board_parse.h"
#include "core/input/decoding.h"
#include "core/input/lines.h"
#include "core/system/files.h"
#include "core/text/printable.h"
#include "tools/arguments/solver_setup.h"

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

Preset parse_preset(std::string_view text) {
  Names<kPresets.size()> names;
  std::ranges::transform(kPresets, names.begin(), &Preset::name);
  return kPresets[place_of_name(text, names)];
}

/// What the extension of the name asks for, else text.
Format format_of_name(const std::filesystem::path& path) {
  const std::string extension = absl::AsciiStrToLower(path.extension().string());
  if (extension == ".csv") return Format::kCsv;
  if (extension == ".tsv") return Format::kTsv;
  return extension == ".jsonl" || extension == ".ndjson" || extension == ".json" ? Format::kJsonl : Format::kText;
}

/// As the name of an output, "-" is standard output.
void complete(OutputSettings& output) {
  if (output.overwrite && output.path.empty() && output.stats.empty() && output.html.empty()) {
    throw std::invalid_argument("--overwrite needs --output, or another file to write (see --help)");
  }
  if (!output.format_is_given) output.format = format_of_name(output.path);
  if (output.path == "-") {
    if (output.resume) throw std::invalid_argument("--resume needs a file as --output");
    output.path.clear();
  }
  if (output.stats == "-") output.stats = "/dev/stdout";
  if (output.html == "-") output.html = "/dev/stdout";
}

}  // namespace

void add_goal_and_size(Flags& flags, GoalSettings& settings, Text size_note, Goals goals) {
  const std::string help = "last (the default: 1 top left, blank last), first, snail, ";
  const auto set_goal = [&settings, goals](Goal goal) {
    if (goals == Goals::kWhole && goal.is_partial())
      throw std::invalid_argument("this command needs a whole goal, without ?");
    settings.goal = std::move(goal);
  };
  flags.value("--size", "WxH", "Width by height " + size_note, [&](Text text) { settings.size = Size::parse(text); });
  flags.value("--goal", "GOAL",
              help + (goals == Goals::kWhole ? "or a board" : "row, fringe, or a board (? is any tile)"),
              [&settings, set_goal](Text text) { set_goal(goal_for_size(text, settings.size)); });
  flags.value("--goal-file", "FILE", "The goal is the board in that file", [&settings, set_goal](Text path) {
    settings.goal_file = path;
    set_goal(goal_for_size(text_of_goal_file(path), settings.size, printable(path)));
  });
  flags.excludes("--goal-file", "--goal");
}

void add_boards(Flags& flags, BatchSettings& settings, Goals goals) {
  InputSettings& input = settings.input;
  settings.options.cancel = interruption();
  flags.section("Boards");
  flags.files("Files of boards; - is standard input", input.files);
  flags.values("--board", "TEXT", "A board, such as \"1 2 3/4 5 6/7 0 8\"; may be repeated",
               [&](Text text) { input.boards.push_back(text); });
  flags.values("--scramble", "MOVES", "The board that these moves make of the goal; needs a size; may be repeated",
               [&](Text text) { input.scrambles.push_back(text); });
  flags.values("--preset", "NAME", "A named 8-puzzle, from trivial to oh-boy; may be repeated",
               [&](Text text) { input.presets.push_back(parse_preset(text)); });
  add_goal_and_size(flags, input, "(default: read from the input)", goals);
  flags.value("--column", "NAME", "The CSV column or JSON key that holds the board; or N: it starts at the Nth item",
              [&](Text text) { input.column = text; });
  flags.toggle("--pairs", "The boards come in twos: a start, then its goal", input.pairs);
  flags.excludes("--pairs", "--scramble");
  flags.value("--shard", "I/N", "Only every Nth board, from the Ith",
              [&](Text text) { input.shard = Shard::parse(text); });
  flags.then([&] { settings.options.goal = input.goal_or_default(); });
}

void add_keep(Flags& flags, BatchSettings& settings) {
  flags.values("--keep", "NAME", "Carries that column or key into each result; may be repeated", [&](Text text) {
    if (!contains(settings.input.keep, text)) settings.input.keep.push_back(text);
  });
}

void add_timeout(Flags& flags, Options& options, std::string_view scope, double default_seconds) {
  flags.section("Search");
  const std::string note = default_seconds == 0 ? "no limit" : fmt::format("{}; 0 is no limit", default_seconds);
  options.timeout_seconds = default_seconds;
  flags.decimal("--timeout", "SECONDS", fmt::format("{} (default: {})", scope, note), options.timeout_seconds, 0);
}

void add_partition(Flags& flags, Options& options) {
  flags.value("--partition", "TEXT", "The tables: a preset such as small or large, or tile groups such as 1-7/8-15",
              [&](Text text) { options.partition = text; });
}

void add_metric(Flags& flags, std::optional<Metric>& given, Options& options) {
  flags.value("--metric", "NAME", "single (the default: each tile counts) or multi (a slide of several is one move)",
              [&](Text text) { given = options.metric = value_named<Metric>(text); });
}

void add_best_effort(Flags& flags, Options& options) {
  flags.decimal("--within", "FACTOR", "Answer fast, in at most FACTOR times the fewest moves", options.within, 1);
  flags.value("--best-in", "SECONDS", "The shortest solution that is found in this time for each board",
              [&](Text text) {
                options.best_in_seconds = parse_decimal(text, 0);
                if (options.best_in_seconds == 0) throw std::invalid_argument("the time must be above 0");
              });
}

void add_improve(Flags& flags, BatchSettings& settings) {
  flags.value("--improve", "MOVES", "With --best-in: a known solution, which the answer is never longer than",
              [&](Text text) { settings.improve = text; });
  flags.needs("--improve", "--best-in");
}

void add_machine(Flags& flags, SolverConfig& machine, Text default_threads) {
  flags.section("Machine");
  add_threads(flags, machine, default_threads);
  flags.value("--memory", "SIZE", "For searches, beside the tables, as 512M or 8G (default: half of what is free)",
              [&](Text text) { machine.memory_bytes = parse_bytes(text); });
  add_tables(flags, machine);
  flags.toggle("--share-tables", "Keep one copy of the tables for all processes on this host", machine.share_tables);
}

void add_threads(Flags& flags, SolverConfig& machine, Text default_threads) {
  flags.whole("--threads", "Default: " + default_threads, machine.threads, 1, 4096);
  flags.then([&] { limit_threads(machine.threads); });
}

void add_tables(Flags& flags, SolverConfig& machine) {
  report_to_console(machine);
  flags.path("--tables", "FOLDER", "Default: $SLIDESTAR_TABLES, else ~/.cache/slidestar", machine.tables);
}

void add_output(Flags& flags, OutputSettings& output, bool has_formats) {
  flags.section("Output");
  if (has_formats) add_format(flags, output);
  flags.path("--output", "FILE", "Write results here, not to standard output", output.path);
  flags.toggle("--overwrite", "Replace an output file that exists", output.overwrite);
  flags.then([&] { complete(output); });
}

void add_format(Flags& flags, OutputSettings& output) {
  flags.value("--format", "NAME", "text, jsonl, csv or tsv (default: by the extension of --output, else text)",
              [&](Text text) {
                output.format = value_named<Format>(text);
                output.format_is_given = true;
              });
}

void add_row_output(Flags& flags, BatchSettings& settings, bool writes_moves) {
  RowStyle& style = settings.style;
  add_output(flags, settings.output);
  flags.value("--notation", "NAME", "blank (the default: where the blank goes), tile (where the tile goes) or numbers",
              [&](Text text) { settings.input.notation = style.moves.notation = value_named<Notation>(text); });
  if (writes_moves) flags.toggle("--runs", "Write RRULDDD as R2ULD3", style.moves.has_runs);
  flags.decimal("--progress-every", "SECONDS", "How often a log gets a line of progress (default: 30; 0 is never)",
                settings.progress_seconds, 0);
  flags.then([&] {
    style.format = settings.output.format;
    style.keep = settings.input.keep;
    if (style.moves.has_runs && style.moves.notation == Notation::kNumbers) {
      throw std::invalid_argument("--runs needs letters: give --notation blank or tile");
    }
  });
}

void add_result_files(Flags& flags, ResultFilesSettings& settings) {
  flags.files("Files of results; - is standard input", settings.files);
  flags.whole("--count", "How many boards the input has, so that missing ones at its end are noticed",
              settings.last_index, 0, INT64_MAX);
}

}  // namespace slidestar
