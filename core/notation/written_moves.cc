#include "core/notation/written_moves.h"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include "core/text/scanning.h"

namespace slidestar {
namespace notation {
namespace {

using Statements = std::span<const Statement>;

/// Of a text that is not just letters, after its thoughts. Its tokens take a hundred times the memory.
constexpr std::size_t kLongestAnswer = std::size_t{1} << 20;

[[noreturn]] void fail(const std::string& cause) { throw std::invalid_argument("cannot read the moves: " + cause); }

bool has_moves(const Statement& statement) { return !statement.moves.empty(); }
bool is_label(const Statement& statement) { return statement.label != Label::kNone && statement.item <= 1; }

void append(MoveSequence& moves, const MoveSequence& more) { moves.insert(moves.end(), more.begin(), more.end()); }

MoveSequence with_mover(MoveSequence moves, WrittenMove::Mover mover) {
  for (WrittenMove& move : moves) {
    if (move.mover == WrittenMove::kUnsaid && !move.number) move.mover = mover;
  }
  return moves;
}

// ---- Which sentences hold the answer

/// What follows a label, up to the next. Moves beside the label end with their block, and remarks may follow others in
/// a new paragraph.
Statements labelled_by_first(Statements statements) {
  const auto ends_section = [](const Statement& each) { return is_label(each) && each.item == 0; };
  const Statements section(statements.begin(), std::find_if(statements.begin() + 1, statements.end(), ends_section));
  if (has_moves(section[0]) && section[0].item == 0) {
    const auto end = std::find_if(section.begin() + 1, section.end(), [](const Statement& each) {
      return !has_moves(each) || each.has_prose || each.item > 0 || each.starts_paragraph;
    });
    const bool is_in_doubt = section[0].label != Label::kAnswer && end != section.end() && !end->starts_paragraph;
    return {section.begin(), is_in_doubt ? end + 1 : end};
  }
  const auto is_part = [](const Statement& each) { return has_moves(each) || each.item > 0; };
  const auto after_last = std::find_if(section.rbegin(), section.rend(), is_part).base();
  if (after_last == section.begin()) return section;
  return {section.begin(), std::ranges::find_if(after_last, section.end(), &Statement::starts_paragraph)};
}

/// Whatever is called the answer, else whatever is called a solution, else the whole text. Moves that are taken back do
/// not count.
std::vector<Statements> parts_with_answer(Statements statements) {
  std::vector<Statements> answers;
  std::vector<Statements> solutions;
  bool has_had_moves = false;
  bool is_retracted = false;
  for (std::size_t first = 0, unread = 0; first < statements.size(); ++first) {
    if (statements[first].retracts && has_had_moves) {
      is_retracted = true;
      answers.clear();
      solutions.clear();
      unread = first;
    }
    has_had_moves |= has_moves(statements[first]);
    if (first < unread || !is_label(statements[first])) continue;
    const Statements part = labelled_by_first(statements.subspan(first));
    unread = first + part.size();
    if (std::ranges::none_of(part, has_moves) && std::ranges::none_of(part, &Statement::may_hide_move)) continue;
    (part[0].label == Label::kAnswer ? answers : solutions).push_back(part);
  }
  // A box around each move marks no final answer.
  const auto is_one_move = [](Statements part) { return part.size() == 1 && part[0].moves.size() == 1; };
  if (answers.size() > 1 && std::ranges::all_of(answers, is_one_move)) return {statements};
  if (!answers.empty()) return answers;
  if (is_retracted && solutions.empty()) fail("they are taken back, and no others are called the answer");
  return solutions.empty() ? std::vector{statements} : solutions;
}

// ---- Their moves

/// Consecutive sentences of moves, or the items of a list, whatever stands between those.
struct Block {
  void add(const Statement& statement, WrittenMove::Mover mover) {
    items = statement.item;
    if (!has_moves(statement)) return;
    if (std::exchange(last_with_moves, statement.item) != statement.item) ++items_with_moves;
    append(moves, with_mover(statement.moves, mover));
  }

