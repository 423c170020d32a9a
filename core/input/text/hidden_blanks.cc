#include "core/input/text/hidden_blanks.h"

#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

/// The characters of a line from `start` to before `end`.
struct Extent {
  std::size_t start = 0;
  std::size_t end = 0;

  [[nodiscard]] bool overlaps(Extent other) const { return start < other.end && other.start < end; }
};

/// Where each run of digits lies.
std::vector<Extent> extents_of_numbers(std::string_view text) {
  std::vector<Extent> extents;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!absl::ascii_isdigit(text[i])) continue;
    if (extents.empty() || extents.back().end != i) extents.push_back({i, i});
    ++extents.back().end;
  }
  return extents;
}

/// The one column of the full row under and beside which the other has spaces. A row that simply ends early may have
/// lost its blank anywhere, so the spaces must be there.
std::optional<int> column_of_gap(std::string_view text, std::string_view full_text) {
  const std::vector<Extent> own = extents_of_numbers(text);
  const std::vector<Extent> columns = extents_of_numbers(full_text);
  if (own.size() + 1 != columns.size()) return std::nullopt;
  std::size_t gap = 0;
  while (gap < own.size() && own[gap].overlaps(columns[gap])) ++gap;
  for (std::size_t i = gap; i < own.size(); ++i) {
    if (!own[i].overlaps(columns[i + 1])) return std::nullopt;
  }
  if (gap == own.size() && text.size() < full_text.size()) return std::nullopt;
  const std::size_t before_column = std::max<std::size_t>(columns[gap].start, 1) - 1;
  const std::string_view under_column = text.substr(before_column, columns[gap].end + 1 - before_column);
  return trimmed(under_column, " ").empty() ? std::optional(static_cast<int>(gap)) : std::nullopt;
}

std::optional<int> place_of_blank(const TextRow& row, const TextRow& neighbour) {
  if (row.empty_before > neighbour.empty_before) return 0;
  if (row.empty_after > neighbour.empty_after) return row.size();
  return column_of_gap(row.text, neighbour.text);
}

}  // namespace

bool has_lone_comment_mark(std::string_view text) {
  const std::size_t mark = std::min(text.find('#'), text.find('%'));
  if (mark == kNowhere || std::ranges::any_of(text.substr(mark), is_letter) || !has_digit(text)) return false;
  const bool follows_digit = mark > 0 && absl::ascii_isdigit(text[mark - 1]);
  return !follows_digit && !has_digit(text.substr(mark + 1, 1));
}

std::vector<Row> readings_with_blank(const TextRow& row, const TextRow* neighbour) {
  std::vector<Row> readings;
  if (row.has_blank()) return readings;
  if (has_lone_comment_mark(row.text)) {
    std::string text = row.text;
    text[text.find_first_of("#%")] = '0';
    drop_labels(readings.emplace_back(scan_row(text, row.line)));
  }
  if (neighbour == nullptr || row.size() == 0 || row.size() + 1 != neighbour->size()) return readings;
  if (const std::optional<int> place = place_of_blank(row, *neighbour)) readings.emplace_back(row).insert_blank(*place);
  return readings;
}

}  // namespace slidestar::input
