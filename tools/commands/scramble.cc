// `scramble`: random solvable boards, in a form that the reader takes back with their size and goal.
#include "parallel/questions/scramble.h"

#include <fmt/format.h>

#include <random>
#include <utility>

#include "core/text/printable.h"
#include "tools/arguments/shared_flags.h"
#include "tools/commands/commands.h"
#include "tools/process/console.h"
#include "tools/process/ending.h"
#include "tools/results/output.h"

namespace slidestar {
namespace {

struct ScrambleSettings : GoalSettings {
  std::uint64_t count = 1;
  std::optional<std::uint64_t> seed;
  std::optional<int> length;
  std::optional<int> longest;  ///< Set if --length is a range.
  Options options;
  SolverConfig machine;
  OutputSettings output;
};

std::uint64_t scramble_seed(const ScrambleSettings& settings) {
  if (settings.seed) return *settings.seed;
  const std::uint64_t seed = std::random_device()();
  print_message(fmt::format("To get these boards again, add --seed {}", seed));
  return seed;
}

/// Such a board needs its size written out: 4, 9 or 16 tiles in a line would be read as a square.
bool is_one_line(Size size) { return size.width == 1 || size.height == 1; }

/// Says the size and the goal only where the boards alone would be read otherwise.
class ScrambleWriter {
 public:
  ScrambleWriter(const ScrambleSettings& settings, Size size)
      : format_(settings.output.format), output_(settings.output), goal_(settings.goal_or_default()) {
    if (format_ != Format::kText) return;
    if (is_one_line(size)) lines_ += fmt::format("# size: {}\n", size.to_string());
    if (goal_ != Goal::last()) lines_ += fmt::format("# goal: {}\n", goal_.to_string());
  }

  void add(const Board& board, std::optional<int> length) {
    ++index_;
    lines_ += format_ == Format::kText ? board.to_string() + '\n' : record_lines(board, length);
    if (lines_.size() >= kBufferBytes) flush();
  }

  void finish() {
    flush();
    output_.sync();
  }

 private:
  static constexpr std::size_t kBufferBytes = 1 << 16;

  void flush() { output_.write(std::exchange(lines_, {})); }

  [[nodiscard]] std::string record_lines(const Board& board, std::optional<int> length) const {
    Record record(format_);
    record.add("index", index_).add("board", board.to_string());
    if (is_one_line(board.size())) record.add("size", board.size().to_string());
    if (goal_ != Goal::last()) record.add("goal", goal_.to_string());
    if (length) record.add("length", *length);
    return (index_ == 1 ? record.header() : "") + record.line();
  }

  Format format_;
  Output output_;
  Goal goal_;
  std::uint64_t index_ = 0;
  std::string lines_;
};

int run_scramble(const ScrambleSettings& settings) try {
  check_destinations(settings.output, {settings.goal_file});
  const Size size = settings.given_size().value_or(Size{4, 4});
  const Scrambles wanted{size, settings.count, scramble_seed(settings), settings.length, settings.longest};
  std::optional<ScrambleWriter> opened;
  // It is opened late, so that a failure leaves the file of --output intact.
  const auto writer = [&]() -> ScrambleWriter& { return opened ? *opened : opened.emplace(settings, size); };
  const std::uint64_t count =
      scramble(Solver(settings.machine), wanted, settings.options,
               [&](const Board& board, std::optional<int> length) { writer().add(board, length); });
  writer().finish();
  if (settings.length && count < wanted.count)
    print_message(fmt::format("Of these lengths, only {} could be found.", counted(count, "board")));
  return kExitSuccess;
} catch (const TooFewBoards& error) {
  throw std::invalid_argument(
      fmt::format("{0}; --length {1}-{1} takes all that there are", error.what(), *settings.length));
}

}  // namespace

void add_scramble_command(Flags& program) {
  Flags& flags = program.add_command("scramble", "Make random solvable boards",
                                     "  slidestar scramble --size 4x4 --count 1000 --seed 1\n"
                                     "  slidestar scramble --size 3x3 --count 5 --length 20");
  auto& settings = flags.runs<ScrambleSettings>(run_scramble);
  settings.options.cancel = interruption();
  flags.section("Boards");
  add_goal_and_size(flags, settings, "(default: 4x4)", Goals::kWhole);
  flags.whole("--count", "How many boards (default: 1)", settings.count, 0);
  flags.whole("--seed", "The same seed gives the same boards", settings.seed, 0);
  flags.value("--length", "N|A-B", "Only boards whose shortest solution has N moves, or spread evenly from A to B",
              [&](Flags::Text text) {
                constexpr int kMost = 1'000'000;
                const std::size_t dash = text.find('-', 1);
                settings.length = parse_whole(text.substr(0, dash), 0, kMost);
                if (dash != std::string::npos) {
                  settings.longest = parse_whole(text.substr(dash + 1), *settings.length, kMost);
                }
              });
  add_timeout(flags, settings.options, "For finding each board of --length", 60);
  add_partition(flags, settings.options);
  add_machine(flags, settings.machine);
  add_output(flags, settings.output);
  flags.then([&] { settings.options.goal = settings.goal_or_default(); });
}

}  // namespace slidestar
