#include "tools/mpi/messages.h"

#include <tuple>
#include <vector>

namespace slidestar {
namespace {

/// All but the list of solutions.
auto fields_of(auto& result) {
  return std::tie(result.status, result.length, result.moves, result.optimal, result.lower_bound, result.error,
                  result.solution_count, result.algorithm, result.heuristic, result.expanded, result.generated,
                  result.max_queue, result.seconds);
}

}  // namespace

void serialize_task(std::string& bytes, const Task& task) {
  const Board& board = task.query.board.value();
  serialize(bytes, task.ticket, task.query.index, board.size(), std::string(board.tiles().begin(), board.tiles().end()),
            task.query.goal.to_string());
}

Task deserialize_task(std::string_view& bytes) {
  Task task;
  Size size;
  std::string tiles;
  std::string goal;
  deserialize_into(bytes, task.ticket, task.query.index, size, tiles, goal);
  std::vector<int> numbers;
  numbers.reserve(tiles.size());
  for (const char tile : tiles) numbers.push_back(static_cast<unsigned char>(tile));
  task.query.board.emplace(size, numbers);
  task.query.goal = Goal::parse(goal);
  return task;
}

void serialize_result(std::string& bytes, const Result& result) {
  std::apply([&](const auto&... fields) { serialize(bytes, fields..., result.solutions.size()); }, fields_of(result));
  for (const std::string& moves : result.solutions) serialize(bytes, moves);
}

Result deserialize_result(std::string_view& bytes) {
  Result result;
  std::apply([&](auto&... fields) { deserialize_into(bytes, fields...); }, fields_of(result));
  result.solutions.resize(deserialize<std::size_t>(bytes));
  for (std::string& moves : result.solutions) deserialize_into(bytes, moves);
  return result;
}

}  // namespace slidestar
