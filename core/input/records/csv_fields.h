// Cuts a row of CSV into fields, and tells names from values among them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace slidestar::input {

using Fields = std::vector<std::string>;

struct SplitRow {
  Fields fields;
  bool in_quotes = false;  ///< The last field goes on in the next line.
};

/// RFC 4180, but spaces may come before a quote, and a list in brackets needs none.
SplitRow split_fields(std::string_view text, char delimiter);

bool has_content(const std::string& field);
/// Whether there is more to the field than digits and punctuation.
bool is_name(const std::string& field);
/// Whether most fields that have content are names.
bool are_names(const Fields& fields);

/// A plain name without its digits.
std::string stem_of(std::string name);
/// The places, in the order of their numbers, of plain names such as t0 to t15 or r1c1 to r4c4. Of several such runs
/// it takes the first, or the one that starts with `first_name` unless that is empty.
std::vector<int> numbered_columns(const Fields& names, std::string_view first_name);

}  // namespace slidestar::input
