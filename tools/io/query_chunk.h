// Consecutive boards of the shard, which any thread or process can turn into queries.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tools/io/query.h"

namespace slidestar {

/// Never empty, and cheap to copy: copies and parts share their boards, which never change.
class QueryChunk {
 public:
  /// The queries must come from one source.
  explicit QueryChunk(std::vector<Query> queries);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Parses the board. The query's `source` is valid as long as this chunk, or a copy or part of it.
  [[nodiscard]] Query query(std::size_t i) const;
  /// Query::index, without parsing.
  [[nodiscard]] std::uint64_t index(std::size_t i) const;
  [[nodiscard]] QueryChunk part(std::size_t first, std::size_t count) const;

  /// Appends all of the queries but their claims.
  void serialize(std::string& bytes) const;
  /// Removes a chunk from the front of `bytes`.
  static QueryChunk deserialize(std::string_view& bytes);

 private:
  struct Boards;

  explicit QueryChunk(std::shared_ptr<const Boards> boards);

  std::shared_ptr<const Boards> boards_;
  std::size_t first_ = 0;
  std::size_t size_;
};

}  // namespace slidestar
