#include "core/input/settings.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/goal_names.h"
#include "core/input/records/field_names.h"
#include "core/input/rows/cells.h"
#include "core/input/rows/scan.h"
#include "core/input/rows/seen_tiles.h"
#include "core/input/text/messages.h"

namespace slidestar::input {
namespace {

// "# name: value", also as a spreadsheet saves it: in quotes, and with empty cells after it.
struct Setting {
  std::string name;
  std::string_view value;
  bool in_comment = false;
};

std::optional<Setting> setting_of(std::string_view text) {
  if (text.empty() || absl::ascii_isdigit(text[0])) return std::nullopt;
  const std::size_t colon = text.substr(0, 24).find_first_of(":=");
  const std::string_view name = text.substr(0, colon);
  if (colon == std::string_view::npos || name.find_first_of("[{(") != std::string_view::npos) return std::nullopt;
  std::string_view value = text.substr(colon + 1);
  value = value.substr(0, value.find('#'));
  value = value.substr(0, value.find_last_not_of(" \t,;|\"") + 1);
  value.remove_prefix(std::min(value.find_first_not_of(" \t,;|\""), value.size()));
  Setting setting{plain_name(name), value, name.find_first_of("#/%") != std::string_view::npos};
  // Variables may be numbered: start1, goal1.
  if (text[colon] == '=') setting.name.erase(setting.name.find_last_not_of("0123456789") + 1);
  return setting;
}

}  // namespace

Goal goal_of(const Row& row, std::optional<Size> size) {
  Entries entries("", {});
  Context context;
  context.size = size;
  entries.add(row, std::move(context));
  Entry entry = entries.take();
  if (!entry.board) throw std::invalid_argument(entry.error);
  return Goal(*std::move(entry.board));
}

Goal parse_goal(std::string_view text) {
  if (const std::optional<Goal> named = goal_named(text)) return *named;
  const Row row = scan_row(text, 0);
  if (row.size() < 2) throw std::invalid_argument(quote(trimmed(text)) + " is not last, first, snail or a board");
  return goal_of(row, std::nullopt);
}

bool Settings::take(Line line) {
  const std::optional<Setting> setting = setting_of(line.text);
  if (!setting) return false;
  if (setting->name == "size") return take_size(setting->value, line.number);
  if (!setting->in_comment && names_board(setting->name)) entries_.await_first_goal();
  if (setting->name != "goal" && setting->name != "goalstate") return false;
  try {
    Goal goal = parse_goal(setting->value);
    grids_.flush();
    if (!setting->in_comment && entries_.goals_follow_boards()) {
      entries_.pair(std::move(goal), line.number);
    } else {
      entries_.declare(std::move(goal), line.number);
    }
    return true;
  } catch (const std::invalid_argument& error) {
    // A mistyped goal would change every length. Prose, or a heading above a grid, is no goal.
    const Row row = scan_row(setting->value, 0);
    const bool one_word = !setting->value.empty() && setting->value.find(' ') == std::string_view::npos;
    if (setting->in_comment && (one_word || resembles_board(row.tiles()))) {
      throw Refusal(line.number, fmt::format("in the goal, {}", error.what()));
    }
    entries_.notice("goal", line.number,
                    "this line sets no goal: write it on one line as \"# goal: ...\", or give --goal");
    return false;
  }
}

bool Settings::take_size(std::string_view text, std::uint64_t line) {
  const std::string name = plain_name(text.substr(0, text.find('(')));
  const std::size_t cross = name.find_first_not_of("0123456789");
  if (cross == 0 || cross >= name.size() - 1 || name[cross] != 'x' || !absl::ascii_isdigit(name[cross + 1]))
    return false;
  if (name.find_first_not_of("0123456789", cross + 1) != std::string::npos || name[0] == '0') return false;
  try {
    const Size size = Size::parse(name);
    grids_.flush();
    entries_.declare(size);
  } catch (const std::invalid_argument& error) {
    throw Refusal(line, error.what());
  }
  return true;
}

}  // namespace slidestar::input
