#include "core/input/reader.h"

#include "core/input/parser.h"

namespace slidestar {

ByteSource text_source(std::string text) {
  return [text = std::move(text), done = std::size_t{0}](std::span<char> buffer) mutable {
    const std::size_t start = std::exchange(done, std::min(done + buffer.size(), text.size()));
    return text.copy(buffer.data(), buffer.size(), start);
  };
}

struct Reader::State {
  ByteSource source;
  input::Parser parser;
  input::LineSplitter lines{};
  bool finished = false;
  std::string failure{};

  void advance() {
    if (const std::optional<input::Line> line = lines.next(parser.may_cut_lines())) return parser.read(*line);
    if (lines.ended()) return parser.finish(), void(finished = true);
    std::array<char, 4096> buffer;  // Small, so that the bytes read tell how far the boards have come.
    lines.feed({buffer.data(), source(buffer)});
  }
};

Reader::Reader(ByteSource source, std::string_view name, ReadOptions options)
    : state_(new State{std::move(source), input::Parser(name, std::move(options))}) {}
Reader::~Reader() = default;

std::optional<Entry> Reader::next() {
  input::Entries& entries = state_->parser.entries;
  try {
    while (entries.finished.empty() && !state_->finished) state_->advance();
  } catch (const input::Refusal& refusal) {
    state_->failure = entries.locate(refusal.line, refusal.what());
  } catch (const InputError& error) {
    state_->failure = error.what();
  }
  if (!state_->failure.empty() && !std::exchange(state_->finished, true)) state_->parser.break_off();
  if (entries.finished.empty()) return state_->failure.empty() ? std::nullopt : throw InputError(state_->failure);
  std::optional<Entry> entry = std::move(entries.finished.front());
  entries.finished.pop_front();
  return entry;
}

}  // namespace slidestar
