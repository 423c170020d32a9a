// The fields of a row of CSV (RFC 4180), TSV and their kin.
#pragma once

#include <boost/container/small_vector.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "core/input/lines.h"

namespace slidestar::input {

using Fields = boost::container::small_vector<std::string, 20>;

/// Where the field that starts at that place ends: at a delimiter or the end. kNowhere if its quote is left open.
std::size_t end_of_field(std::string_view row, std::size_t start, char delimiter);

/// Empty if a quote is left open.
Fields split_fields(std::string_view row, char delimiter);

/// The same for a row that is not valid as it stands: quotes may be typographic, and a list in brackets needs none.
Fields split_typed_fields(std::string_view row, char delimiter);

/// The row at the front of the lines, which goes on in the next line while a quote is open. Nothing if that quote is a
/// stray one: if no field ends at the next.
std::optional<std::string_view> peek_row(Lines& lines, char delimiter);

}  // namespace slidestar::input
