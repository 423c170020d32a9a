// What the reader tells of a line so that others can take the like lines after it off its hands.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace slidestar {

/// A line that gave exactly one entry by itself: the reader held nothing back before it or after it, and it is past
/// the first boards, which have rules of their own. All of this is valid until the reader's next call.
struct SettledLine {
  std::string_view text;
  std::string_view unread;     ///< What has arrived after it. Every line end is a line feed here.
  std::string_view board_key;  ///< Of the column or the JSON field that holds the board.

  // For a row of CSV.
  char delimiter = 0;
  std::span<const std::string> header;
  std::span<const std::string> column_keys;  ///< The columns of a run such as t0 to t15 share one.
};

}  // namespace slidestar
