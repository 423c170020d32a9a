// The fields of results, and what a row of them says. Every command writes these names, and reads rows back through
// Row::of(), whatever the format.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parallel/names.h"
#include "parallel/questions/check.h"

namespace slidestar {

enum class Format { kText, kJsonl, kCsv, kTsv };
constexpr Names<4> names_of(Format) { return {"text", "jsonl", "csv", "tsv"}; }
constexpr bool has_columns(Format format) { return format == Format::kCsv || format == Format::kTsv; }

/// Those that write rows about boards.
enum class Command { kSolve, kInspect, kCompare, kCheck, kHint };
constexpr Names<5> names_of(Command) { return {"solve", "inspect", "compare", "check", "hint"}; }

enum class Field : std::uint8_t {
  // The question, and why it has no answer
  kIndex,
  kBoard,
  kGoal,    ///< jsonl leaves out `last`.
  kMetric,  ///< jsonl leaves out `single`.
  kNotation,
  kStatus,
  kCause,
  kError,
  // solve and compare
  kLength,
  kMoveList,
  kOptimal,
  kLowerBound,
  kExpanded,
  kGenerated,
  kMilliseconds,
  kSolutions,
  kSolutionCount,
  kMaxQueue,
  // hint
  kMove,
  kDistance,
  kBest,
  kRemainingMoves,
  // check
  kPassed,
  kSolves,
  kOptimalLength,
  kExcess,
  kLostAt,
  kRemaining,
  kIllegalMove,
  kAdvice,
  kSingleTileLength,
  kMultiTileLength,
  kBestLength,
  kBestRemaining,
  // inspect
  kSolvable,
  kMisplaced,
  kManhattan,
  kLinearConflict,
  kEuclidean,
  kPdb,
  // compare
  kAlgorithm,
  kHeuristic,
  kInitialH,
  kPartition,
  kWeight,
  // Other programs write their moves here, and often the count under `moves`.
  kSolution,
};

inline constexpr std::size_t kFieldCount = static_cast<std::size_t>(Field::kSolution) + 1;

constexpr Names<kFieldCount> names_of(Field) {
  // clang-format off
  return {"index", "board", "goal", "metric", "notation", "status", "cause", "error",
          "length", "moves", "optimal", "lower_bound", "expanded", "generated", "ms", "solutions", "solution_count",
          "max_queue",
          "move", "distance", "best", "remaining_moves",
          "passed", "solves", "optimal_length", "excess", "lost_at", "remaining", "illegal_move", "advice",
          "single_tile_length", "multi_tile_length", "best_length", "best_remaining",
          "solvable", "misplaced", "manhattan", "linear_conflict", "euclidean", "pdb",
          "algorithm", "heuristic", "initial_h", "partition", "weight",
          "solution"};
  // clang-format on
}

/// Goes before the name of a field of --keep if results have a field of that name themselves.
inline constexpr std::string_view kKeptPrefix = "input_";
/// The name in results of a field of --keep.
std::string kept_name(const std::string& name);

/// What `check` reads in a row, beside its board and its goal. The moves come first, and are all that a pasted solve
/// has.
std::span<const Field> claimed_fields(std::string_view moves_column);

/// The text of each field that a row has. An empty cell has an empty text.
class FieldTexts {
 public:
  std::optional<std::string>& operator[](Field field) { return texts_[static_cast<std::size_t>(field)]; }
  const std::optional<std::string>& operator[](Field field) const { return texts_[static_cast<std::size_t>(field)]; }

 private:
  std::array<std::optional<std::string>, kFieldCount> texts_;
};

/// What one row says, be it this program's or another's. What it does not say is empty. For `hint`, the length is
/// the distance.
struct Row : Claim {
  static Row of(const FieldTexts& texts);

  /// Whether the board is solved or proved unsolvable.
  [[nodiscard]] bool is_answer() const { return status == Status::kSolved || status == Status::kUnsolvable; }
  /// Whether no search could give a better answer.
  [[nodiscard]] bool is_proved() const { return is_answer() && optimal != false; }

  std::optional<Command> command;  ///< That writes such rows.
  std::uint64_t index = 0;
  std::string board;
  std::string goal;
  std::string part;  ///< Tells a board's rows apart: the move of `hint`, or the method of `compare`.
  Cause cause = Cause::kNone;
  std::optional<double> milliseconds;
};

/// A row, and where it stands in its file.
struct StoredRow : Row {
  [[nodiscard]] std::string place() const { return std::string(file) + ':' + std::to_string(line); }

  std::string_view file;  ///< The name, which is valid as long as the reader.
  std::uint64_t line = 0;
  std::string text;     ///< The whole lines, each with a line feed.
  std::size_t end = 0;  ///< The number of bytes up to the next line.
};

}  // namespace slidestar
