// The layout that the lines of a large file share. It tells quickly whether a line is a good board in that layout, and
// makes a query of such a line without the reader, on any thread or in another process.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/io/query.h"

namespace slidestar {

/// Every text that its functions get must end in a line feed.
struct LinePattern {
  static constexpr int kMostTiles = 64;

  /// What may differ from line to line. Spaces may pad a tile or a number, and quotes may enclose a value.
  enum Kind : std::uint8_t {
    kTile,
    kNumber,      ///< An index or a length on a plain line.
    kAnyValue,    ///< Of a field in which the reader never looks for a board.
    kInertValue,  ///< Of a field in which it does: see is_inert().
  };

  struct Part {
    std::string before;  ///< The fixed text since the part before.
    Kind kind = kTile;
    int kept_slot = -1;     ///< Its place in Query::kept, if any.
    std::string example{};  ///< An inert value, which need not be examined again.

    [[nodiscard]] bool is_digits() const { return kind == kTile || kind == kNumber; }
  };

  std::vector<Part> parts;
  std::string ending;  ///< The fixed text after the last part, with the line feed.
  char delimiter = 0;  ///< Of CSV.
  Size size;
  std::string header_numbers;  ///< A byte for each. A row with these tiles may be the header once more.
  Query common;                ///< What the lines' queries share. It has no board.

  /// The length of the first line with its line feed, if it has this layout and each tile once; else 0.
  [[nodiscard]] std::size_t match(std::string_view lines) const;
  /// The first line must match.
  [[nodiscard]] Query query(std::string_view lines, std::uint64_t index, std::uint64_t line_number) const;

  void serialize(std::string& bytes) const;
  static LinePattern deserialize(std::string_view& bytes, std::string_view source);
};

}  // namespace slidestar
