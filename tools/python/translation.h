// Python's arguments as the library's values, and its answers as Python's. Boards arrive as text and as byte arrays,
// which the Python half of the package makes.
#pragma once

#include <fmt/format.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <tuple>
#include <type_traits>

#include "core/board_parse.h"
#include "core/input/entry.h"
#include "core/text/printable.h"
#include "parallel/fields.h"
#include "tools/python/board_array.h"

namespace slidestar {

namespace py = pybind11;

template <class Enum>
Enum named_argument(const char* key, const std::string& text) try {
  return value_named<Enum>(printable(text));
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(fmt::format("{}: {}", key, error.what()));
}

/// Leaves `field` as it is if the argument is not given, or is None.
template <class Field>
void read_argument(const py::dict& given, const char* key, Field& field) try {
  if (!given.contains(key) || given[key].is_none()) return;
  if constexpr (std::is_enum_v<Field>) {
    field = named_argument<Field>(key, given[key].cast<std::string>());
  } else {
    field = given[key].cast<Field>();
  }
} catch (const py::cast_error&) {
  throw py::type_error(fmt::format("{} cannot be {}", key, py::repr(given[key]).cast<std::string>()));
}

/// The notice, with the arguments that would help.
inline std::string with_advice(const Notice& notice) {
  switch (notice.kind) {
    case Notice::Kind::kOutOfReach:
      return notice + " best_in=10 gives the shortest that is found in 10 seconds; timeout= limits the wait.";
    case Notice::Kind::kSlowMethod:
      return notice + " timeout= limits the wait.";
    case Notice::Kind::kLargeTablesWouldHelp:
      return notice + " A search with partition=\"large\" builds them.";
    default:
      return notice;
  }
}

// A goal that is a flat list of tiles takes the size of the boards.
inline Options options_from(const py::dict& given, Size size) {
  Options options;
  if (given.contains("goal")) options.goal = read_goal(given["goal"].cast<std::string>(), size);
  for_each_option(options, [&](const char* key, auto& field) { read_argument(given, key, field); });
  return options;
}

inline Notation notation_from(const py::dict& given) {
  Notation notation = Notation::kBlank;
  read_argument(given, "notation", notation);
  return notation;
}

inline std::string as_argument(std::string_view name, std::string_view value) {
  return fmt::format("{}=\"{}\"", name, value);
}

/// Of a Result or a Verdict.
py::dict fields_of(const auto& answer) {
  py::dict fields;
  for_each_field(answer, [&](const char* key, const auto& value) { fields[key] = value; });
  if (fields.contains("solutions")) fields["solutions"] = py::tuple(fields["solutions"]);
  return fields;
}

/// The elements of a contiguous array. They stay valid while the caller holds the array.
template <class Element>
std::span<Element> elements_of(const py::buffer& array) {
  const py::buffer_info info = array.request(/*writable=*/!std::is_const_v<Element>);
  return {static_cast<Element*>(info.ptr), static_cast<std::size_t>(info.size)};
}

inline BoardArray boards_in(const py::buffer& rows, const std::string& size) {
  return {Size::parse(size), elements_of<const std::uint8_t>(rows)};
}

/// The tiles, the height and the width.
inline py::tuple grid_of(const Board& board) {
  const py::bytearray tiles(reinterpret_cast<const char*>(board.tiles().data()), board.tiles().size());
  return py::make_tuple(tiles, board.size().height, board.size().width);
}

inline std::optional<Size> size_from(const std::string& size) {
  return size.empty() ? std::nullopt : std::optional(Size::parse(size));
}

inline Board board_from(const std::string& text, const std::string& size, const std::string& goal) {
  return read_board_for_goal(text, size_from(size), goal, "size=");
}

struct Question {
  Board board;
  Options options;
};

inline Question question_from(const std::string& text, const std::string& size, const py::dict& given) {
  const Board board = board_from(text, size, given["goal"].cast<std::string>());
  Options options = options_from(given, board.size());
  std::string known;
  read_argument(given, "improve", known);
  if (!known.empty()) options.improve = known_solution(board, known, Notation::kBlank, options.goal);
  return {board, std::move(options)};
}

/// A board, its size, its goal, the metric, the notation and the moves to check, all as text.
using WrittenSolve =
    std::tuple<std::string, std::string, std::string, std::string, std::string, std::optional<std::string>>;

struct SolveToCheck {
  Board board;
  Goal goal;
  Claim claim;
};

inline std::vector<SolveToCheck> solves_from(std::span<const WrittenSolve> written) {
  std::vector<SolveToCheck> solves;
  try {
    for (const auto& [text, size, goal, metric, notation, moves] : written) {
      const Board board = board_from(text, size, goal);
      Claim claim;
      claim.is_record = true;
      claim.moves = moves;
      claim.metric = named_argument<Metric>("metric", metric);
      claim.notation = named_argument<Notation>("notation", notation);
      solves.push_back({board, read_goal(goal, board.size()), std::move(claim)});
    }
  } catch (const std::invalid_argument& error) {
    if (written.size() == 1) throw;
    throw std::invalid_argument(fmt::format("row {}: {}", solves.size(), error.what()));
  }
  return solves;
}

inline ReadOptions read_options_from(const py::dict& given) {
  ReadOptions options{.how_to_size = "size="};
  read_argument(given, "column", options.column);
  read_argument(given, "keep", options.keep);
  read_argument(given, "moves_column", options.moves_column);
  read_argument(given, "pairs", options.pairs);
  options.name = printable(given["name"].cast<std::string>());
  options.size = size_from(given["size"].cast<std::string>());
  if (given.contains("goal")) options.goal = read_goal(given["goal"].cast<std::string>(), options.size);
  if (!options.moves_column.empty()) options.keep_if_present = {options.moves_column, "notation"};
  return options;
}

/// The grid, the goal, the metric, the line, the kept texts, the moves and their notation.
inline py::tuple fields_of(Entry entry, const ReadOptions& options) {
  const Goal goal = options.goal.value_or(entry.goal.value_or(Goal::last()));
  if (!goal.fits(entry.board.value().size())) {
    throw std::invalid_argument(
        fmt::format("{}:{}: the goal has another size than the board", options.name, entry.line));
  }
  const auto as_bytes = [](const std::optional<std::string>& text) {
    return text ? py::bytes(*text) : py::object(py::none());
  };
  const std::size_t moves = options.keep.size();  // The notation follows them.
  entry.kept.resize(moves + 2);
  py::list kept;
  for (std::size_t field = 0; field < moves; ++field) kept.append(as_bytes(entry.kept[field]));
  const Notation notation =
      find_named<Notation>(absl::AsciiStrToLower(entry.kept.back().value_or(""))).value_or(Notation::kBlank);
  return py::make_tuple(grid_of(*entry.board), goal.to_string(), name_of(entry.metric), entry.line, kept,
                        as_bytes(entry.kept[moves]), name_of(notation));
}

}  // namespace slidestar
