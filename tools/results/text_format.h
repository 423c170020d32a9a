// Results in the text format. It is for people, but its lines can be read back.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "slidestar/solver.h"
#include "tools/input/query.h"
#include "tools/results/schema.h"

namespace slidestar {

/// How a command writes its rows about boards.
struct RowStyle {
  Format format = Format::kText;
  MoveStyle moves{};
  std::vector<std::string> keep{};  ///< The fields of --keep.
  bool lists_solutions = false;
  bool shows_boards = false;  ///< Along each solution, in the text format.
  bool shows_queue = false;
};

/// For `solve`: "  12  BOARD  STATUS  …", followed by the boards of --show.
std::string text_line(const Query& query, const Result& result, const RowStyle& style);
/// For a lone board of `solve`: its grid and a few sentences.
std::string text_paragraph(const Query& query, const Result& result, const RowStyle& style);
/// For the other commands: "board 3: 1 2 3/4 5 6/7 0 8", or the reason why there is no board. It names an unusual
/// metric.
std::string heading_of(const Query& query);
/// How `check` begins the line of an error, by which its text is known again.
inline constexpr const char* kFailedMark = "FAILED: ";
inline constexpr const char* kUnreadableMark = "UNREADABLE: ";
/// "40 optimal solutions, 5 listed"
std::string solution_count_text(const Result& result);
/// "unsolvable", and the likely cause.
std::string unsolvable_text(const Query& query);
inline constexpr const char* kSwappedTiles = "two tiles may be swapped";
/// "12 boards: 10 solved, 2 at a limit." The counts are in the order of Status.
std::string status_counts_text(const std::array<std::uint64_t, 4>& counts);

/// What such a line or heading says. Nothing for any other line.
std::optional<Row> row_in_text(std::string_view line);
/// Whether the line belongs to the row above it, to which it then adds what it says.
bool read_further_line(std::string_view line, StoredRow& row);

}  // namespace slidestar
