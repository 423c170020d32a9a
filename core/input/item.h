// What every form of input yields, and how that becomes a board with its size and its goal.
#pragma once

#include <memory>

#include "core/input/entry.h"
#include "core/input/names.h"
#include "core/input/row.h"

namespace slidestar::input {

/// How a board is written, which tells whether just two of them may be a start and its goal.
enum class Style : std::uint8_t { kLine, kGrid, kRecord };

/// The cells of a board or, if the role says so, of a goal, with what the text around them says.
struct Item {
  Row row{};
  Role role = Role::kNone;
  Style style = Style::kLine;
  std::string label{};               ///< The letters of any words before it.
  std::string fault{};               ///< If not empty, why this is no board.
  std::string remedy{};              ///< The flags that would settle the fault.
  std::uint64_t damaged_line = 0;    ///< Where a grid goes wrong, if that is known.
  std::optional<Goal> known_goal{};  ///< For a goal that needs no cells, such as "first".
  std::optional<Size> size{};        ///< From its own record or header. Marked rows must agree.
  std::shared_ptr<const Item> goal{};
  Metric metric = Metric::kSingle;
  Kept kept{};

  [[nodiscard]] bool is_goal() const { return role == Role::kGoal; }
};

/// What the input so far says about its next board.
struct Precedent {
  std::optional<Size> declared_size{};  ///< By --size, or else by a line such as "# size: 4x3".
  Size size{};                          ///< Of the last good board, if there was one.
  Numbering numbering = Numbering::kFromOne;
};

/// The item's board, or why there is none. `goal` is its own, or else the one that stands above it, if any.
Entry entry_for(Item&& item, const Item* goal, const Precedent& precedent, const ReadOptions& options);

/// For a goal that is given by itself. Throws std::invalid_argument.
Goal goal_in(const Item& item, const ReadOptions& options);

}  // namespace slidestar::input
