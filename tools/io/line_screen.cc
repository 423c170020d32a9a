#include "tools/io/line_screen.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "tools/io/derive_pattern.h"

namespace slidestar {

LineScreen::Taken LineScreen::take_lines_after(const Query& query, Reader& reader) {
  const std::optional<SettledLine> line = query.board ? reader.settled_line() : std::nullopt;
  if (!line || !learn(*line, query)) return {};

  const std::string_view unread = line->unread.substr(0, line->unread.rfind('\n') + 1);
  std::vector<std::size_t> starts{0};  // Of the matching lines, and of the one after them.
  while (starts.back() < unread.size()) {
    const std::size_t length = pattern_->match(unread.substr(starts.back()));
    if (length == 0) break;
    starts.push_back(starts.back() + length);
  }
  // The reader notes the index of a line to judge a damaged one after it, so it gets the last.
  if (starts.size() > 1 && pattern_->parts[0].kind == LinePattern::kNumber) starts.pop_back();
  const std::uint64_t count = starts.size() - 1;
  next_line_ += count;
  if (count >= kLinesThatPay) patience_ = kLeastPatience;

  QueryChunk::Lines own{.pattern = pattern_, .step = settings_.shard.count};
  own.text.reserve(starts.back() / own.step);
  for (std::uint64_t i = 0; i < count; ++i) {
    if (!settings_.shard.holds(query.index + 1 + i)) continue;
    if (own.text.empty()) own.first_index = query.index + 1 + i, own.first_line = query.line + 1 + i;
    own.text += unread.substr(starts[i], starts[i + 1] - starts[i]);
  }
  reader.skip(starts.back(), count);
  return {count, own.text.empty() ? std::nullopt : std::optional(QueryChunk(std::move(own)))};
}

bool LineScreen::learn(const SettledLine& line, const Query& query) {
  // Any line in between may have been a header, a goal or a size.
  if (std::exchange(next_line_, query.line + 1) != query.line) {
    pattern_.reset();
    surprises_ = 0;
  }
  if (predicts(line, query)) {
    surprises_ = 0;
    return std::exchange(predicted_last_, true);
  }
  if (++surprises_ >= patience_) {
    surprises_ = 0;
    patience_ = std::min(2 * patience_, kMostPatience);
    std::optional<LinePattern> pattern = derive_pattern(line, query, settings_.keep);
    pattern_ = pattern ? std::make_shared<LinePattern>(*std::move(pattern)) : nullptr;
  }
  predicted_last_ = false;
  return false;
}

bool LineScreen::predicts(const SettledLine& line, const Query& query) const {
  if (!pattern_) return false;
  const std::string text = std::string(line.text) + '\n';
  if (pattern_->match(text) == 0) return false;
  const Query predicted = pattern_->query(text, query.index, query.line);
  return predicted.board == query.board && predicted.goal == query.goal && predicted.metric == query.metric &&
         predicted.kept == query.kept;
}

}  // namespace slidestar
