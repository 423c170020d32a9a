#include "core/notation/written_moves.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include "core/notation/sentences.h"
#include "core/text.h"

namespace slidestar {
namespace notation {
namespace {

using Tokens = std::span<const Token>;
using Moves = std::vector<WrittenMove>;

// ---- Words

bool names_blank(const Token& token) { return is_among(token.text, {"blank", "empty", "space", "hole", "gap"}); }
bool names_tile(const Token& token) { return is_among(token.text, {"tile", "tiles", "piece"}); }
bool joins_moves(const Token& token) { return is_among(token.text, {"then", "and", "next", "finally"}); }
bool marks_count(const Token& token) { return is_among(token.text, {"x", "times"}); }

/// Such words may stand among moves. The last few are commands of LaTeX.
bool is_known_word(const Token& token) {
  // clang-format off
  return names_blank(token) || names_tile(token) || joins_moves(token) || marks_count(token) ||
         is_among(token.text, {"move", "moves", "moved", "moving", "slide", "slides", "sliding", "shift", "push", "go",
                               "goes", "swap", "swaps", "swapping", "with", "into", "to", "the", "cell", "square", "we",
                               "you", "first", "now", "so", "step", "again", "twice",
                               "text", "textbf", "texttt", "mathrm", "mathbf", "quad"});
  // clang-format on
}

bool is_prose(const Token& token) { return token.kind == Token::kWord && !is_known_word(token); }

/// Whether prose may hide a move.
bool mentions_move(Tokens tokens) {
  const auto names_one_tile = [](const Token& a, const Token& b) { return names_tile(a) && b.kind == Token::kNumber; };
  const auto suggests_move = [](const Token& token) {
    return token.has_directions() || is_among(token.text, {"repeat", "again", "twice", "back", "undo"});
  };
  return std::ranges::any_of(tokens, suggests_move) ||
         std::ranges::adjacent_find(tokens, names_one_tile) != tokens.end();
}

// ---- Moves

std::string fault_at(const Token& token, std::string_view cause) {
  return fmt::format("cannot read the moves at \"{:.12}\": {}", token.place.substr(0, token.place.find('\n')), cause);
}

/// Reads tokens that are all moves. Throws std::invalid_argument.
class MoveReader {
 public:
  MoveReader(Tokens tokens, Size size) : cells_(size.cells()) {
    // As in "Right → Down" and "8 → 5": among words or tiles, where no other arrow is a move.
    const auto is_other_arrow = [](const Token& token) { return token.kind == Token::kArrow && token.letters != "R"; };
    const auto is_word_or_tile = [](const Token& token) {
      return token.kind == Token::kDirections || (token.kind == Token::kNumber && !token.is_attached);
    };
    const bool arrows_separate =
        std::ranges::any_of(tokens, is_word_or_tile) && std::ranges::none_of(tokens, is_other_arrow);
    for (bool follows_mark = false; const Token& token : tokens) {
      const bool separates = token.kind == Token::kMark || (token.kind == Token::kArrow && arrows_separate);
      if (!separates && token.text != "the") tokens_.push_back({&token, token.is_attached && !follows_mark});
      follows_mark = separates;
    }
  }

  Moves read() && {
    for (; place_ < tokens_.size(); ++place_) {
      const Token& token = at(0);
      if (token.has_directions()) {
        take_directions(token.letters);
      } else if (token.kind == Token::kNumber) {
        take_number();
      } else {
        take_word();
      }
    }
    return std::move(moves_);
  }

 private:
  struct Significant {
    const Token* token;
    bool touches_previous;
  };

  [[nodiscard]] const Token& at(std::ptrdiff_t offset) const {
    static const Token kBeyond;
    return place_ + offset < tokens_.size() ? *tokens_[place_ + offset].token : kBeyond;
  }

  [[noreturn]] void fail(std::string_view cause) const { throw std::invalid_argument(fault_at(at(0), cause)); }

