// How the reader stops. Whatever looks like a board, a goal or a piece of one is either used, or ends the reading with
// a message that names the flag that settles it. Only a fault that concerns one board alone is an invalid entry.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace slidestar::input {

struct Refusal : std::runtime_error {
  Refusal(std::uint64_t where, const std::string& cause) : std::runtime_error(cause), line(where) {}
  std::uint64_t line;
};

/// The boards that came before may have been meant for another goal.
struct GoalRefusal : Refusal {
  using Refusal::Refusal;
};

/// "NAME:LINE: cause", or the cause alone for an input without a name.
inline std::string located(std::string_view name, std::uint64_t line, std::string_view cause) {
  return name.empty() ? std::string(cause) : fmt::format("{}:{}: {}", name, line, cause);
}

}  // namespace slidestar::input