  MoveSequence moves;
  int items = 0;
  int items_with_moves = 0;
  int last_with_moves = 0;
};

/// Several moves in a new paragraph, or the same ones once more, may give the sequence again.
bool goes_on(const Statement& previous, const Statement& statement) {
  const bool may_be_recap =
      statement.moves.size() > 1 && (statement.starts_paragraph || statement.moves == previous.moves);
  return has_moves(previous) && previous.item == 0 && !statement.has_prose && !may_be_recap;
}

std::vector<Block> blocks_of(const std::vector<Statements>& parts) {
  std::vector<Block> blocks;
  for (const Statements part : parts) {
    std::optional<std::size_t> list;
    for (const Statement* previous = nullptr; const Statement& statement : part) {
      const bool starts_list = statement.item > 0 && (!list || (statement.item == 1 && previous->item != 1));
      if (starts_list) list = blocks.size();
      if (starts_list || (statement.item == 0 && (previous == nullptr || !goes_on(*previous, statement)))) {
        blocks.emplace_back();
      }
      (statement.item > 0 ? blocks[*list] : blocks.back())
          .add(statement, is_label(part[0]) ? part[0].mover : WrittenMove::kUnsaid);
      previous = &statement;
    }
  }
  std::erase_if(blocks, [](const Block& block) { return block.moves.empty(); });
  return blocks;
}

MoveSequence sure_moves(const std::vector<Statements>& parts) {
  for (const Statements part : parts) {
    const auto doubtful = std::ranges::find_if(part, &Statement::may_hide_move);
    if (doubtful != part.end()) throw std::invalid_argument(doubtful->fault);
  }
  const std::vector<Block> blocks = blocks_of(parts);
  if (blocks.empty() && !parts[0][0].fault.empty()) throw std::invalid_argument(parts[0][0].fault);
  if (blocks.empty()) fail("there are none");
  const MoveSequence& moves = blocks[0].moves;
  for (const Block& block : blocks) {
    if (block.items_with_moves < block.items) fail("an item of their list has none");
    // Moves that come twice may as well be made twice, unless they have labels, or once is as a list.
    const bool is_recap = block.moves == moves && (parts.size() > 1 || (block.items > 1) != (blocks[0].items > 1));
    if (&block != blocks.data() && !is_recap) fail("there are several sequences, and no one answer");
  }
  const auto has_number = [](const WrittenMove& move) { return move.number.has_value(); };
  if (std::ranges::any_of(moves, has_number) && !std::ranges::all_of(moves, has_number)) {
    fail("directions and tile numbers are mixed (a count follows its letter, as in R2U3)");
  }
  return moves;
}

/// Every sequence as it stands; the first moves of each item, or of each sentence; all directions; all tiles.
std::vector<std::vector<MoveSequence>> guesses_at(const std::vector<Statements>& parts) {
  std::vector<MoveSequence> sequences;
  for (Block& block : blocks_of(parts)) {
    if (block.moves.size() > 1) sequences.push_back(std::move(block.moves));
  }
  MoveSequence of_items;
  MoveSequence of_sentences;
  MoveSequence directions;
  MoveSequence tiles;
  int item = 0;
  bool item_needs_moves = false;
  for (const Statement& statement : parts.back()) {
    const bool extends_list = statement.adds_move && statement.item == 0 && item > 0;
    if (statement.hedges || extends_list) return {};
    if (statement.item > 0 && statement.item != item) {
      item = statement.item;
      item_needs_moves = true;
    }
    if (item_needs_moves && !statement.first_moves.empty()) {
      append(of_items, statement.first_moves);
      item_needs_moves = false;
    }
    append(of_sentences, statement.first_moves);
    append(directions, statement.all_directions);
    append(tiles, statement.named_tiles);
  }
  std::vector<std::vector<MoveSequence>> guesses;
  if (!sequences.empty()) guesses.push_back(std::move(sequences));
  if (parts.size() > 1) return guesses;
  for (const MoveSequence& guess : {of_items, of_sentences, directions, tiles}) {
    if (!guess.empty()) guesses.push_back({guess});
  }
  return guesses;
}

WrittenMoves moves_among(Statements statements) {
  WrittenMoves written;
  std::vector<Statements> parts;
  try {
    parts = parts_with_answer(statements);
    written.moves = sure_moves(parts);
    const auto says_mover = [](const Statement& each) { return each.mover != WrittenMove::kUnsaid; };
    if (const auto remark = std::ranges::find_if(statements, says_mover); remark != statements.end()) {
      written.guesses.push_back({with_mover(written.moves, remark->mover)});
    }
  } catch (const std::invalid_argument& fault) {
    written.fault = fault.what();
    if (parts.size() > 1 && parts[0][0].label == Label::kAnswer) parts = {parts.back()};
    if (!parts.empty()) written.guesses = guesses_at(parts);
  }
  return written;
}

/// Beside other moves, a number by itself is their count: "Length: 4", and "Answer: 4" if it fits. Such an answer that
/// does not fit may name tiles, but no more than that can be said.
WrittenMoves moves_beside_count(std::vector<Statement> statements) {
  const auto may_be_count = [](const Statement& each) {
    return each.lone_number && each.item == 0 && (each.has_prose || is_label(each));
  };
  const auto has_other_moves = [&](const Statement& each) { return !each.first_moves.empty() && !may_be_count(each); };
  WrittenMoves as_written = moves_among(statements);
  if (std::ranges::none_of(statements, may_be_count) || std::ranges::none_of(statements, has_other_moves)) {
    return as_written;
  }
  const auto is_answer = [&](const Statement& each) { return may_be_count(each) && each.label == Label::kAnswer; };
  const auto answer = std::find_if(statements.rbegin(), statements.rend(), is_answer);
  const bool is_answered = answer != statements.rend();
  const int count = is_answered ? *answer->lone_number : 0;
  if (is_answered && as_written.moves.size() > answer->moves.size()) return as_written;  // It is the first of a list.
  std::erase_if(statements, may_be_count);
  WrittenMoves written = moves_among(statements);
  if (!is_answered || (written.fault.empty() && count == std::ssize(written.moves))) return written;
  for (auto& guess : written.guesses) {
    if (count == std::ssize(guess[0])) as_written.guesses.push_back(std::move(guess));
  }
  if (!as_written.moves.empty()) as_written.guesses.push_back({std::exchange(as_written.moves, {})});
  as_written.fault = "cannot read the moves: the answer is a number, which may be their count";
  return as_written;
}

WrittenMoves unreadable(std::string_view cause) {
  WrittenMoves written;
  written.fault = "cannot read the moves: " + std::string(cause);
  return written;
}

}  // namespace
}  // namespace notation

WrittenMoves WrittenMoves::parse(std::string_view text, Size size) {
  using namespace notation;
  WrittenMoves written;
  if (text.find_first_not_of(kMoveLetters) == kNowhere) {  // As programs write them, by the million.
    for (const char letter : text) written.moves.push_back({std::nullopt, move_named(letter)});
    return written;
  }
  if (trimmed(text, " \t\r\n[](){}\"',;|/-").empty()) return written;
  const std::string plain = plain_answer(text);
  if (plain.find("<think>") != kNowhere) return unreadable("the text breaks off before its answer");
  if (plain.size() > kLongestAnswer) return unreadable("the text is longer than the limit of 1 MiB");
  std::vector<Statement> statements;
  for (Sentence& sentence : sentences_of(plain, size.cells())) {
    statements.push_back(statement_of(std::move(sentence), size));
  }
  if (statements.empty()) return unreadable("there are none");
  const std::optional<int> lone_number = statements.size() == 1 ? statements[0].lone_number : std::nullopt;
  written = moves_beside_count(std::move(statements));
  written.lone_number = lone_number;
  return written;
}

}  // namespace slidestar
