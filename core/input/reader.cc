#include "core/input/reader.h"

#include "core/input/parser.h"

namespace slidestar {

struct Reader::State {
  ByteSource source;
  input::Parser parser;
  input::LineSplitter lines{};
  bool finished = false;
  std::string failure{};
  std::optional<input::Line> settled{};

  void read(input::Line line) {
    const bool was_at_rest = parser.is_at_rest(line.number);
    parser.read(line);
    if (was_at_rest && parser.entries.finished.size() == 1 && parser.is_at_rest(line.number)) settled = line;
  }

  /// False if it needs more bytes, and may not read them.
  bool advance(bool may_read) {
    if (const std::optional<input::Line> line = lines.next(parser.may_cut_lines())) return read(*line), true;
    if (lines.ended()) return parser.finish(), finished = true;
    if (may_read) lines.feed(source);
    return may_read;
  }
};

Reader::Reader(ByteSource source, std::string_view name, ReadOptions options)
    : state_(new State{std::move(source), input::Parser(name, std::move(options))}) {}
Reader::~Reader() = default;

std::optional<Entry> Reader::next(bool may_read) {
  input::Entries& entries = state_->parser.entries;
  state_->settled.reset();
  try {
    while (entries.finished.empty() && !state_->finished && state_->advance(may_read)) continue;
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

std::optional<SettledLine> Reader::settled_line() const {
  if (!state_->settled) return std::nullopt;
  return state_->parser.describe(state_->settled->text, state_->lines.unread());
}

void Reader::skip(std::size_t bytes, std::uint64_t lines) { state_->lines.skip(bytes, lines); }

}  // namespace slidestar
