// Reads nested lists and records as JSON, Python, NumPy and C write them, over any number of lines.
//
// A JSON parser would not do: the other three are not JSON, and one damaged element must not end the reading.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/input/records/nesting.h"
#include "core/input/text/block_comments.h"
#include "core/input/text/lines.h"

namespace slidestar::input {

class Brackets {
 public:
  Brackets(Entries& entries, Grids& grids, BlockComments& comments) : nesting_(entries, grids), comments_(comments) {}

  /// Takes the line if it is inside brackets, nests them, or leaves one open. Throws Refusal.
  bool take(Line line);
  /// Reports a bracket that is still open.
  void flush() { nesting_.flush(); }

  [[nodiscard]] bool is_open() const { return nesting_.is_open(); }

 private:
  [[nodiscard]] bool starts_afresh(std::string_view text) const;
  void scan(std::string_view text);
  std::size_t scan_string(std::string_view text, std::size_t start);

  Nesting nesting_;
  BlockComments& comments_;
  std::string first_openers_;  ///< With which the outermost bracket's line starts.
  std::string first_key_;      ///< The same line up to its first colon, if it starts a record.
};

}  // namespace slidestar::input
