// Finds the board or the goal in one string, number or list of cells or rows.
#pragma once

#include "core/input/item.h"
#include "core/input/records/tree.h"

namespace slidestar::input {

/// A board or a goal in a tree, and where it was found.
struct Find : Item {
  std::string key{};       ///< Of the innermost field that holds it, if any.
  std::string goal_key{};  ///< Likewise for its goal.
  std::string tag{};       ///< Matches it with its goal: its place in a list, its key, or the number in that.
  Rank rank = Rank::kUnnamed;
  bool is_listed = false;  ///< A list or a column holds it, so others may stand beside it.
  bool is_result = false;  ///< Its record has a status or moves.
};
using Finds = std::vector<Find>;

/// What the name or the neighbours of a value promise.
struct Expectation {
  Role role = Role::kNone;
  bool is_due = false;  ///< So anything else is a damaged board or goal.
};

/// Whether the node is one value, or a list of single cells.
bool is_flat(const Node& node);
/// The cells of such a list as a line of plain text, if that says the same.
std::optional<std::string> cells_as_line(const Node& list);

std::optional<Find> find_in_flat(const Node& node, Expectation expected);

/// Inner lists and strings are the rows of one board if they share no tiles. Nothing if they are not such rows.
std::optional<Find> stack_rows(const Node& list);

}  // namespace slidestar::input
