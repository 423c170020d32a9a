// Reads the rows of a partial goal, such as "1 2 3/? ? ?/? ? ?". To the tokenizer "?" is a word, since tables write it
// for an unknown length, so text is read in this way only where a goal is due or where it has the shape of a board.
#pragma once

#include "core/input/scan.h"
#include "core/input/windows.h"

namespace slidestar::input {

/// The cells after any label, if some are "?" and most are no words. Unless a goal `is_due`, they must also form rows.
inline std::optional<Row> scan_open_row(std::string_view text, std::uint64_t line, bool is_due) {
  if (text.find('?') == kNowhere) return std::nullopt;
  const Cells cells = split_cells(text);
  const auto has_mark = [](const Cell& cell) {  // "12??" is a mistake, but one in a goal.
    return is_one_of('?', cell.text) && cell.text.find_first_not_of("0123456789?") == kNowhere;
  };
  const auto is_tile = [&](const Cell& cell) { return cell.is_value() || has_mark(cell); };
  auto first = find_if(cells, is_tile);
  if (cells.end() - first > 1 && first[1].before == kLabel) ++first;  // "Goal 2: ..."
  auto end = cells.end();
  while (end != first && end[-1].text.empty()) --end;
  const bool is_lone = end - first == 1 && (first->text.size() < 4 || !has_digit(text));
  if (is_lone || std::none_of(first, end, has_mark) || 2 * std::count_if(first, end, is_tile) <= end - first) return {};
  Row row{.line = line, .is_open = true};
  if (std::string_view(first->text.begin(), end[-1].text.end()).find("??") != kNowhere)
    row.fault = "each ? needs a space or a comma between it and the next";
  const bool has_quotes = std::any_of(first + 1, end, [](const Cell& cell) { return cell.before == kQuote; });
  for (; first != end; ++first) {
    row.values.push_back(first->text == "?" ? kOpenCell : first->value);
    const Separator before = has_quotes && first->before <= kQuote ? kSpace : first->before;  // [1, "?", "?"]
    row.separators.push_back(before == kLineEnd ? kSlash : before);
    if (row.values.back() == kWord && row.word.empty()) row.word = first->text;
  }
  row.widths = widths_in(row.separators);
  return is_due || (!row.widths.empty() && is_regular(row.widths)) ? std::optional(row) : std::nullopt;
}

/// Adds the tiles that the row names to `seen`. False if one was there already.
inline bool names_new_tiles(const Row& row, Values& seen) {
  return all_of(row.tiles(),
                [&](int tile) { return tile < 0 || (!contains(seen, tile) && (seen.push_back(tile), true)); });
}

}  // namespace slidestar::input
