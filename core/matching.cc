#include "core/matching.h"

#include <climits>

namespace slidestar {
namespace {

constexpr int kNobody = -1;

/// A cheapest matching of the rows that have been added. The columns' prices make each row's own its cheapest.
class Matching {
 public:
  Matching(int count, absl::FunctionRef<int(int, int)> cost)
      : count_(count), cost_(cost), owners_(count, kNobody), prices_(count) {}

  // Dijkstra's search for the cheapest chain in which each row takes the next one's column, and the last a free one.
  void add(int new_row) {
    std::vector<Label> labels(count_);
    int column = relax_from(new_row, kNobody, 0, labels);
    while (owners_[column] != kNobody) {
      labels[column].is_settled = true;
      const int row = owners_[column];
      column = relax_from(row, column, labels[column].distance - priced(row, column), labels);
    }
    for (int other = 0; other < count_; ++other) {
      if (labels[other].is_settled) prices_[other] += labels[column].distance - labels[other].distance;
    }
    for (; labels[column].previous != kNobody; column = labels[column].previous) {
      owners_[column] = owners_[labels[column].previous];
    }
    owners_[column] = new_row;
  }

  [[nodiscard]] const std::vector<int>& owners() const { return owners_; }

 private:
  struct Label {
    int distance = INT_MAX;
    int previous = kNobody;
    bool is_settled = false;
  };

  [[nodiscard]] int priced(int row, int column) const { return cost_(row, column) + prices_[column]; }

  /// Returns the nearest column that is not settled.
  int relax_from(int row, int its_column, int distance, std::vector<Label>& labels) const {
    int nearest = kNobody;
    for (int column = 0; column < count_; ++column) {
      Label& label = labels[column];
      if (label.is_settled) continue;
      if (const int by_row = distance + priced(row, column); by_row < label.distance) label = {by_row, its_column};
      if (nearest == kNobody || label.distance < labels[nearest].distance) nearest = column;
    }
    return nearest;
  }

  const int count_;
  const absl::FunctionRef<int(int, int)> cost_;
  std::vector<int> owners_;
  std::vector<int> prices_;
};

}  // namespace

std::vector<int> cheapest_matching(int count, absl::FunctionRef<int(int row, int column)> cost) {
  Matching matching(count, cost);
  for (int row = 0; row < count; ++row) matching.add(row);
  return matching.owners();
}

}  // namespace slidestar
