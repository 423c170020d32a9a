#include "core/notation/statements.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include "core/text/printable.h"
#include "core/text/scanning.h"

namespace slidestar::notation {
namespace {

using Tokens = std::span<const Token>;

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
  const std::string start = fmt::format("{:.12}", token.place.substr(0, 48));
  return fmt::format("cannot read the moves at \"{}\": {}", printable(start.substr(0, start.find('\n'))), cause);
}

/// As in "↓ Down".
bool is_arrow_beside_its_word(const Token& token, Tokens all) {
  const auto is_its_word = [&](const Token& other) {
    return other.kind == Token::kDirections && other.letters == token.letters;
  };
  return token.kind == Token::kArrow && ((&token != &all.front() && is_its_word(*(&token - 1))) ||
                                         (&token != &all.back() && is_its_word(*(&token + 1))));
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
      if (!separates && token.text != "the" && !is_arrow_beside_its_word(token, tokens))
        tokens_.push_back({&token, token.is_attached && !follows_mark});
      follows_mark = separates;
    }
  }

  MoveSequence read() && {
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

  [[nodiscard]] int number_up_to(int most, std::string_view digits, std::string_view what) const {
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
  MoveSequence moves_;
  std::optional<int> number_;  ///< For the next direction.
  WrittenMove::Mover mover_ = WrittenMove::kUnsaid;
};

/// Empty if the tokens are not all moves.
MoveSequence moves_in(Tokens tokens, Size size) try {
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

std::string letters_in(Tokens tokens) {
  std::string letters;
  for (const Token& token : tokens) letters += token.letters;
  return letters;
}

/// Brackets after a move that hold words, as in "R (the blank moves)", or the same moves, as in "R (right)".
void remove_remarks_in_brackets(std::vector<Token>& tokens) {
  std::vector<Token> kept;
  std::string letters;   // Of the kept tokens outside brackets.
  std::size_t open = 0;  // A bracket at the very start follows no move.
  for (Token& token : tokens) {
    if (token.text == ")" && open > 0) {
      const Tokens inner = Tokens(kept).subspan(open + 1);
      const bool follows_move = kept[open - 1].has_directions() || kept[open - 1].kind == Token::kNumber;
      const bool is_echo = !letters_in(inner).empty() && letters.ends_with(letters_in(inner));
      if (follows_move && (has_other_words(inner) || is_echo)) kept.resize(open);
      open = 0;
    }
    if (token.text == "(") open = kept.size();
    if (open == 0) letters += token.letters;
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

bool has_word(Tokens tokens, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(tokens, [&](const Token& token) { return is_among(token.text, words); });
}

/// "Possible moves", "The blank can go" and "If it does, the answer is" give no solution.
bool lists_options(Tokens lead_in) {
  return has_word(lead_in, {"possible", "legal", "valid", "available", "remaining", "can", "could", "if", "wrong"});
}

Label label_of(Tokens lead_in) {
  if (lists_options(lead_in)) return Label::kNone;
  Label label = Label::kNone;
  for (const Token& token : lead_in) {
    if (token.has_directions()) label = Label::kNone;
    if (is_among(token.text, {"solution", "moves", "sequence", "path", "actions", "steps", "should"})) {
      label = std::max(label, Label::kSolution);
    }
    if (token.text == "answer") label = Label::kAnswer;
  }
  return label;
}

/// "Tile moves" and "the direction of the tile", but not "moves that put the tiles in order".
WrittenMove::Mover mover_in(Tokens lead_in) {
  std::vector<Token> words;
  std::ranges::copy_if(lead_in, std::back_inserter(words), [](const Token& token) {
    return token.kind == Token::kWord && !is_among(token.text, {"of", "the"});
  });
  const auto says_that_tile_moves = [](const Token& first, const Token& second) {
    return (names_tile(first) &&
            is_among(second.text, {"move", "moves", "slide", "slides", "movement", "movements", "direction"})) ||
           (is_among(first.text, {"direction", "directions"}) && names_tile(second));
  };
  if (std::ranges::any_of(words, names_blank)) return WrittenMove::kBlank;
  return std::ranges::adjacent_find(words, says_that_tile_moves) != words.end() ? WrittenMove::kTile
                                                                                : WrittenMove::kUnsaid;
}

/// The words before the moves: up to the last that is prose, and on to a colon unless the moves begin before that.
Tokens lead_in_of(Tokens tokens, Size size) {
  const auto last_prose = std::find_if(tokens.rbegin(), tokens.rend(), is_prose).base();
  const auto colon = std::ranges::find(last_prose, tokens.end(), ":", &Token::text);
  if (colon == tokens.end()) return {tokens.begin(), last_prose};
  const bool has_moves = last_prose == tokens.begin() && !moves_in({last_prose, colon}, size).empty();
  return {tokens.begin(), has_moves ? last_prose : colon + 1};
}

/// As in "R = right".
bool is_legend(Tokens tokens) {
  const auto equals = std::ranges::find(tokens, "=", &Token::text);
  return equals != tokens.begin() && equals != tokens.end() && (equals - 1)->has_directions();
}

/// "All right!"
bool is_exclamation(Tokens tokens) {
  return tokens.size() == 3 && tokens[1].text == "right" && is_among(tokens[0].text, {"all", "that's"});
}

void read_strictly(Tokens tokens, Size size, Statement& statement) {
  const Tokens lead_in = lead_in_of(tokens, size);
  const Tokens rest = tokens.subspan(lead_in.size());
  const auto content = std::ranges::count_if(rest, [](const Token& token) { return token.kind != Token::kMark; });
  const bool ends_in_verb = !lead_in.empty() && is_among(lead_in.back().text, {"is", "are", "be"});
  const bool is_heading =
      content == 0 && has_word(lead_in.last(std::min<std::size_t>(lead_in.size(), 2)), {"answer", "solution"});
  const bool may_be_label = ends_in_verb || is_heading || (!lead_in.empty() && lead_in.back().text == ":");
  if (may_be_label) statement.label = label_of(lead_in);
  if (statement.label != Label::kNone) statement.mover = mover_in(lead_in);
  statement.has_prose = std::ranges::any_of(lead_in, is_prose);
  try {
    statement.moves = MoveReader(rest, size).read();
  } catch (const std::invalid_argument& fault) {
    statement.fault = fault.what();
  }

  // Prose often ends in a number or in "right", but not in several directions.
  const bool introduces = lead_in.empty() || statement.label != Label::kNone || lead_in.back().text == ":";
  const bool are_several_directions = statement.moves.size() > 1 && statement.moves[0].direction;
  const bool is_question = statement.has_prose && has_word(rest, {"?"});
  const bool offers_moves = (is_question || lists_options(lead_in)) && (mentions_move(rest) || has_word(tokens, {":"}));
  const bool is_in_doubt = offers_moves || (statement.label == Label::kNone && mentions_move(lead_in));
  if (is_in_doubt || (!introduces && !are_several_directions)) {
    statement.moves.clear();
  } else if (const auto number = std::ranges::find(rest, Token::kNumber, &Token::kind);
             content == 1 && number != rest.end()) {
    statement.lone_number = number_in(number->text);
  }
  if (!statement.moves.empty()) return;
  statement.may_hide_move = is_in_doubt || (introduces ? !statement.fault.empty() : mentions_move(rest));
  if (!statement.fault.empty() || tokens.empty()) return;
  const auto prose = std::ranges::find_if(tokens, is_prose);
  statement.fault = fault_at(prose == tokens.end() ? tokens[0] : *prose, "expected U, D, L, R or a tile's number");
}

/// The first stretch without prose that names moves, as far as they keep one form.
MoveSequence first_moves_in(Tokens tokens, Size size) {
  const auto ends_stretch = [](const Token& token) { return is_prose(token) || is_among(token.text, {"(", "0"}); };
  for (auto start = tokens.begin(); start != tokens.end();) {
    const auto end = std::find_if(start, tokens.end(), ends_stretch);
    MoveSequence moves = moves_in({start, end}, size);
    const auto has_other_form = [&](const WrittenMove& move) {
      return move.number.has_value() != moves[0].number.has_value();
    };
    moves.erase(std::ranges::find_if(moves, has_other_form), moves.end());
    if (!moves.empty()) return moves;
    start = end == tokens.end() ? end : end + 1;
  }
  return {};
}

void read_leniently(Tokens tokens, Size size, Statement& statement) {
  statement.first_moves = first_moves_in(tokens, size);
  for (const char letter : letters_in(tokens)) statement.all_directions.push_back({std::nullopt, move_named(letter)});
  for (const Token* word = nullptr; const Token& token : tokens) {
    const std::optional<int> number = token.kind == Token::kNumber ? number_in(token.text) : std::nullopt;
    if (number && word != nullptr && names_tile(*word)) statement.named_tiles.push_back({number, std::nullopt});
    if (token.kind != Token::kMark) word = &token;
  }
}

}  // namespace

Statement statement_of(Sentence sentence, Size size) {
  Statement statement{.item = sentence.item, .starts_paragraph = sentence.starts_paragraph};
  statement.retracts = has_word(
      sentence.tokens, {"wait", "actually", "wrong", "incorrect", "correction", "mistake", "oops", "sorry", "instead"});
  statement.hedges = has_word(sentence.tokens, {"or", "?"}) && mentions_move(sentence.tokens);
  if (is_legend(sentence.tokens) || is_exclamation(sentence.tokens)) return statement;
  statement.mover = mover_in(sentence.tokens);
  remove_remarks_in_brackets(sentence.tokens);
  remove_lengths(sentence.tokens);
  const Tokens tokens = without_explanation(sentence.tokens, size);
  read_strictly(tokens, size, statement);
  read_leniently(tokens, size, statement);
  statement.hedges |= statement.first_moves.size() > 1 && has_word(tokens, {"not", "doesn't", "isn't", "fails"});
  statement.adds_move = !statement.first_moves.empty() && joins_moves(tokens[0]);
  return statement;
}

}  // namespace slidestar::notation
