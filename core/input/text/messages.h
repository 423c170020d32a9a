// How the parts of the reader complain. Text from the input is never shown raw.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace slidestar::input {

/// Ends the reading. The reader adds the name of the input.
struct Refusal : std::runtime_error {
  Refusal(std::uint64_t where, const std::string& cause) : std::runtime_error(cause), line(where) {}
  std::uint64_t line;
};

/// A short, safe quotation for a message.
std::string quote(std::string_view text);

}  // namespace slidestar::input
