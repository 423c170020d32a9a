// Consecutive boards of the shard, which any thread or process can turn into queries.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/input/line_run.h"
#include "tools/io/query.h"

namespace slidestar {

/// Holds lines that are yet to be parsed, or else the queries that the reader made. It is never empty, and is cheap to
/// copy: copies and parts share their boards, which never change.
class QueryChunk {
 public:
  struct Lines {
    std::shared_ptr<const input::LineLayout> layout;
    std::string_view source{};       ///< As Query::source.
    std::optional<Metric> metric{};  ///< As query_of() takes it.
    std::uint64_t first_index = 0;
    std::uint64_t first_line = 0;
    std::uint64_t step = 1;                   ///< By which both grow from line to line.
    std::string text{};                       ///< The lines, without their ends.
    std::vector<std::uint32_t> starts = {0};  ///< Of each line, and the end of the last.

    void add(std::string_view line);
  };

  explicit QueryChunk(Lines lines);
  /// The queries must come from one source.
  explicit QueryChunk(std::vector<Query> queries);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool holds_lines() const;
  /// Parses the board. Any number of threads may call it at once.
  [[nodiscard]] Query query(std::size_t i) const;
  /// Query::index, without parsing.
  [[nodiscard]] std::uint64_t index(std::size_t i) const;
  [[nodiscard]] QueryChunk part(std::size_t first, std::size_t count) const;

  /// Appends all of the queries but their claims.
  void serialize(std::string& bytes) const;
  /// Removes a chunk from the front of `bytes`. The `source` of its queries is valid as long as it, or a copy or part.
  static QueryChunk deserialize(std::string_view& bytes);

 private:
  struct Boards;

  explicit QueryChunk(const std::shared_ptr<Boards>& boards);
  [[nodiscard]] input::Line line(std::size_t i) const;

  std::shared_ptr<const Boards> boards_;
  std::size_t first_ = 0;
  std::size_t size_;
};

}  // namespace slidestar
