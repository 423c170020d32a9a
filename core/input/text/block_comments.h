// Skips C's comments that start a line or run over several, so that a board which is commented out is not read.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/input/text/lines.h"
#include "core/input/text/messages.h"

namespace slidestar::input {

class BlockComments {
 public:
  /// The line from the end of the comment that it starts with, or in.
  Line skip(Line line) {
    while (true) {
      if (opened_on_ == 0) {
        const std::size_t first = line.text.find_first_not_of(" \t");
        if (first == std::string_view::npos || line.text.substr(first, 2) != "/*") return line;
        open(line.number);
        line.text.remove_prefix(first + 2);
      }
      const std::size_t end = line.text.find("*/");
      if (end == std::string_view::npos) return {"", line.number};
      line.text.remove_prefix(end + 2);
      opened_on_ = 0;
    }
  }

  /// For a comment that starts later on a line and does not end there.
  void open(std::uint64_t line) { opened_on_ = line; }

  /// Throws Refusal if a comment has swallowed the rest of the input.
  void finish() const {
    if (opened_on_ != 0) throw Refusal(opened_on_, "the comment /* is never closed");
  }

 private:
  std::uint64_t opened_on_ = 0;
};

}  // namespace slidestar::input
