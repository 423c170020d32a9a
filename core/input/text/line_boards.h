// Reads boards that take one line each. Like lines are read alike, and an odd one is judged by its neighbours, so that
// an index never mends a damaged board and a doubled tile never passes for an index.
#pragma once

#include "core/input/questions.h"
#include "core/input/text/windows.h"

namespace slidestar::input {

/// A line of plain text that has cells, with what stands around them.
struct TextRow : Row {
  Role role = Role::kNone;
  PairOrder order = PairOrder::kUnnamed;  ///< If it turns out to hold two boards.
  std::string label{};                    ///< As Item::label.
  std::string text{};                     ///< The start of the line, in which a blank may yet be found.
  int gap = 0;                            ///< How many lines without cells come just before.
  bool is_line = false;                   ///< It is surely no row of a grid.
};
using TextRows = std::span<const TextRow>;

/// The start with its goal, if the row's names or --pairs say which is which. Else the start with a fault.
Item pair_of(Item first, Item second, const TextRow& row, const ReadOptions& options);

class LineBoards {
 public:
  LineBoards(Questions& questions, const ReadOptions& options) : questions_(questions), options_(options) {}

  /// `header` is the size that a line above gave. `following` are the next rows, as far as they are known.
  void add(TextRow&& row, std::optional<Size> header, TextRows following);

  /// Whether the last good line had as many cells, and the same separators between them.
  [[nodiscard]] bool is_like_usual(const Row& row) const { return row.separators == usual_.separators; }
  /// Where such a line has its board, if it has just one.
  [[nodiscard]] std::optional<Window> usual_window() const;

 private:
  struct Layout {
    std::string separators{};
    Windows windows{};
    bool has_joined_index = false;

    Layout() = default;
    Layout(const Row& row, Windows found);
  };

  [[nodiscard]] Windows windows_of(const Row& row, std::optional<Size> size, TextRows following) const;
  [[nodiscard]] std::string oddity_of(const Row& row, Window window, std::optional<Size> size,
                                      TextRows following) const;
  [[nodiscard]] Layout layout_to_judge_by(const Row& row, std::optional<Size> size, TextRows following) const;
  [[nodiscard]] Item item_of(TextRow&& row, const Windows& windows) const;

  Questions& questions_;
  const ReadOptions& options_;
  Layout usual_;
  int last_count_ = 0;  ///< Of the cells in the last line, good or not.
};

}  // namespace slidestar::input
