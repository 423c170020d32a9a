// Counts solutions, and keeps the first ones in alphabetical order, so that the list does not depend on the search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace slidestar {

class SolutionList {
 public:
  explicit SolutionList(std::size_t max_listed = 0) : max_listed_(max_listed) {}

  void add(std::string moves) {
    if (count_++ == 0 || moves < first_) first_ = moves;
    heap_.push_back(std::move(moves));
    std::push_heap(heap_.begin(), heap_.end());
    if (heap_.size() <= max_listed_) return;
    std::pop_heap(heap_.begin(), heap_.end());
    heap_.pop_back();
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// Known even if none is listed.
  [[nodiscard]] const std::string& first() const { return first_; }

  [[nodiscard]] std::vector<std::string> take_sorted() {
    std::sort_heap(heap_.begin(), heap_.end());
    return std::move(heap_);
  }

 private:
  std::size_t max_listed_;
  std::uint64_t count_ = 0;
  std::string first_;
  std::vector<std::string> heap_;
};

}  // namespace slidestar
