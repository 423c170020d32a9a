#include "core/serialize.h"

#include <algorithm>

#include "core/goal_names.h"

namespace slidestar {

void serialize_board(std::string& bytes, const Board& board) {
  serialize(bytes, board.size(), std::string(board.tiles().begin(), board.tiles().end()));
}

Board deserialize_board(std::string_view& bytes) {
  const auto size = deserialize<Size>(bytes);
  std::vector<int> tiles;
  for (const char tile : deserialize<std::string>(bytes)) tiles.push_back(static_cast<unsigned char>(tile));
  return Board::with_identical_tiles(size, tiles);
}

// Its place among the named goals, and after a place beyond them its cells. Text would not tell 4x1 from 2x2.
void serialize_goal(std::string& bytes, const Goal& goal) {
  const auto named = named_goals();
  serialize(bytes, static_cast<std::size_t>(std::ranges::find(named, goal) - named.begin()));
  if (const std::optional<Size> size = goal.size()) {
    serialize(bytes, *size);
    for (const int tile : goal.tiles(*size)) serialize(bytes, static_cast<std::int16_t>(tile));
  }
}

Goal deserialize_goal(std::string_view& bytes) {
  const auto named = named_goals();
  if (const auto place = deserialize<std::size_t>(bytes); place < named.size()) return named[place];
  const auto size = deserialize<Size>(bytes);
  std::vector<int> tiles(size.cells());
  for (int& tile : tiles) tile = deserialize<std::int16_t>(bytes);
  return {size, tiles};
}

void serialize_optional_goal(std::string& bytes, const std::optional<Goal>& goal) {
  serialize(bytes, goal.has_value());
  if (goal) serialize_goal(bytes, *goal);
}

std::optional<Goal> deserialize_optional_goal(std::string_view& bytes) {
  return deserialize<bool>(bytes) ? std::optional(deserialize_goal(bytes)) : std::nullopt;
}

}  // namespace slidestar
