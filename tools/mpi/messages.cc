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

std::string serialized(const ResultRun<SolveResults>& run) {
  const SolveResults& results = run.results;
  std::string bytes;
  results.totals.serialize(bytes);
  serialize(bytes, run.ticket, run.count, results.last_index, results.page_entries.size());
  for (const std::string& entry : results.page_entries) serialize(bytes, entry);
  serialize(bytes, results.text);
  return bytes;
}

ResultRun<SolveResults> deserialize_results(std::string_view& bytes) {
  ResultRun<SolveResults> run;
  SolveResults& results = run.results;
  results.totals = RunTotals::deserialize(bytes);
  deserialize_into(bytes, run.ticket, run.count, results.last_index);
  results.page_entries.resize(deserialize<std::size_t>(bytes));
  for (std::string& entry : results.page_entries) deserialize_into(bytes, entry);
  deserialize_into(bytes, results.text);
  return run;
}

}  // namespace slidestar
