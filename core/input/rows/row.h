// The tiles that were found in a line, a field or a list, and what the text around them gave away.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace slidestar::input {

using Values = boost::container::small_vector<int, 32>;

inline std::span<const int> span_of(const Values& values) { return {values.data(), values.size()}; }

/// A whole board, a row of one, or numbers that turn out to be neither.
struct Row {
  std::uint64_t line = 0;
  Values values;                     ///< The blank is 0, and a word among the tiles is kNotATile.
  std::vector<int> widths;           ///< Of each row, if the text marks rows.
  std::vector<std::uint64_t> lines;  ///< Of each row, if several were stacked.
  std::string word;                  ///< The first value that is not written as a number or a mark.
  int empty_before = 0;              ///< Empty cells, of which one may be the blank.
  int empty_after = 0;
  int words = 0;
  int rival_column = 0;   ///< Where another board starts on the same line, from 1.
  int column = 1;         ///< Where this one starts.
  bool labelled = false;  ///< There are words, so this may be prose.
  bool compact = false;   ///< Each tile is one character of a string, so this may be a single number.
  bool enclosed = false;  ///< All values are tiles: there is no index or extra column among them.
  bool slashed = false;   ///< Slashes alone separate the values.
  int gap = 0;            ///< How many lines without tiles come just before.

  [[nodiscard]] int size() const { return static_cast<int>(values.size()); }
  [[nodiscard]] std::span<const int> tiles() const { return span_of(values); }
  [[nodiscard]] bool has_blank() const;
  [[nodiscard]] bool has_empty_edge() const { return empty_before + empty_after > 0; }
  /// Takes an empty cell at that end for the blank.
  void fill_edge(bool at_front);
};

/// Where one of two neighbouring rows of a grid lacks a tile and has an empty cell more, that cell is the blank.
void fill_empty_edge(Row& upper, Row& lower);

/// Adds `row` below the rows of `grid`, which starts empty.
void stack_row(Row& grid, const Row& row);

}  // namespace slidestar::input
