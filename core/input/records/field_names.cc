#include "core/input/records/field_names.h"

#include <absl/strings/ascii.h>

#include <algorithm>

namespace slidestar::input {
namespace {

bool mentions(std::string_view name, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return name.find(part) != std::string_view::npos; });
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char character : name) {
    if (absl::ascii_isalnum(character) || (character & 0x80) != 0) plain += absl::ascii_tolower(character);
  }
  return plain;
}

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool names_board(std::string_view name) {
  return is_one_of(name,
                   {"board", "tiles", "puzzle", "state", "start", "initial", "initialstate", "startstate", "grid"});
}

bool names_start(std::string_view name) { return mentions(name, {"start", "initial"}); }

bool names_goal(std::string_view name) {
  return mentions(name, {"goal", "target", "final", "endstate", "solvedstate", "solutionstate"});
}

bool names_solution(std::string_view name) { return mentions(name, {"move", "path", "solution", "step", "action"}); }

}  // namespace slidestar::input
