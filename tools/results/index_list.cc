#include "tools/results/index_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/printable.h"

namespace slidestar {

void IndexList::add(std::uint64_t first, std::uint64_t end) {
  if (first >= end) return;
  count_ += end - first;
  if (!runs_.empty() && runs_.back().second == first) {
    runs_.back().second = end;
  } else if (runs_.size() < most_kept_) {
    runs_.emplace_back(first, end);
  }
  stride_ = end - first > 1 ? 1 : std::gcd(stride_, first - runs_.front().first);
}

std::vector<std::uint64_t> IndexList::indexes() const {
  std::vector<std::uint64_t> all;
  for (const auto& [first, end] : runs_) {
    for (std::uint64_t index = first; index < end && all.size() < most_kept_; ++index) all.push_back(index);
  }
  return all;
}

std::string IndexList::text() const {
  std::string text;
  std::uint64_t left = count_;
  for (std::size_t i = 0; i < std::min(runs_.size(), kRunsInText); ++i) {
    const auto [first, end] = runs_[i];
    text += fmt::format("{}{}", i == 0 ? "" : ", ", first);
    if (end - first > 1) text += fmt::format("-{}", end - 1);
    left -= end - first;
  }
  if (left > 0) text += fmt::format(" and {} more", with_commas(left));
  constexpr std::uint64_t kBeyondChance = 8;
  if (count_ >= kBeyondChance && stride_ > 1) {
    text += fmt::format(", all of shard {}/{}", (runs_.front().first - 1) % stride_ + 1, stride_);
  }
  return text;
}

}  // namespace slidestar
