// What the coordinator, on rank 0, and the workers, on every rank, say to each other. A message is its kind and then
// the values named below. A board is known by its ticket, its place in the output.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/serialize.h"
#include "slidestar/solver.h"
#include "tools/solving/solve_run.h"

namespace slidestar {

inline constexpr int kCoordinatorRank = 0;

enum class Message : std::uint8_t {
  // To the coordinator.
  kWantBoards,     ///< How many at most. Answered by kChunk as soon as there is any work.
  kResult,         ///< Ticket, result. One for each board of a chunk.
  kNextUnit,       ///< Ticket, iteration. Answered by kReply with a UnitOffer, or by kCancel.
  kFinishUnit,     ///< Ticket, iteration, unit, nodes.
  kSavePromising,  ///< Ticket, iteration, paths.
  kLoadPromising,  ///< Ticket, iteration. Answered by kReply with paths, or by kCancel.
  kFailure,        ///< The cause.
  kStopped,        ///< Seconds spent on tables. The answer to kStop, and a worker's last message.

  // To a worker.
  kChunk,   ///< A bool, true if the rank joins another's search; then serialized tasks.
  kReply,   ///< Ticket, then bytes to the end.
  kCancel,  ///< Ticket: another rank has answered.
  kStop,
};

constexpr bool is_for_worker(Message kind) { return kind >= Message::kChunk; }

template <class... Values>
std::string compose(Message kind, const Values&... values) {
  std::string bytes;
  serialize(bytes, kind, values...);
  return bytes;
}

/// The task must have a board. Its source and line stay behind.
void serialize_task(std::string& bytes, const Task& task);
Task deserialize_task(std::string_view& bytes);

void serialize_result(std::string& bytes, const Result& result);
Result deserialize_result(std::string_view& bytes);

}  // namespace slidestar