  int number_up_to(int most, std::string_view digits, std::string_view what) const {
    const int number = number_in(digits).value_or(0);
    if (number < 1 || number > most) fail(fmt::format("{} is from 1 to {}, not {:.20}", what, most, digits));
    return number;
  }

  void take_directions(std::string_view letters) {
    for (const char letter : letters) moves_.push_back({std::exchange(number_, {}), move_named(letter), mover_});
  }

  void repeat_last(int count) {
    if (moves_.empty() || moves_.back().number) fail("a count follows a direction, as in R2U3");
    moves_.insert(moves_.end(), count - 1, WrittenMove(moves_.back()));
  }

  /// "R2", "R x2" and "right 2 times", but not the 2 of "1L2L".
  [[nodiscard]] bool is_count() const {
    const bool follows_letter = tokens_[place_].touches_previous && at(-1).has_directions() && !moves_.back().number;
    return follows_letter || at(-1).text == "x" || marks_count(at(1));
  }

  /// "1 left" and "tile 1 goes to the left".
  [[nodiscard]] bool precedes_direction() const {
    std::ptrdiff_t ahead = 1;
    while (at(ahead).kind == Token::kWord && !joins_moves(at(ahead)) && !names_blank(at(ahead))) ++ahead;
    return at(ahead).has_directions();
  }

  /// "Right, swapping with 1" is one move.
  [[nodiscard]] bool names_tile_of_last_move() const {
    const bool follows_with = at(-1).text == "with" || (names_tile(at(-1)) && at(-2).text == "with");
    return follows_with && !moves_.empty() && moves_.back().direction;
  }

  void take_number() {
    constexpr int kLongestRun = 99;
    constexpr int kMostCellsOfOneDigit = 10;
    const std::string_view digits = at(0).text;
    if (is_count()) return repeat_last(number_up_to(kLongestRun, digits, "a count"));
    if (names_tile_of_last_move()) return;
    if (precedes_direction()) {
      number_ = number_up_to(INT32_MAX, digits, "a number");
      return;
    }
    const std::size_t width = cells_ <= kMostCellsOfOneDigit ? 1 : digits.size();
    for (std::size_t start = 0; start < digits.size(); start += width) {
      moves_.push_back({number_up_to(cells_ - 1, digits.substr(start, width), "a tile"), std::nullopt});
    }
  }

  /// Only the subject says what moves: not the blank of "slide it into the blank", nor the tile of "the blank tile".
  void take_word() {
    const Token& word = at(0);
    const bool has_count = at(-1).kind == Token::kNumber || at(1).kind == Token::kNumber;
    const bool repeats_unsaid = word.text == "again" && !at(-1).has_directions() && !mentions_direction_ahead();
    if (is_prose(word) || (marks_count(word) && !has_count) || repeats_unsaid) {
      fail("expected U, D, L, R or a tile's number");
    }
    if (word.text == "twice") repeat_last(2);
    if (is_among(at(-1).text, {"with", "into", "to"}) || names_blank(at(-1))) return;
    if (names_blank(word)) mover_ = WrittenMove::kBlank;
    if (names_tile(word)) mover_ = WrittenMove::kTile;
  }

  [[nodiscard]] bool mentions_direction_ahead() const {
    std::ptrdiff_t ahead = 1;
    while (at(ahead).kind == Token::kWord) ++ahead;
    return at(ahead).has_directions();
  }

