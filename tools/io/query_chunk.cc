#include "tools/io/query_chunk.h"

#include "core/serialize.h"

namespace slidestar {

struct QueryChunk::Boards {
  Lines lines{};
  std::vector<Query> queries{};       ///< If there are no lines.
  std::vector<std::size_t> starts{};  ///< Of each line, and the end of the last.
  std::string source{};               ///< What deserialized queries point to.
};

QueryChunk::QueryChunk(Lines lines) : QueryChunk(std::make_shared<Boards>(Boards{.lines = std::move(lines)})) {}

QueryChunk::QueryChunk(std::vector<Query> queries)
    : QueryChunk(std::make_shared<Boards>(Boards{.queries = std::move(queries)})) {}

QueryChunk::QueryChunk(const std::shared_ptr<Boards>& boards) : boards_(boards), size_(boards->queries.size()) {
  const std::string_view text = boards->lines.text;
  for (std::size_t start = 0; start < text.size(); start = text.find('\n', start) + 1, ++size_) {
    boards->starts.push_back(start);
  }
  boards->starts.push_back(text.size());
}

bool QueryChunk::holds_lines() const { return boards_->lines.pattern != nullptr; }

Query QueryChunk::query(std::size_t i) const {
  const Lines& lines = boards_->lines;
  if (!holds_lines()) return boards_->queries[first_ + i];
  const std::string_view text = std::string_view(lines.text).substr(boards_->starts[first_ + i]);
  return lines.pattern->query(text, index(i), lines.first_line + (first_ + i) * lines.step);
}

std::uint64_t QueryChunk::index(std::size_t i) const {
  const Lines& lines = boards_->lines;
  return holds_lines() ? lines.first_index + (first_ + i) * lines.step : boards_->queries[first_ + i].index;
}

QueryChunk QueryChunk::part(std::size_t first, std::size_t count) const {
  QueryChunk part = *this;
  part.first_ += first;
  part.size_ = count;
  return part;
}

void QueryChunk::serialize(std::string& bytes) const {
  slidestar::serialize(bytes, holds_lines());
  if (const Lines& lines = boards_->lines; lines.pattern) {
    const std::size_t start = boards_->starts[first_];
    const std::string text = lines.text.substr(start, boards_->starts[first_ + size_] - start);
    slidestar::serialize(bytes, std::string(lines.pattern->common.source), text, index(0),
                         lines.first_line + first_ * lines.step, lines.step);
    lines.pattern->serialize(bytes);
  } else {
    slidestar::serialize(bytes, std::string(boards_->queries[0].source), size_);
    for (std::size_t i = 0; i < size_; ++i) serialize_query(bytes, boards_->queries[first_ + i]);
  }
}

QueryChunk QueryChunk::deserialize(std::string_view& bytes) {
  const auto boards = std::make_shared<Boards>();
  const bool has_lines = slidestar::deserialize<bool>(bytes);
  deserialize_into(bytes, boards->source);
  if (Lines& lines = boards->lines; has_lines) {
    deserialize_into(bytes, lines.text, lines.first_index, lines.first_line, lines.step);
    lines.pattern = std::make_shared<LinePattern>(LinePattern::deserialize(bytes, boards->source));
  } else {
    boards->queries.resize(slidestar::deserialize<std::size_t>(bytes));
    for (Query& query : boards->queries) query = deserialize_query(bytes, boards->source);
  }
  return QueryChunk(boards);
}

}  // namespace slidestar
