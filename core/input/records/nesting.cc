#include "core/input/records/nesting.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/input/records/field_names.h"
#include "core/input/rows/scan.h"
#include "core/input/rows/seen_tiles.h"
#include "core/input/text/messages.h"

namespace slidestar::input {
namespace {

// Boards wait for the end of their record, which may yet name their size or goal, but no more than so many.
constexpr std::size_t kMaxWaiting = 1024;
constexpr std::size_t kMaxListText = std::size_t{64} << 10;

bool may_be_board(const Candidate& candidate) { return candidate.certain || candidate.row.size() >= 4; }

// Boards repeat each other's tiles, and the rows of a grid do not.
bool are_boards(const std::vector<Row>& rows) {
  if (std::ranges::any_of(rows, [](const Row& row) { return !row.widths.empty() || (row.compact && row.size() > 4); }))
    return true;
  if (std::ranges::none_of(rows, [](const Row& row) { return resembles_board(row.tiles()); })) return false;
  std::size_t repeats = 0;
  for (std::size_t i = 1; i < rows.size(); ++i)
    repeats += SeenTiles(rows[i - 1].tiles()).is_continued_by(rows[i].tiles()) ? 0 : 1;
  return 2 * repeats >= rows.size() - 1;
}

void append(std::vector<Candidate>& to, std::vector<Candidate> candidates) {
  std::ranges::move(candidates, std::back_inserter(to));
}

}  // namespace

bool Nesting::is_laid_out() const { return std::ranges::any_of(frames_, &Frame::ends_line); }

void Nesting::add_string(const std::string& content) {
  Frame& frame = frames_.back();
  if (frames_.size() > 1 && !frame.record) {
    Frame& outer = frames_[frames_.size() - 2];
    if (!outer.key.empty() && outer.record->take_solution(outer.key, content)) return;
  }
  if (!frame.key.empty()) {
    frame.record->add_text(std::exchange(frame.key, {}), content, line_);
  } else if (Row row = scan_row(content, line_); row.size() > 1 && (!row.labelled || resembles_board(row.tiles()))) {
    row.enclosed = true;
    add_row(std::move(row));
  } else if (frame.text.size() < kMaxListText) {
    frame.text += content.find_first_not_of(' ') == std::string::npos ? "_"
                  : content.find('#') == std::string::npos            ? content
                                                                      : "?";
  }
}

void Nesting::add_character(char character) {
  Frame& frame = frames_.back();
  if (character == ',' && !frame.key.empty()) return end_field();
  if (character == ':' || character == '=') {
    const std::size_t end = frame.text.find_last_not_of(' ') + 1;
    const std::size_t start = end == 0 ? 0 : frame.text.find_last_of(" \t\n,", end - 1) + 1;
    const std::string key = frame.text.substr(start, end - start);
    frame.text.erase(start);
    return begin_field(key);
  }
  if (frame.text.size() < kMaxListText) frame.text += character;
}

void Nesting::begin_field(std::string_view key) {
  end_field();
  Frame& frame = frames_.back();
  if (!frame.record) frame.record.emplace(plain_name(entries_.options().column), frame.line);
  frame.key = key.empty() ? "?" : key;
  frame.text.clear();
}

void Nesting::end_field() {
  Frame& frame = frames_.back();
  if (frame.key.empty()) return;
  frame.record->add_text(std::exchange(frame.key, {}), std::exchange(frame.text, {}), line_);
}

void Nesting::open(char opener, bool ends_line) {
  if (std::ssize(frames_) == kMaxNesting) {
    throw Refusal(line_, fmt::format("brackets are nested deeper than the limit of {}", kMaxNesting));
  }
  if (is_open() && !frames_.back().ends_line && !frames_.back().rows.empty()) ends_line = false;
  Frame& frame = frames_.emplace_back();
  frame.opener = opener;
  frame.line = line_;
  frame.ends_line = ends_line;
}

void Nesting::close() {
  end_field();
  Frame frame = std::move(frames_.back());
  frames_.pop_back();
  if (frame.rows.empty() && frame.candidates.empty() && !frame.record && !frame.has_boards)
    return close_flat_list(frame);
  // The brackets of array([1, 2, 3]) add nothing.
  if (frame.rows.size() == 1 && frame.candidates.empty() && !frame.has_boards &&
      (!is_open() || frames_.back().key.empty())) {
    return add_row(std::move(frame.rows[0]));
  }
  settle_rows(frame);
  if (frame.record) settle_record(frame);
  add_candidates(std::move(frame.candidates));
}

void Nesting::close_flat_list(const Frame& frame) {
  if (is_open() && !frames_.back().key.empty()) {
    frames_.back().text.clear();
    return frames_.back().record->add_text(std::exchange(frames_.back().key, {}), "[" + frame.text + "]", frame.line);
  }
  Row row = scan_row("[" + frame.text + "]", frame.line);
  // In np.int64(7) the bracket holds a tile, and the word before it is none.
  if (is_open() && frame.opener == '(' && row.size() == 1) {
    std::string& text = frames_.back().text;
    text.erase(text.find_last_of(" \t\n,") + 1);
    text += frame.text;
  } else if (row.size() > 0 || !is_open() || frames_.back().has_boards || !frames_.back().rows.empty()) {
    add_row(std::move(row));
  }
}

void Nesting::add_row(Row row) {
  if (!is_open()) {
    row.labelled |= is_labelled_;
    return grids_.add(std::move(row));
  }
  Frame& frame = frames_.back();
  if (!frame.rows.empty()) fill_empty_edge(frame.rows.back(), row);
  frame.rows.push_back(std::move(row));
  if (frame.rows.size() > 4 * kMaxSide) {
    settle_rows(frame);
    release();
  }
}

void Nesting::settle_rows(Frame& frame) {
  std::vector<Row> rows = std::exchange(frame.rows, {});
  if (rows.empty()) return;
  if (rows.size() == 1 || are_boards(rows)) {
    frame.has_boards |= std::ranges::any_of(rows, [](const Row& row) { return resembles_board(row.tiles()); });
    for (Row& row : rows) frame.candidates.push_back({std::move(row), {}, "", frame.has_boards});
    return;
  }
  Row grid;
  for (const Row& row : rows) stack_row(grid, row);
  const bool certain = frame.has_boards || (is_whole(grid.tiles()) && grid.has_blank());
  frame.candidates.push_back({std::move(grid), {}, "", certain});
}

void Nesting::settle_record(Frame& frame) {
  Record& record = *frame.record;
  if (frame.left_without_goal && record.has_goal()) {
    throw Refusal(line_, fmt::format("a goal must come before a list of more than {} boards: move it up", kMaxWaiting));
  }
  std::vector<Candidate> boards = record.take_boards();
  if (!record.rivals().empty()) {
    entries_.notice("keys", frame.line,
                    fmt::format("{} and {} both hold boards, and all are read; --column chooses one key",
                                quote(record.rivals()[0]), quote(record.rivals()[1])));
  }
  const bool like_the_others = record.has_index() && board_depth_ == frames_.size() + 1;
  if (!boards.empty()) board_depth_ = frames_.size() + 1;
  if (boards.empty() && (record.is_result() || record.has_empty_board() || like_the_others))
    boards.push_back(record.missing_board());
  append(frame.candidates, std::move(boards));
}

void Nesting::add_candidates(std::vector<Candidate> candidates) {
  if (!is_open()) {
    for (Candidate& candidate : candidates) {
      if (may_be_board(candidate)) deliver(candidate);
    }
    return;
  }
  Frame& frame = frames_.back();
  if (!frame.key.empty()) {
    frame.text.clear();
    frame.record->add_candidates(std::exchange(frame.key, {}), std::move(candidates));
    if (frame.record->waiting() > kMaxWaiting) append(frame.candidates, frame.record->take_boards());
  } else if (!candidates.empty()) {
    settle_rows(frame);
    for (Candidate& candidate : candidates) candidate.certain |= frame.has_boards;
    frame.has_boards |= std::ranges::any_of(
        candidates, [](const Candidate& candidate) { return resembles_board(candidate.row.tiles()); });
    append(frame.candidates, std::move(candidates));
  }
  release();
}

// Delivers the boards of the innermost list, unless a record around it may still have something to say about them.
void Nesting::release() {
  const bool in_record = std::ranges::any_of(frames_, [](const Frame& frame) { return !frame.key.empty(); });
  if (in_record && frames_.back().candidates.size() <= kMaxWaiting) return;
  deliver_waiting(frames_.size() - 1);
}

void Nesting::deliver_waiting(std::size_t depth) {
  for (Candidate& candidate : std::exchange(frames_[depth].candidates, {})) {
    bool wanted = may_be_board(candidate);
    for (std::size_t outer = depth; wanted && outer-- > 0;) {
      Frame& frame = frames_[outer];
      if (frame.key.empty()) continue;
      wanted = frame.record->adopt(frame.key, candidate);
      frame.left_without_goal |= wanted && !candidate.context.goal;
    }
    if (wanted) deliver(candidate);
  }
}

void Nesting::deliver(Candidate& candidate) {
  grids_.flush();
  entries_.add(candidate.row, std::move(candidate.context));
}

void Nesting::flush() {
  bool has_content = false;
  for (std::size_t depth = 0; depth < frames_.size(); ++depth) {
    Frame& frame = frames_[depth];
    has_content |= frame.opener == '{' || frame.has_boards || !frame.rows.empty() || scan_row(frame.text, 0).size() > 1;
    if (frame.rows.size() > 1 && are_boards(frame.rows)) settle_rows(frame);
    deliver_waiting(depth);
  }
  if (has_content) {
    grids_.flush();
    entries_.add_fault(frames_[0].line, fmt::format("the bracket {} is never closed", frames_[0].opener));
  }
  frames_.clear();
}

}  // namespace slidestar::input
