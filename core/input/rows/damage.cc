#include "core/input/rows/damage.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <string>

#include "core/input/rows/cells.h"
#include "core/input/rows/scan.h"

namespace slidestar::input {
namespace {

// Whether the numbers of a line look like a board, of which words or odd separators let only `found` tiles be seen.
bool hides_board(std::string_view text, int found) {
  std::string digits;
  bool in_name = false;
  for (const char character : text.substr(0, std::min<std::size_t>(text.find('#'), 4096))) {
    in_name = absl::ascii_isalpha(character) || character == '_' || (in_name && absl::ascii_isdigit(character));
    digits += absl::ascii_isdigit(character) && !in_name ? character : ' ';
  }
  Row row = scan_row(digits, 0);
  const int count = row.size();
  if (count < std::max(7, found + 2) || row.compact || !row.has_blank()) return false;
  row.values.resize(count + 2);  // Two tiles may have turned into words.
  return tiles_in_range(row.tiles()) >= count - 1;
}

// Whether several tiles have turned into words, which cut the board into pieces: "1 2 3 4 ? ? 7 5 8".
bool has_garbled_tiles(std::string_view text, const Row& row) {
  Cells cells = split_cells(text);
  const auto is_inner = [](const Cell& cell) { return !is_empty(cell) && (!is_word(cell) || cell.text.size() <= 2); };
  while (!cells.empty() && !is_inner(cells.back())) cells.pop_back();
  Row whole;
  for (auto cell = std::find_if(cells.begin(), cells.end(), is_inner); cell != cells.end(); ++cell) {
    if (!is_empty(*cell)) whole.values.push_back(cell->value);
  }
  const auto words = std::ranges::count(whole.tiles(), kNotATile);
  if (words < 2 || whole.size() < 8 || !resembles_board(whole.tiles())) return false;
  if (may_be_prose(row)) return true;
  // A piece of a large board may pass for a small one.
  return whole.size() > row.size() && square_side(whole.size()) != 0 &&
         tiles_in_range(whole.tiles()) + words == whole.size();
}

// As in "START -> GOAL", where the repeats keep the whole from resembling a board.
bool starts_with_board(const Row& row) {
  for (int side = 3; 2 * side * side <= row.size(); ++side) {
    const int cells = side * side;
    if (row.has_blank() && tiles_in_range(row.tiles().first(cells)) >= cells - 1) return true;
  }
  return false;
}

}  // namespace

std::string_view hidden_damage(std::string_view text, const Row& row) {
  if (!row.labelled) return {};
  if (may_be_prose(row) && starts_with_board(row)) {
    return "the line holds more than one board: give each a line, and a goal a line \"# goal: ...\" above";
  }
  if ((may_be_prose(row) && hides_board(text, row.size())) || (row.words > 1 && has_garbled_tiles(text, row))) {
    return "there are words or unknown separators among the tiles";
  }
  return {};
}

}  // namespace slidestar::input
