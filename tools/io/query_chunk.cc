#include "tools/io/query_chunk.h"

#include "core/serialize.h"

namespace slidestar {

struct QueryChunk::Boards {
  std::vector<Query> queries;
  std::string source{};  ///< What deserialized queries point to.
};

QueryChunk::QueryChunk(std::vector<Query> queries)
    : QueryChunk(std::make_shared<const Boards>(Boards{std::move(queries)})) {}

QueryChunk::QueryChunk(std::shared_ptr<const Boards> boards)
    : boards_(std::move(boards)), size_(boards_->queries.size()) {}

Query QueryChunk::query(std::size_t i) const { return boards_->queries[first_ + i]; }

std::uint64_t QueryChunk::index(std::size_t i) const { return boards_->queries[first_ + i].index; }

QueryChunk QueryChunk::part(std::size_t first, std::size_t count) const {
  QueryChunk part = *this;
  part.first_ += first;
  part.size_ = count;
  return part;
}

void QueryChunk::serialize(std::string& bytes) const {
  slidestar::serialize(bytes, std::string(boards_->queries[0].source), size_);
  for (std::size_t i = 0; i < size_; ++i) serialize_query(bytes, boards_->queries[first_ + i]);
}

QueryChunk QueryChunk::deserialize(std::string_view& bytes) {
  const auto boards = std::make_shared<Boards>();
  deserialize_into(bytes, boards->source);
  boards->queries.resize(slidestar::deserialize<std::size_t>(bytes));
  for (Query& query : boards->queries) query = deserialize_query(bytes, boards->source);
  return QueryChunk(boards);
}

}  // namespace slidestar
