// Spares the reader the regular stretches of a large file. It learns a pattern from lines that the reader has parsed,
// and takes the following lines that match it as they are. The first line that does not goes to the reader again.
#pragma once

#include <memory>
#include <optional>

#include "core/input/reader.h"
#include "tools/arguments/settings.h"
#include "tools/io/query_chunk.h"

namespace slidestar {

/// Serves one Reader.
class LineScreen {
 public:
  /// The settings must outlive this object.
  explicit LineScreen(const Settings& settings) : settings_(settings) {}

  /// Lines that the reader has been made to skip, each of them a board.
  struct Taken {
    std::uint64_t count = 0;
    std::optional<QueryChunk> chunk{};  ///< Those of the shard, if any.
  };

  /// Call it for each entry of the reader, in any shard, with the query made of it. It never waits for input.
  Taken take_lines_after(const Query& query, Reader& reader);

 private:
  /// Learning costs as much as parsing a few lines, so it grows rarer while it does not pay.
  static constexpr int kLeastPatience = 2;
  static constexpr int kMostPatience = 1024;
  static constexpr int kLinesThatPay = 16;

  /// Whether the pattern can stand in for the reader now: it has predicted this line and the one before.
  bool learn(const SettledLine& line, const Query& query);
  [[nodiscard]] bool predicts(const SettledLine& line, const Query& query) const;

  const Settings& settings_;
  std::shared_ptr<const LinePattern> pattern_;
  std::uint64_t next_line_ = 0;  ///< After the last settled one.
  bool predicted_last_ = false;
  int surprises_ = 0;  ///< Lines in a row that the pattern, if any, has not predicted.
  int patience_ = kLeastPatience;
};

}  // namespace slidestar
