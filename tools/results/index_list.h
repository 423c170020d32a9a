// The boards that are missing from results, or are there twice.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace slidestar {

/// Counts all the indexes that are added, but keeps only the first few runs of them.
class IndexList {
 public:
  /// So many runs fit in a message.
  static constexpr std::size_t kRunsInText = 20;

  explicit IndexList(std::size_t most_kept = kRunsInText) : most_kept_(most_kept) {}

  /// Adds those from `first` up to, but not including, `end`. The indexes must rise from call to call.
  void add(std::uint64_t first, std::uint64_t end);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// At most `most_kept` of them.
  [[nodiscard]] std::vector<std::uint64_t> indexes() const;
  /// "4, 7, 10-12 and 90 more", and the shard if they all lie in one.
  [[nodiscard]] std::string text() const;

 private:
  std::size_t most_kept_;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> runs_;  ///< First and end.
  std::uint64_t count_ = 0;
  std::uint64_t stride_ = 0;  ///< The greatest common divisor of the differences.
};

}  // namespace slidestar
