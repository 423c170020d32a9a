// Finds the boards among the cells of one line or field. A board is the longest stretch, or window, that is whole and
// has a shape. What is left are labels, an index and further columns.
#pragma once

#include <optional>
#include <vector>

#include "core/input/item.h"

namespace slidestar::input {

struct Window {
  int start = 0;
  int cells = 0;

  [[nodiscard]] int end() const { return start + cells; }
};

/// Equally long and equally good. Two that are apart are two boards, and two that overlap are a doubt.
using Windows = std::vector<Window>;
inline bool is_pair(const Windows& windows) { return windows.size() == 2 && windows[1].start >= windows[0].end(); }

Windows find_windows(const Row& row, std::optional<Size> size);

/// Whether a word or another separator tells the window from the cell before it, and likewise after it.
bool is_set_off_in_front(const Row& row, Window window);
bool is_set_off(const Row& row, Window window);

/// For a row without a whole board: keeps the middle part between labels, and between the tabs of columns.
void drop_labels(Row& row);

/// An empty cell at one end is the blank of a board that has none and is one tile short.
void fill_empty_edge(Row& row, std::optional<Size> size);

/// The one window's board, or else the damage or the doubt.
Item item_in(Row row, const Windows& windows);

/// The board in a field or an argument, where every number among the tiles is a tile.
Item item_in_field(Row row);

}  // namespace slidestar::input
