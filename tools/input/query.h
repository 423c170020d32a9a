// The boards of the input, each with its goal and its place: one by one, and in chunks.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/input/entry.h"
#include "core/input/line_run.h"
#include "core/text/printable.h"
#include "parallel/questions/check.h"
#include "slidestar/solver.h"

namespace slidestar {

/// A board that fits its goal, or the reason why there is none.
struct Query {
  std::uint64_t index = 0;  ///< The place in the whole input, from 1, whatever the shard.
  std::optional<Board> board;
  Goal goal;
  std::string error;                     ///< Without a board: "NAME:LINE: cause".
  std::shared_ptr<const Claim> claim{};  ///< For `check` alone: what the board's row says, if it has moves or a status.
  Kept kept;
  std::string_view source;  ///< The input's name; valid as long as the Inputs.
  std::uint64_t line = 0;
  Metric metric = Metric::kSingle;
  Cause cause = Cause::kNone;  ///< Of `error`.

  /// Makes the options ask this query's question.
  void apply_to(Options& options) const;
  /// "NAME:LINE: message"
  [[nodiscard]] std::string located(std::string_view message) const;
  /// The result of a query without a board.
  [[nodiscard]] Result invalid_result() const;
  /// The fields of --keep for the text format: "  id=7".
  [[nodiscard]] std::string kept_text(const std::vector<std::string>& names) const;
};

/// The question that the entry asks, with the flags that it was read under. A `metric` overrides its own. Its claim is
/// in the fields of ReadOptions::keep_if_present, if there are any.
Query query_of(Entry&& entry, std::uint64_t index, std::string_view source, const ReadOptions& options,
               std::optional<Metric> metric);

/// Consecutive boards of the shard, which any thread or process can turn into queries: lines that are yet to be parsed,
/// or else the queries that the reader made. It is never empty, and is cheap to copy: copies and parts share their
/// boards, which never change.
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
