#include "tools/io/query_chunk.h"

#include "core/serialize.h"

namespace slidestar {

struct QueryChunk::Boards {
  Lines lines{};
  std::vector<Query> queries{};  ///< If there are no lines.
  std::string source{};          ///< What deserialized queries point to.
};

void QueryChunk::Lines::add(std::string_view line) {
  text += line;
  starts.push_back(text.size());
}

QueryChunk::QueryChunk(Lines lines) : QueryChunk(std::make_shared<Boards>(Boards{.lines = std::move(lines)})) {}

QueryChunk::QueryChunk(std::vector<Query> queries)
    : QueryChunk(std::make_shared<Boards>(Boards{.queries = std::move(queries)})) {}

QueryChunk::QueryChunk(const std::shared_ptr<Boards>& boards)
    : boards_(boards), size_(holds_lines() ? boards->lines.starts.size() - 1 : boards->queries.size()) {}

bool QueryChunk::holds_lines() const { return boards_->lines.layout != nullptr; }

Query QueryChunk::query(std::size_t i) const {
  if (!holds_lines()) return boards_->queries[first_ + i];
  const Lines& lines = boards_->lines;
  return query_of(lines.layout->read(line(i)), index(i), lines.source, lines.layout->options(), lines.metric);
}

std::uint64_t QueryChunk::index(std::size_t i) const {
  const Lines& lines = boards_->lines;
  return holds_lines() ? lines.first_index + (first_ + i) * lines.step : boards_->queries[first_ + i].index;
}

input::Line QueryChunk::line(std::size_t i) const {
  const Lines& lines = boards_->lines;
  const std::size_t place = first_ + i;
  return {std::string_view(lines.text).substr(lines.starts[place], lines.starts[place + 1] - lines.starts[place]),
          lines.first_line + place * lines.step};
}

QueryChunk QueryChunk::part(std::size_t first, std::size_t count) const {
  QueryChunk part = *this;
  part.first_ += first;
  part.size_ = count;
  return part;
}

void QueryChunk::serialize(std::string& bytes) const {
  const Lines& lines = boards_->lines;
  slidestar::serialize(bytes, holds_lines(), std::string(holds_lines() ? lines.source : boards_->queries[0].source),
                       size_);
  if (!holds_lines()) {
    for (std::size_t i = 0; i < size_; ++i) serialize_query(bytes, boards_->queries[first_ + i]);
    return;
  }
  lines.layout->serialize(bytes);
  slidestar::serialize(bytes, lines.metric, index(0), line(0).number, lines.step);
  for (std::size_t i = 0; i < size_; ++i) bytes.append(line(i).text) += '\n';
}

QueryChunk QueryChunk::deserialize(std::string_view& bytes) {
  const auto boards = std::make_shared<Boards>();
  bool has_lines = false;
  std::size_t size = 0;
  deserialize_into(bytes, has_lines, boards->source, size);
  if (!has_lines) {
    for (std::size_t i = 0; i < size; ++i) boards->queries.push_back(deserialize_query(bytes, boards->source));
    return QueryChunk(boards);
  }
  Lines& lines = boards->lines;
  lines.source = boards->source;
  lines.layout = std::make_shared<input::LineLayout>(input::LineLayout::deserialize(bytes));
  deserialize_into(bytes, lines.metric, lines.first_index, lines.first_line, lines.step);
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t end = bytes.find('\n');
    lines.add(bytes.substr(0, end));
    bytes.remove_prefix(end + 1);
  }
  return QueryChunk(boards);
}

}  // namespace slidestar
