#include "core/input/rows/scan.h"

#include <algorithm>

#include "core/input/rows/digit_strings.h"
#include "core/input/rows/layout.h"
#include "core/input/rows/ordinary_line.h"
#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {
namespace {

// Beside decimal numbers of two digits, a letter is no hexadecimal tile. Beside a 0, a leading mark is a list's bullet.
void settle_doubtful_cells(Cells& cells) {
  if (std::all_of(cells.begin(), cells.end(), is_number)) return;
  const auto has_number = [&](int low, int high) {
    return std::any_of(cells.begin(), cells.end(),
                       [&](const Cell& cell) { return is_number(cell) && cell.value >= low && cell.value <= high; });
  };
  if (cells.size() > 9 && (cells[0].text == "-" || cells[0].text == "*") && has_number(0, 0) &&
      square_side(static_cast<int>(cells.size()) - 1) != 0) {
    cells.erase(cells.begin());
  }
  const bool decimal = cells.size() < 16 ? has_number(10, 99) : has_number(10, 10) && has_number(11, 11);
  for (Cell& cell : cells) {
    if (cell.kind == Cell::Kind::kHexLetter && decimal) cell = {cell.text, kNotATile, Cell::Kind::kWord, cell.before};
  }
}

// One empty cell among the tiles is the blank. More of them, or one beside a written blank, are only spacing.
void drop_spacing(Cells& cells) {
  if (std::none_of(cells.begin(), cells.end(), is_empty)) return;
  const Run run = longest_run({cells.data(), cells.size()});
  if (run.empty()) return;
  const auto empties = std::ranges::count_if(run, is_empty);
  // The first cell may be an index that counts from 0, and the last a length of 0.
  const bool has_blank = std::ranges::any_of(run, [&](const Cell& cell) {
    const bool may_be_column = (&cell == &run.front() || &cell == &run.back()) && run.size() > 9;
    return cell.value == 0 && !is_empty(cell) && !may_be_column;
  });
  if (empties == 1 && !has_blank) return;
  const auto first = cells.begin() + (run.data() - cells.data());
  const auto last = first + std::ssize(run);
  cells.erase(std::remove_if(first, last, is_empty), last);
}

void take_cells(Row& row, Run cells, const Layout& layout) {
  const Run run = layout.cells;
  row.values = values_of(run);
  row.widths = layout.widths;
  row.column = static_cast<int>(run.data() - cells.data()) + 1;
  row.slashed = run.size() > 1 && row.widths.empty() && run[1].before == Separator::kSlash;
  row.enclosed = run[0].before == Separator::kBracket;
  const auto word = std::ranges::find_if(run, [](const Cell& cell) { return cell.kind >= Cell::Kind::kHexLetter; });
  if (word != run.end()) row.word = word->text;
  if (std::ranges::none_of(run, is_number) && !row.enclosed) row.labelled = true;

  // An indentation or a closing semicolon is no empty cell: it must be set off as the tiles are.
  const auto is_cell = [&](Separator separator) {
    return run.size() == 1 || separator == run[1].before || separator == run.back().before ||
           separator == Separator::kQuote;
  };
  for (int i = row.column - 2; i >= 0 && is_empty(cells[i]) && is_cell(cells[i + 1].before); --i) ++row.empty_before;
  for (const Cell& cell : cells.subspan(row.column - 1 + run.size())) {
    if (!is_empty(cell) || !is_cell(cell.before)) break;
    ++row.empty_after;
  }
}

}  // namespace

Row scan_row(std::string_view text, std::uint64_t line, int column) {
  Row row;
  row.line = line;
  if (column == 0 && take_ordinary_line(row, text)) return row;
  Cells all = split_cells(text);
  if (column > 0) all.erase(all.begin(), all.begin() + std::min<std::ptrdiff_t>(column - 1, std::ssize(all)));
  settle_doubtful_cells(all);
  drop_spacing(all);
  const Run cells(all.data(), all.size());
  row.words = static_cast<int>(std::ranges::count_if(cells, is_word));
  row.labelled = row.words > 0;

  const Run run = longest_run(cells);
  const bool few_tiles = std::ranges::count_if(run, [](const Cell& cell) { return cell.text.size() <= 2; }) < 4;
  if ((few_tiles && take_digit_strings(row, cells)) || run.empty()) return row;
  const Layout layout = best_layout(run);
  take_cells(row, cells, layout);
  if (column == 0) row.rival_column = find_rival(cells, layout.cells);
  return row;
}

}  // namespace slidestar::input
