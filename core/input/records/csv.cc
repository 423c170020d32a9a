#include "core/input/records/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/input/records/field_names.h"
#include "core/input/rows/cells.h"
#include "core/input/rows/scan.h"
#include "core/input/rows/seen_tiles.h"
#include "core/input/text/messages.h"

namespace slidestar::input {
namespace {

constexpr std::size_t kMaxOpenRowBytes = std::size_t{64} << 10;

// pandas names the columns of an array by their numbers, which would read as a solved board.
bool is_numbered_header(std::string_view text) {
  if (text.starts_with("id") || text.starts_with("index")) text.remove_prefix(text[1] == 'd' ? 2 : 5);
  return text.starts_with(",0,1,2,3,4,5,6,7,8");
}

}  // namespace

void Csv::offer_header(std::string_view text) {
  Fields best;
  char best_delimiter = 0;
  for (const char delimiter : {'\t', ',', ';', '|'}) {
    Fields fields = split_fields(text, delimiter).fields;
    if (fields.size() <= std::max<std::size_t>(best.size(), 1)) continue;
    best = std::move(fields);
    best_delimiter = delimiter;
  }
  if (best.empty() || !(are_names(best) || is_numbered_header(text)) || (confirmed_ && !is_header(best))) return;
  delimiter_ = best_delimiter;
  names_.clear();
  for (const std::string& field : best) names_.push_back(plain_name(field));
  confirmed_ = false;
  column_ = plain_name(entries_.options().column);
  if (const int number = entries_.column_number(); number > 0)
    column_ = number <= std::ssize(names_) ? names_[number - 1] : "";
  tile_columns_ = numbered_columns(names_, column_);
}

bool Csv::is_header(const Fields& fields) const {
  const auto is_board_name = [&](const std::string& field) {
    const std::string name = plain_name(field);
    return names_board(name) || (!name.empty() && name == (has_tile_columns() ? names_[tile_columns_[0]] : column_));
  };
  const auto has_tiles = [](const std::string& field) { return resembles_board(scan_row(field, 0).tiles()); };
  return std::ranges::any_of(fields, is_board_name) && std::ranges::none_of(fields, has_tiles) &&
         (fields[0].empty() || is_name(fields[0]));
}

bool Csv::take(Line line) {
  if (is_in_quotes() && continue_open_row(line)) return true;
  if (is_numbered_header(line.text)) {
    confirmed_ = false;
    offer_header(line.text);
    return true;
  }
  if (delimiter_ == 0 || line.text.empty() || line.text[0] == '{') return false;
  const SplitRow split = split_fields(line.text, delimiter_);
  if (line.text[0] == '#' && split.fields.size() != names_.size()) return false;
  if (!split.in_quotes) return take_row(split.fields, line);
  open_row_ = line.text;
  open_line_ = line.number;
  return true;
}

// A line that is a whole row shows that the quote before it was a stray one.
bool Csv::continue_open_row(Line line) {
  const SplitRow alone = split_fields(line.text, delimiter_);
  const auto has_tiles = [](const std::string& field) { return scan_row(field, 0).size() >= 4; };
  const bool is_row = alone.fields.size() == names_.size() && !alone.in_quotes &&
                      std::ranges::count(line.text, '"') % 2 == 0 &&
                      (has_tile_columns() || std::ranges::any_of(alone.fields, has_tiles));
  if (is_row || open_row_.size() > kMaxOpenRowBytes) {
    flush();
    return false;
  }
  open_row_ += '\n';
  open_row_ += line.text;
  if (line.text.find('"') != std::string_view::npos && !split_fields(open_row_, delimiter_).in_quotes) flush();
  return true;
}

void Csv::flush() {
  if (!is_in_quotes()) return;
  const std::string text = std::exchange(open_row_, {});
  const SplitRow split = split_fields(text, delimiter_);
  if (split.in_quotes) {
    grids_.flush();
    entries_.add_fault(open_line_, "a quote is never closed");
  } else if (!take_row(split.fields, {text, open_line_})) {
    grids_.add(scan_row(text, open_line_));
  }
}

Record Csv::record_of(const Fields& fields, std::uint64_t line) const {
  Record record(has_tile_columns() ? "board" : column_, line);
  const int count = static_cast<int>(std::min(fields.size(), names_.size()));
  std::vector<bool> is_tile(names_.size());
  std::string tiles;
  for (const int i : tile_columns_) {
    is_tile[i] = true;
    if (i < count) tiles += (fields[i].find_first_not_of(' ') == std::string::npos ? "_" : fields[i]) + ' ';
  }
  for (int i = 0; i < count; ++i) {
    if (!is_tile[i] && !(has_tile_columns() && names_[i] == "board")) record.add_text(names_[i], fields[i], line);
  }
  if (has_tile_columns()) record.add_text("board", tiles, line);
  return record;
}

// A row with no good board may also be a new header, a footer, a note, or tiles that run across the fields.
bool Csv::lacks_its_board(const Fields& fields, const Record& record, bool has_candidate) const {
  const bool fits = fields.size() == names_.size();
  const std::string first = plain_name(fields[0]);
  const bool is_footer = first.starts_with("total") || is_one_of(first, {"sum", "mean", "average"});
  // With all its cells, a row that holds only a name has lost its board.
  const bool may_be_note = !fits || (!fields[0].empty() && starts_comment(fields[0], 0));
  const bool is_note =
      may_be_note && std::ranges::count_if(fields, has_content) == 1 && !has_candidate && is_name(fields[0]);
  const bool expected = confirmed_ || record.is_result() || (fits && std::ranges::count(names_, "board") > 0);
  return expected && !is_footer && !is_note && !is_header(fields) && fields.size() <= names_.size() + 2;
}

bool Csv::take_row(const Fields& fields, Line whole) {
  const auto [text, line] = whole;
  const bool fits = fields.size() == names_.size();
  if (std::ranges::none_of(fields, has_content) || (fields.size() == 1 && !fits)) return false;
  Record record = record_of(fields, line);
  if (fits && !column_.empty() && std::ranges::count(names_, column_) == 0 &&
      resembles_board(scan_row(text, line).tiles())) {
    throw Refusal(line, fmt::format("the header has no column {}", quote(entries_.options().column)));
  }
  std::vector<Candidate> candidates = record.take_boards();
  const bool has_board = !candidates.empty() && (resembles_board(candidates[0].row.tiles()) || record.is_result());
  if (has_board && !confirmed_ && !has_tile_columns() && column_.empty() && !names_board(candidates[0].key)) {
    // The header may be a title with a comma in it, and the field a row of a grid.
    const Row& row = candidates[0].row;
    const bool is_board = is_whole(row.tiles()) && (!row.widths.empty() || square_side(row.size()) >= 3);
    if (!fits || !is_board || text.starts_with("((") || text.starts_with("[[")) return false;
  }
  if (!has_board) {
    if (!lacks_its_board(fields, record, !candidates.empty())) return false;
    if (candidates.empty()) candidates.push_back(record.missing_board());
  }
  // Numbered columns may also stand above the rows of a grid.
  if (!confirmed_ && has_tile_columns() && tile_columns_.size() < 9 && !candidates[0].row.has_blank()) return false;
  if (const auto& rivals = record.rivals(); !rivals.empty()) {
    throw Refusal(line, fmt::format("the columns {} and {} both hold boards: choose one with --column",
                                    quote(rivals[0]), quote(rivals[1])));
  }
  if (has_board && fits && !has_tile_columns()) column_ = candidates[0].key;
  confirmed_ |= has_board && fits;
  grids_.flush();
  entries_.add(candidates[0].row, std::move(candidates[0].context));
  return true;
}

}  // namespace slidestar::input
