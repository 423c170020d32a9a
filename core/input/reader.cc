// Hands each line to the part that reads its form: tile positions, a setting, CSV, brackets, or else plain lines and
// grids.
#include "core/input/reader.h"

#include <algorithm>
#include <utility>

#include "core/input/positions.h"
#include "core/input/records/brackets.h"
#include "core/input/records/csv.h"
#include "core/input/rows/cells.h"
#include "core/input/rows/damage.h"
#include "core/input/rows/scan.h"
#include "core/input/rows/seen_tiles.h"
#include "core/input/settings.h"
#include "core/input/text/messages.h"

namespace slidestar {
namespace input {
namespace {

// Small, so that a caller who counts the bytes of its source can tell how far the boards have come.
constexpr std::size_t kReadBytes = 4096;

// pandas writes "0,1,2,..." above an array that it saves without an index.
bool may_be_column_numbers(std::string_view text, const Row& row) {
  return row.size() >= 9 && text.starts_with("0,1,") && std::ranges::is_sorted(row.tiles()) && is_whole(row.tiles());
}

bool is_comment(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\"");
  return first != std::string_view::npos && (starts_comment(text, first) || text[first] == '%');
}

}  // namespace
}  // namespace input

struct Reader::State {
  State(ByteSource bytes, std::string_view name, ReadOptions options)
      : source(std::move(bytes)), entries(name, std::move(options)) {}

  bool advance();
  void read_line(input::Line line);
  void read_plain_line(input::Line line);
  void finish();

  ByteSource source;
  std::string buffer;
  input::LineSplitter lines;
  input::Entries entries;
  input::Grids grids{entries};
  input::Settings settings{entries, grids};
  input::Csv csv{entries, grids};
  input::BlockComments comments;
  input::Brackets brackets{entries, grids, comments};
  input::Positions positions{entries, grids};
  bool source_paused = false;   ///< The last read brought less than was asked for.
  bool has_seen_tiles = false;  ///< On a plain line.
  bool finished = false;
  std::string failure;
};

// Works through what has been read until there is something for next() to return or throw, if it can.
bool Reader::State::advance() {
  try {
    while (entries.empty() && !finished) {
      if (const std::optional<input::Line> line = lines.next()) {
        read_line(*line);
      } else if (lines.ended()) {
        finish();
      } else {
        if (std::exchange(source_paused, false) && lines.drained()) {
          grids.pause();
          entries.pause();
        }
        break;
      }
    }
  } catch (const input::Refusal& refusal) {
    grids.flush();
    entries.finish();
    failure = entries.locate(refusal.line, refusal.what());
    finished = true;
  }
  return finished || !entries.empty();
}

void Reader::State::read_line(input::Line line) {
  if (!csv.is_in_quotes()) line = comments.skip(line);
  if (brackets.is_open() && brackets.take(line)) return;
  if (!csv.is_in_quotes() && (positions.take(line) || settings.take(line))) return;
  if (csv.take(line)) return;
  if (input::is_comment(line.text)) return grids.add_gap();
  if (!brackets.take(line)) read_plain_line(line);
}

void Reader::State::read_plain_line(input::Line line) {
  input::Row row = input::scan_row(line.text, line.number, entries.column_number());
  if (input::may_be_prose(row)) {
    csv.offer_header(line.text);
    if (row.size() == 0 && settings.take_size(line.text, line.number)) return;
  }
  if (const std::string_view cause = input::hidden_damage(line.text, row); !cause.empty() && !csv.has_tile_columns()) {
    grids.flush();
    return entries.add_fault(line.number, std::string(cause));
  }
  if (!row.labelled && row.size() > 0 && !std::exchange(has_seen_tiles, true) && !entries.options().tiles_only &&
      input::may_be_column_numbers(line.text, row)) {
    entries.notice("numbers", line.number,
                   "this line is read as a board; if it is a header, put # before it, or save with header=False");
  }
  if (csv.has_doubtful_header() && row.size() >= 9 && input::is_whole(row.tiles())) csv.forget_header();
  row.enclosed |= entries.options().tiles_only;
  grids.add(std::move(row));
}

void Reader::State::finish() {
  finished = true;
  csv.flush();
  brackets.flush();
  positions.flush();
  comments.finish();
  grids.flush();
  entries.finish();
  if (entries.total() == 0) {
    failure = entries.name().empty() ? "there is no board" : entries.name() + ": there is no board in it";
  } else if (const std::uint64_t line = entries.unused_goal_line()) {
    entries.notice("late goal", line,
                   "this goal comes after the last board and applies to none: move it up, or give --goal");
  }
}

Reader::Reader(ByteSource source, std::string_view name, ReadOptions options)
    : state_(std::make_unique<State>(std::move(source), name, std::move(options))) {}
Reader::Reader(Reader&&) noexcept = default;
Reader& Reader::operator=(Reader&&) noexcept = default;
Reader::~Reader() = default;

bool Reader::ready() { return state_->advance(); }

std::optional<Entry> Reader::next() {
  State& state = *state_;
  while (!state.advance()) {
    state.buffer.resize(input::kReadBytes);
    const std::size_t count = state.source(state.buffer);
    state.source_paused = count < state.buffer.size();
    state.lines.feed({state.buffer.data(), count});
  }
  if (!state.entries.empty()) return state.entries.take();
  if (!state.failure.empty()) throw InputError(state.failure);
  return std::nullopt;
}

}  // namespace slidestar
