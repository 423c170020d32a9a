// `scramble`: random solvable boards, in a form that the reader takes back with their size and goal.
#include <fmt/format.h>

#include <random>
#include <utility>
#include <vector>

#include "core/random_board.h"
#include "parallel/questions/exact_scramble.h"
#include "tools/commands/commands.h"
#include "tools/commands/solver_setup.h"
#include "tools/io/query.h"
#include "tools/io/text.h"
#include "tools/process/console.h"
#include "tools/process/signals.h"
#include "tools/results/output.h"
#include "tools/results/record.h"

namespace slidestar {
namespace {

std::uint64_t scramble_seed(const Settings& settings) {
  if (settings.seed) return *settings.seed;
  const std::uint64_t seed = std::random_device()();
  print_message(fmt::format("To get these boards again, add --seed {}", seed));
  return seed;
}

std::map<int, std::vector<Board>> boards_by_length(const Settings& settings, const ScrambleRequest& request) try {
  const Solver solver(solver_config(settings));
  auto boards = scramble_by_length(solver, request, settings.longest, solver_options(settings));
  std::uint64_t count = 0;
  for (const auto& [length, some] : boards) count += some.size();
  if (count < request.count) print_message(fmt::format("Of these lengths there are only {}.", counted(count, "board")));
  return boards;
} catch (const TooFewBoards& error) {
  throw std::invalid_argument(
      fmt::format("{0}; --length {1}-{1} takes all that there are", error.what(), request.length));
}

/// Such a board needs its size written out: 4, 9 or 16 tiles in a line would be read as a square.
bool is_one_line(Size size) { return size.width == 1 || size.height == 1; }

/// Says the size and the goal only where the boards alone would be read otherwise.
class ScrambleWriter {
 public:
  ScrambleWriter(const Settings& settings, Size size)
      : settings_(settings), output_(settings), goal_(settings.goal.value_or(Goal::last())) {
    if (settings.format != Format::kText) return;
    if (is_one_line(size)) lines_ += fmt::format("# size: {}\n", size.to_string());
    if (goal_ != Goal::last()) lines_ += fmt::format("# goal: {}\n", goal_.to_string());
  }

  void add(const Board& board, std::optional<int> length = std::nullopt) {
    ++index_;
    lines_ += settings_.format == Format::kText ? board.to_string() + '\n' : record_lines(board, length);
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
    Record record(settings_.format);
    record.add("index", index_).add("board", board.to_string());
    if (is_one_line(board.size())) record.add("size", board.size().to_string());
    if (goal_ != Goal::last()) record.add("goal", goal_.to_string());
    if (length) record.add("length", *length);
    return (index_ == 1 ? record.header() : "") + record.line();
  }

  const Settings& settings_;
  Output output_;
  Goal goal_;
  std::uint64_t index_ = 0;
  std::string lines_;
};

}  // namespace

int run_scramble(const Settings& settings) {
  const Size size = given_size(settings).value_or(Size{4, 4});
  const Board goal = settings.goal.value_or(Goal::last()).board(size);
  const std::uint64_t seed = scramble_seed(settings);
  // These are made before --output is opened, so that a failure leaves that file intact.
  const auto exact = settings.length ? boards_by_length(settings, {size, *settings.length, settings.count, seed})
                                     : std::map<int, std::vector<Board>>();

  ScrambleWriter writer(settings, size);
  for (const auto& [length, boards] : exact) {
    for (const Board& board : boards) writer.add(board, length);
  }
  for (std::uint64_t index = 0; !settings.length && index < settings.count && !interrupted(); ++index) {
    writer.add(random_board(goal, seed, index));
  }
  writer.finish();
  return kExitSuccess;
}

}  // namespace slidestar
