// What the coordinator, on rank 0, and the workers, on every rank, say to each other. A message is its kind and then
// the values named below. A board is known by its ticket, its place in the output.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/serialize.h"
#include "tools/batch/answers.h"
#include "tools/batch/batch.h"
#include "tools/results/writer.h"

namespace slidestar {

inline constexpr int kCoordinatorRank = 0;

enum class Message : std::uint8_t {
  // To the coordinator.
  kWantBoards,  ///< How many at most. Answered by kBoards as soon as there is any work.
  kResults,     ///< A run of results, ready to be written.
  kGiveBack,    ///< A chunk that the rank would not get to soon.
  kFailure,     ///< The cause.
  kStopped,     ///< Seconds spent on tables. The answer to kStop, and a worker's last message.
  kLongSearch,  ///< A chunk of one board, which other ranks may join from now on.

  // To the coordinator, about a long search. Each is answered by kCancel if another rank has concluded it.
  kJoined,         ///< Ticket.
  kNextUnit,       ///< Ticket, iteration. Answered by kReply with a UnitOffer.
  kFinishUnit,     ///< Ticket, iteration, unit, nodes.
  kSavePromising,  ///< Ticket, iteration, paths.
  kLoadPromising,  ///< Ticket, iteration. Answered by kReply with paths.
  kConclude,       ///< Ticket, whether tables were lacking. Answered by kReply with the nodes of other searchers.

  // To a worker.
  kBoards,  ///< The ResultLayout, then chunks.
  kReply,   ///< Ticket, then bytes to the end.
  kCancel,  ///< Ticket: another rank gives the result.
  kStop,
};

constexpr bool is_for_worker(Message kind) { return kind >= Message::kBoards; }

template <class... Values>
std::string compose(Message kind, const Values&... values) {
  std::string bytes;
  serialize(bytes, kind, values...);
  return bytes;
}

std::string serialized(const ResultLayout& layout);
ResultLayout deserialize_layout(std::string_view& bytes);

std::string serialized(const BoardChunk& chunk);
BoardChunk deserialize_chunk(std::string_view& bytes);

std::string serialized(const ResultRun<Answers>& run);
ResultRun<Answers> deserialize_results(std::string_view& bytes);

}  // namespace slidestar
