// Text for people: users' own made safe to print, quantities and grids.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "slidestar/board.h"

namespace slidestar {

/// `text` with its control characters and invalid UTF-8 escaped, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// The start of `text`, printable and in quotes, for a message.
std::string quote(std::string_view text);

/// "1,234,567"
std::string with_commas(std::uint64_t number);
/// "1 board", "1,000 boards"
std::string counted(std::uint64_t number, std::string_view noun);
/// "75 (37.5%)". Only the whole is 100%, and only none is 0%.
std::string share_text(std::uint64_t part, std::uint64_t whole);
/// "950", "12.3 k", "4.5 M"
std::string rounded_count(double number);
/// "196 MB"
std::string rounded_bytes(std::uint64_t bytes);
/// "0.31 ms", "2.5 s", "3 min 20 s", "5 h 2 min"
std::string rounded_duration(double seconds);

/// A line for each row, with aligned columns and "." for the blank.
std::string grid_text(const Board& board, std::string_view indent = "");

}  // namespace slidestar
