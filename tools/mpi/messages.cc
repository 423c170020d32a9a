#include "tools/mpi/messages.h"

namespace slidestar {

std::string serialized(const ResultLayout& layout) {
  std::string bytes;
  serialize(bytes, layout.format, layout.is_paragraph, layout.adopted_header);
  return bytes;
}

ResultLayout deserialize_layout(std::string_view& bytes) {
  ResultLayout layout;
  deserialize_into(bytes, layout.format, layout.is_paragraph, layout.adopted_header);
  return layout;
}

std::string serialized(const BoardChunk& chunk) {
  std::string bytes;
  serialize(bytes, chunk.ticket, chunk.is_joined);
  chunk.queries.serialize(bytes);
  return bytes;
}

BoardChunk deserialize_chunk(std::string_view& bytes) {
  const auto ticket = deserialize<std::uint64_t>(bytes);
  const auto is_joined = deserialize<bool>(bytes);
  return {ticket, QueryChunk::deserialize(bytes), is_joined};
}

std::string serialized(const ResultRun<Answers>& run) {
  const Answers& results = run.results;
  std::string bytes;
  results.totals.serialize(bytes);
  serialize(bytes, run.ticket, run.count, results.outcomes, results.last_index, results.page_entries, results.text);
  return bytes;
}

ResultRun<Answers> deserialize_results(std::string_view& bytes) {
  ResultRun<Answers> run;
  Answers& results = run.results;
  results.totals = RunTotals::deserialize(bytes);
  deserialize_into(bytes, run.ticket, run.count, results.outcomes, results.last_index, results.page_entries,
                   results.text);
  return run;
}

}  // namespace slidestar