  const int cells_;
  std::vector<Significant> tokens_;
  std::size_t place_ = 0;
  Moves moves_;
  std::optional<int> number_;  ///< For the next direction.
  WrittenMove::Mover mover_ = WrittenMove::kUnsaid;
};

/// Empty if the tokens are not all moves.
Moves moves_in(Tokens tokens, Size size) try {
  return MoveReader(tokens, size).read();
} catch (const std::invalid_argument&) {
  return {};
}

// ---- What a sentence says beside its moves

bool has_other_words(Tokens tokens) {
  return std::ranges::any_of(tokens, [](const Token& token) {
    return token.kind == Token::kWord && !marks_count(token) && token.text != "twice";
  });
}

/// "in 4 moves"
void remove_lengths(std::vector<Token>& tokens) {
  std::vector<Token> kept;
  for (Token& token : tokens) {
    const bool follows_number = !kept.empty() && kept.back().kind == Token::kNumber;
    const bool follows_tile = follows_number && kept.size() > 1 && names_tile(kept[kept.size() - 2]);
    if (token.text != "moves" || !follows_number || follows_tile) {
      kept.push_back(std::move(token));
      continue;
    }
    kept.pop_back();
    if (!kept.empty() && kept.back().text == "in") kept.pop_back();
  }
  tokens = std::move(kept);
}

/// Brackets after a move that hold words, as in "R (the blank moves)", or that move again, as in "R (right)".
void remove_remarks_in_brackets(std::vector<Token>& tokens) {
  std::vector<Token> kept;
  std::size_t open = 0;  // A bracket at the very start follows no move.
  for (Token& token : tokens) {
    if (token.text == ")" && open > 0) {
      const Token& before = kept[open - 1];
      const Tokens inner = Tokens(kept).subspan(open + 1);
      const bool follows_move = before.has_directions() || before.kind == Token::kNumber;
      const bool is_echo = inner.size() == 1 && inner[0].has_directions() && inner[0].letters == before.letters;
      if (follows_move && (has_other_words(inner) || is_echo)) kept.resize(open);
      open = 0;
    }
    if (token.text == "(") open = kept.size();
    kept.push_back(std::move(token));
  }
  tokens = std::move(kept);
}

/// Without an explanation of its one move, as in "Right: the blank swaps with 1", and without a clause with "which".
Tokens without_explanation(Tokens tokens, Size size) {
  const auto ends_head = [](const Token& token) {
    return token.text == ":" || (token.text == "-" && !token.is_attached);
  };
  const auto mark = std::ranges::find_if(tokens, ends_head);
  const Tokens head(tokens.begin(), mark);
  const Tokens tail(mark, tokens.end());
  const bool explains =
      has_other_words(tail) && !joins_moves(tail[1]) && std::ranges::none_of(tail.subspan(1), ends_head);
  if (explains && moves_in(head, size).size() == 1) return head;
  return {tokens.begin(), std::ranges::find(tokens, "which", &Token::text)};
}

/// How firmly a sentence says that the answer follows.
enum class Label { kNone, kSolution, kAnswer };

/// By the last words of a lead-in. "Possible moves" are no solution.
Label label_of(Tokens lead_in) {
  constexpr std::size_t kLastTokens = 5;
  Label label = Label::kNone;
  for (const Token& token : lead_in.last(std::min(lead_in.size(), kLastTokens))) {
    if (is_among(token.text, {"possible", "legal", "valid", "available", "remaining"})) return Label::kNone;
    if (token.has_directions()) label = Label::kNone;
    if (is_among(token.text, {"solution", "moves", "sequence", "path", "actions", "steps"})) label = Label::kSolution;
    if (token.text == "answer") return Label::kAnswer;
  }
  return label;
}

/// The words before the moves: up to the last that is prose, and on to a colon unless the moves begin before that.
Tokens lead_in_of(Tokens tokens, Size size) {
  const auto last_prose = std::find_if(tokens.rbegin(), tokens.rend(), is_prose).base();
  const auto colon = std::ranges::find(last_prose, tokens.end(), ":", &Token::text);
  if (colon == tokens.end()) return {tokens.begin(), last_prose};
  const bool has_moves = last_prose == tokens.begin() && !moves_in({last_prose, colon}, size).empty();
  return {tokens.begin(), has_moves ? last_prose : colon + 1};
}

/// What a sentence comes to.
struct Statement {
  int item = 0;
  bool starts_paragraph = false;
  Label label = Label::kNone;
  bool has_prose = false;
  Moves moves{};
  std::optional<int> lone_number{};
  std::string fault{};         ///< If it has no moves.
  bool may_hide_move = false;  ///< Likewise.
};

Statement statement_of(Sentence sentence, Size size) {
  remove_lengths(sentence.tokens);
  remove_remarks_in_brackets(sentence.tokens);
  const Tokens tokens = without_explanation(sentence.tokens, size);
  const Tokens lead_in = lead_in_of(tokens, size);
  std::vector<Token> rest(tokens.begin() + std::ssize(lead_in), tokens.end());
  const auto content = std::ranges::count_if(rest, [](const Token& token) { return token.kind != Token::kMark; });
  const auto number = std::ranges::find(rest, Token::kNumber, &Token::kind);
  const bool ends_in_verb = !lead_in.empty() && is_among(lead_in.back().text, {"is", "are", "be"});
  const bool introduces = lead_in.empty() || content == 0 || lead_in.back().text == ":" ||
                          (ends_in_verb && label_of(lead_in) != Label::kNone);

  Statement statement{.item = sentence.item,
                      .starts_paragraph = sentence.starts_paragraph,
                      .label = introduces ? label_of(lead_in) : Label::kNone,
                      .has_prose = std::ranges::any_of(lead_in, is_prose)};
  if (content == 1 && number != rest.end()) statement.lone_number = number_in(number->text);
  try {
    statement.moves = MoveReader(rest, size).read();
  } catch (const std::invalid_argument& fault) {
    statement.fault = fault.what();
  }
  // Prose often ends in a number or in "right", but not in several directions.
  const bool are_several_directions = statement.moves.size() > 1 && statement.moves[0].direction;
  const bool lead_in_hides_move = statement.label == Label::kNone && mentions_move(lead_in);
  statement.may_hide_move = lead_in_hides_move || (introduces ? !statement.fault.empty() : mentions_move(rest));
  if (lead_in_hides_move || (!introduces && !are_several_directions)) {
    statement.moves.clear();
    statement.lone_number.reset();
  }
  if (statement.moves.empty() && statement.fault.empty() && !tokens.empty()) {
    const auto prose = std::ranges::find_if(tokens, is_prose);
    statement.fault = fault_at(prose == tokens.end() ? tokens[0] : *prose, "expected U, D, L, R or a tile's number");
  }
  if (!statement.moves.empty()) statement.may_hide_move = false;
  return statement;
}

// ---- Which sentences are the answer

using Statements = std::span<const Statement>;

bool has_moves(const Statement& statement) { return !statement.moves.empty(); }

/// Consecutive sentences of moves, or the items of a list, whatever stands between those.
struct Block {
  Moves moves;
  int items = 0;
  int items_with_moves = 0;
  int last_with_moves = 0;
};

std::vector<Block> blocks_of(Statements statements) {
  std::vector<Block> blocks;
  std::optional<std::size_t> list;
  const Statement* previous = nullptr;
  for (const Statement& statement : statements) {
    const bool starts_list = statement.item > 0 && (!list || (statement.item == 1 && previous->item != 1));
    const bool goes_on = previous != nullptr && has_moves(*previous) && previous->item == 0 && !statement.has_prose;
    if (starts_list) list = blocks.size();
    if (starts_list || (statement.item == 0 && !goes_on)) blocks.emplace_back();
    previous = &statement;
    Block& block = statement.item > 0 ? blocks[*list] : blocks.back();
    block.items = statement.item;
    if (!has_moves(statement)) continue;
    if (std::exchange(block.last_with_moves, statement.item) != statement.item) ++block.items_with_moves;
    block.moves.insert(block.moves.end(), statement.moves.begin(), statement.moves.end());
  }
  std::erase_if(blocks, [](const Block& block) { return block.moves.empty(); });
  if (std::ranges::any_of(blocks, [](const Block& block) { return block.items_with_moves < block.items; })) {
    throw std::invalid_argument("cannot read the moves: an item of their list has none");
  }
  return blocks;
}

/// What follows a label, up to the next. Moves beside the label end with their block, and remarks may follow others in
/// a new paragraph.
Statements labelled_by_first(Statements statements) {
  const auto is_labelled = [](const Statement& each) { return each.label != Label::kNone && each.item <= 1; };
  const Statements section(statements.begin(), std::find_if(statements.begin() + 1, statements.end(), is_labelled));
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

/// The last answer, else whatever is called a solution, else the whole text.
std::vector<Statements> parts_with_answer(Statements statements) {
  std::vector<Statements> answers;
  std::vector<Statements> solutions;
  for (std::size_t first = 0; first < statements.size(); ++first) {
    const Label label = statements[first].label;
    if (label == Label::kNone || statements[first].item > 1) continue;
    const Statements part = labelled_by_first(statements.subspan(first));
    const bool has_content =
        std::ranges::any_of(part, has_moves) || std::ranges::any_of(part, &Statement::may_hide_move);
    if (has_content) (label == Label::kAnswer ? answers : solutions).push_back(part);
  }
  if (!answers.empty()) return {answers.back()};
  return solutions.empty() ? std::vector{statements} : solutions;
}

void refuse_mixed_forms(const Moves& moves) {
  const auto has_number = [](const WrittenMove& move) { return move.number.has_value(); };
  if (std::ranges::all_of(moves, has_number) || std::ranges::none_of(moves, has_number)) return;
  throw std::invalid_argument(
      "cannot read the moves: directions and tile numbers are mixed (a count follows its letter, as in R2U3)");
}

Moves answer_among(Statements statements) {
  std::vector<Block> blocks;
  for (const Statements part : parts_with_answer(statements)) {
    const auto doubtful = std::ranges::find_if(part, &Statement::may_hide_move);
    if (doubtful != part.end()) throw std::invalid_argument(doubtful->fault);
    std::ranges::move(blocks_of(part), std::back_inserter(blocks));
  }
  if (blocks.empty()) throw std::invalid_argument(statements[0].fault);
  // A text may give its moves twice. But one or two moves that come twice may as well be made twice.
  constexpr std::size_t kFewestInRecap = 3;
  const auto repeats_first = [&](const Block& block) {
    return block.moves == blocks[0].moves && block.moves.size() >= kFewestInRecap;
  };
  if (!std::all_of(blocks.begin() + 1, blocks.end(), repeats_first)) {
    throw std::invalid_argument("cannot read the moves: there are several sequences, and none is called the answer");
  }
  refuse_mixed_forms(blocks[0].moves);
  return std::move(blocks[0].moves);
}

}  // namespace
}  // namespace notation

WrittenMoves WrittenMoves::parse(std::string_view text, Size size) {
  WrittenMoves written;
  if (text.find_first_not_of(kMoveLetters) == kNowhere) {  // As programs write them, by the million.
    for (const char letter : text) written.moves.push_back({std::nullopt, move_named(letter)});
    return written;
  }
  const std::string plain = notation::plain_answer(text);
  std::vector<notation::Statement> statements;
  for (notation::Sentence& sentence : notation::sentences_of(plain, size.cells())) {
    statements.push_back(notation::statement_of(std::move(sentence), size));
  }
  // Beside other moves, "Length: 4" names no tile.
  const auto states_length = [](const notation::Statement& each) {
    return each.lone_number && (each.has_prose || each.label != notation::Label::kNone) && each.item == 0 &&
           each.label != notation::Label::kAnswer;
  };
  const auto has_other_moves = [&](const notation::Statement& each) { return has_moves(each) && !states_length(each); };
  if (std::ranges::any_of(statements, has_other_moves)) std::erase_if(statements, states_length);
  if (statements.size() == 1) written.lone_number = statements[0].lone_number;
  try {
    if (!statements.empty()) written.moves = notation::answer_among(statements);
  } catch (const std::invalid_argument& fault) {
    written.fault = fault.what();
    if (written.fault.empty()) written.fault = "cannot read the moves: there are none";
  }
  return written;
}

}  // namespace slidestar
