#include "core/input/rows/layout.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

#include "core/input/rows/seen_tiles.h"

namespace slidestar::input {
namespace {

bool is_loose(Separator separator) { return separator < Separator::kSemicolon; }

std::size_t group_end(Run run, std::size_t start, Separator within) {
  std::size_t end = start + 1;
  while (end < run.size() && run[end].before == within) ++end;
  return end;
}

// Takes the largest group of cells that are joined by `within`, and its like on either side as further rows.
Layout layout_with(Run run, Separator within) {
  boost::container::small_vector<Run, 16> groups;
  for (std::size_t start = 0; start < run.size(); start += groups.back().size()) {
    groups.push_back(run.subspan(start, group_end(run, start, within) - start));
  }
  const std::size_t largest =
      std::max_element(groups.begin(), groups.end(), [](Run a, Run b) { return a.size() < b.size(); }) - groups.begin();
  std::optional<Separator> between;
  const auto joins = [&](Run group, Separator separator) {
    if (separator == Separator::kLabel || between.value_or(separator) != separator) return false;
    const bool alike = group.size() >= 2 && 2 * group.size() >= groups[largest].size() &&
                       (group.size() < 4 ||
                        SeenTiles(span_of(values_of(groups[largest]))).is_continued_by(span_of(values_of(group))) ||
                        !resembles_board(span_of(values_of(group))));
    const bool wordy =
        is_loose(separator) && group.size() != groups[largest].size() && std::ranges::any_of(group, is_word);
    if (separator != Separator::kSlash && (!alike || wordy)) return false;
    between = separator;
    return true;
  };
  std::size_t first = largest;
  std::size_t last = largest;
  while (last + 1 < groups.size() && joins(groups[last + 1], groups[last + 1][0].before)) ++last;
  while (first > 0 && joins(groups[first - 1], groups[first][0].before)) --first;

  Layout layout{{groups[first].data(), groups[last].data() + groups[last].size()}, {}, between.value_or(within)};
  for (std::size_t i = first; between && i <= last; ++i) layout.widths.push_back(static_cast<int>(groups[i].size()));
  return layout;
}

}  // namespace

Values values_of(Run run) {
  Values values(run.size(), boost::container::default_init);
  std::transform(run.begin(), run.end(), values.begin(), [](const Cell& cell) { return cell.value; });
  return values;
}

Run longest_run(Run cells) {
  Run best;
  int best_tiles = 0;
  std::size_t start = 0;
  int tiles = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (is_word(cells[i]) && i > 0 && is_word(cells[i - 1])) tiles = 0;
    if (is_word(cells[i]) || is_empty(cells[i])) continue;
    if (tiles++ == 0) start = i;
    if (tiles > best_tiles) {
      best = cells.subspan(start, i + 1 - start);
      best_tiles = tiles;
    }
  }
  return best;
}

Layout best_layout(Run run) {
  unsigned kinds = 0;
  for (const Cell& cell : run.subspan(1)) kinds |= 1U << static_cast<int>(cell.before);
  Layout best{run, {}};
  if ((kinds & (kinds - 1)) == 0) return best;

  int best_fit = std::numeric_limits<int>::min();
  for (int kind = 0; kind < static_cast<int>(Separator::kLabel); ++kind) {
    if ((kinds >> kind & 1) == 0) continue;
    Layout layout = layout_with(run, static_cast<Separator>(kind));
    const int fit = 3 * tiles_in_range(span_of(values_of(layout.cells))) - static_cast<int>(layout.cells.size());
    if (fit <= best_fit) continue;
    best = std::move(layout);
    best_fit = fit;
  }

  const int count = static_cast<int>(best.cells.size());
  if (!best.widths.empty() && !is_loose(best.between_rows)) return best;
  if (square_side(count) != 0 || std::ranges::adjacent_find(best.widths, std::not_equal_to()) != best.widths.end()) {
    best.widths.clear();  // Only wrapped or untidy.
  }
  const bool all_loose = kinds < 1U << static_cast<int>(Separator::kSemicolon);
  const bool run_is_board = square_side(static_cast<int>(run.size())) != 0 && is_whole(span_of(values_of(run)));
  if (all_loose && best.cells.size() < run.size() &&
      (run_is_board || !resembles_board(span_of(values_of(best.cells))))) {
    return {run, {}};
  }
  return best;
}

int find_rival(Run cells, Run board) {
  if (board.size() < 4 || cells.size() < 2 * board.size()) return 0;
  for (std::size_t start = 0; start + board.size() <= cells.size() && start < 512; ++start) {
    const Run other = cells.subspan(start, board.size());
    const bool apart = other.data() + other.size() <= board.data() || other.data() >= board.data() + board.size();
    if (apart && other[0].before != other[1].before && is_whole(span_of(values_of(other)))) {
      return static_cast<int>(start) + 1;
    }
  }
  return 0;
}

}  // namespace slidestar::input
