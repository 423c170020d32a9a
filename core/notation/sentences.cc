#include "core/notation/sentences.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <array>
#include <bitset>
#include <span>
#include <utility>

#include "core/input/markup.h"
#include "core/text/scanning.h"

namespace slidestar::notation {
namespace {

using Spellings = std::array<std::string_view, 5>;

/// In the order of Move, and the longest first.
constexpr std::array<Spellings, 4> kDirectionWords = {{{"upwards", "upward", "north", "up", "u"},
                                                       {"leftwards", "leftward", "west", "left", "l"},
                                                       {"rightwards", "rightward", "east", "right", "r"},
                                                       {"downwards", "downward", "south", "down", "d"}}};
constexpr std::array<std::string_view, 4> kArrows = {"↑", "←", "→", "↓"};

/// Takes one direction from the front of a word.
std::optional<Move> take_direction(std::string_view& word) {
  for (const Move move : kMoves) {
    for (const std::string_view spelling : kDirectionWords[index_of(move)]) {
      if (!word.starts_with(spelling)) continue;
      word.remove_prefix(spelling.size());
      return move;
    }
  }
  return std::nullopt;
}

/// "RRD" for "rrd" and for "rightrightdown". Empty for any other word.
std::string letters_in(std::string_view word) {
  std::string letters;
  while (const std::optional<Move> move = take_direction(word)) letters += letter_of(*move);
  return word.empty() ? letters : "";
}

std::optional<Move> arrow_at(std::string_view text) {
  for (const Move move : kMoves) {
    if (text.starts_with(kArrows[index_of(move)])) return move;
  }
  return std::nullopt;
}

/// An apostrophe belongs to its word, or "I'd" and "we'll" would end in moves.
std::size_t length_of_word(std::string_view text) {
  const auto has_letter_at = [&](std::size_t place) {
    return place < text.size() && is_letter(text[place]) && !arrow_at(text.substr(place));
  };
  std::size_t length = 0;
  while (has_letter_at(length) || (text.substr(length).starts_with('\'') && has_letter_at(length + 1))) ++length;
  return length;
}

Token token_at(std::string_view text) {
  const auto token = [&](Token::Kind kind, std::size_t length) {
    return Token{kind, absl::AsciiStrToLower(std::string(text.substr(0, length))), "", text};
  };
  if (const std::optional<Move> move = arrow_at(text)) {
    Token arrow = token(Token::kArrow, kArrows[index_of(*move)].size());
    arrow.letters = letter_of(*move);
    return arrow;
  }
  if (absl::ascii_isdigit(text[0])) return token(Token::kNumber, text.find_first_not_of("0123456789"));
  if (text[0] == '\n') return token(Token::kLineEnd, 1);
  if (absl::ascii_ispunct(text[0])) return token(Token::kMark, 1);
  Token word = token(Token::kWord, std::max<std::size_t>(length_of_word(text), 1));
  word.letters = letters_in(word.text);
  if (!word.letters.empty()) word.kind = Token::kDirections;
  return word;
}

std::vector<Token> tokens_of(std::string_view text) {
  std::vector<Token> tokens;
  for (bool is_attached = false; !text.empty();) {
    if (is_one_of(text[0], " \t\r")) {
      text.remove_prefix(1);
      is_attached = false;
      continue;
    }
    Token& token = tokens.emplace_back(token_at(text));
    token.is_attached = std::exchange(is_attached, token.kind != Token::kLineEnd);
    text.remove_prefix(token.text.size());
  }
  return tokens;
}

bool is_spacing(const Token& token) { return token.kind == Token::kMark || token.kind == Token::kLineEnd; }

/// A number that is neither a count, which follows its letter, nor that of a list's item.
bool may_be_cell(std::span<const Token> tokens, std::size_t place) {
  const bool is_count = tokens[place].is_attached && tokens[place - 1].has_directions();
  const bool starts_line = place == 0 || tokens[place - 1].kind == Token::kLineEnd;
  const bool is_item = starts_line && place + 1 < tokens.size() && is_among(tokens[place + 1].text, {".", ")", ":"});
  return tokens[place].kind == Token::kNumber && !is_count && !is_item;
}

bool has_each_tile_once(std::span<const int> numbers, int first, int cells) {
  std::bitset<kMaxCells> seen;
  for (const int tile : numbers) {
    if (tile < first || tile >= cells || seen[tile]) return false;
    seen.set(tile);
  }
  return true;
}

/// Marks the numbers that draw boards. One with a 0 may stand among other numbers. Any other blank is lost among the
/// marks, and such tiles may be a solution too, so they count only by themselves and beside directions.
std::vector<bool> cells_among(std::span<const int> numbers, int cells, bool has_directions) {
  std::vector<bool> is_cell(numbers.size());
  const int first = contains(numbers, 0) ? 0 : 1;
  const std::size_t per_board = cells - first;
  if (per_board == 0 || (first == 1 && (!has_directions || numbers.size() % per_board != 0))) return is_cell;
  for (std::size_t start = 0; start + per_board <= numbers.size();) {
    const bool is_board = has_each_tile_once(numbers.subspan(start, per_board), first, cells);
    if (!is_board && first == 1) return std::vector<bool>(numbers.size());
    if (is_board) std::fill_n(is_cell.begin() + static_cast<std::ptrdiff_t>(start), per_board, true);
    start += is_board ? per_board : 1;
  }
  return is_cell;
}

std::vector<Token> without_drawn_boards(std::vector<Token> tokens, int cells) {
  const bool has_directions = std::ranges::count(tokens, Token::kDirections, &Token::kind) > 0;
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    std::vector<std::size_t> places;
    std::vector<int> numbers;
    for (; place < tokens.size() && (is_spacing(tokens[place]) || may_be_cell(tokens, place)); ++place) {
      if (is_spacing(tokens[place])) continue;
      places.push_back(place);
      numbers.push_back(number_in(tokens[place].text).value_or(cells));
    }
    const std::vector<bool> is_cell = cells_among(numbers, cells, has_directions);
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (is_cell[i]) tokens[places[i]] = {Token::kMark, ",", "", tokens[places[i]].place};
    }
  }
  return tokens;
}

class SentenceCutter {
 public:
  explicit SentenceCutter(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  std::vector<Sentence> cut() && {
    for (; place_ < tokens_.size(); ++place_) {
      const Token& token = tokens_[place_];
      if (token.kind == Token::kLineEnd) {
        end_line();
      } else if (const std::optional<int> item = item_number()) {
        start_item(*item);
      } else if (is_among(token.text, {".", "!", "?"}) && !at(1).is_attached) {
        current_.tokens.push_back(token);
        end_sentence();
      } else {
        if (starts_key()) end_sentence();
        if (is_in_first_cell() && token.kind != Token::kNumber && token.text != "-" && token.text != ":") {
          has_column_of_steps_ = token.text != "tile";
        }
        current_.tokens.push_back(token);
        line_has_content_ |= token.kind != Token::kMark;
      }
    }
    end_sentence();
    return std::move(sentences_);
  }

 private:
  /// A token near the present one. Beyond the text there are line ends.
  [[nodiscard]] const Token& at(std::ptrdiff_t offset) const {
    static const Token kBeyond{Token::kLineEnd, "\n", "", ""};
    return place_ + offset < tokens_.size() ? tokens_[place_ + offset] : kBeyond;
  }

  [[nodiscard]] bool is_in_first_cell() const { return at(-1).text == "|" && at(-2).kind == Token::kLineEnd; }

  /// As in "Step 2", "Move 2:", the first column of a table, and "2." or "2)" before a move. The first may also follow
  /// a colon.
  [[nodiscard]] std::optional<int> item_number() const {
    const std::optional<int> number = at(0).kind == Token::kNumber ? number_in(at(0).text) : std::nullopt;
    if (number != 1 && number != last_item_ + 1) return std::nullopt;
    if (at(-1).text == "step" || (is_among(at(-1).text, {"move", "action"}) && at(1).text == ":")) return number;
    if (is_in_first_cell() && at(1).text == "|" && has_column_of_steps_) return number;
    if (at(-1).text == "(" && at(2).kind != Token::kWord && !at(2).has_directions()) return std::nullopt;  // A tile.
    const bool has_mark = at(1).is_attached && is_among(at(1).text, {".", ")", ":"});
    const bool has_content = at(2).kind != Token::kLineEnd && (at(2).kind != Token::kNumber || !at(2).is_attached);
    const bool may_be_here = !line_has_content_ || (number == 1 ? at(-1).text == ":" : line_has_item_);
    return has_mark && has_content && may_be_here && at(-1).kind != Token::kWord ? number : std::nullopt;
  }

  /// As in JSON, where each key has a value of its own.
  [[nodiscard]] bool starts_key() const {
    const auto is_quote = [](const Token& token) { return is_among(token.text, {"\"", "'"}); };
    return is_quote(at(0)) && at(1).kind == Token::kWord && is_quote(at(2)) && at(3).text == ":";
  }

  void start_item(int number) {
    end_sentence();
    current_.item = last_item_ = number;
    line_has_item_ = true;
    line_has_content_ = false;
    if (at(1).is_attached && at(1).kind == Token::kMark) ++place_;
  }

  void end_sentence() {
    const auto is_mark = [](const Token& token) { return token.kind == Token::kMark; };
    if (std::ranges::all_of(current_.tokens, is_mark)) return current_.tokens.clear();
    sentences_.push_back(std::exchange(current_, {.tokens = {}, .item = current_.item}));
  }

  /// The moves of an item may stand on the line below its number.
  void end_line() {
    end_sentence();
    if (line_has_content_) current_.item = 0;
    if (!line_has_content_ && !line_has_item_) current_.starts_paragraph = true;
    line_has_content_ = line_has_item_ = false;
  }

  const std::vector<Token> tokens_;
  std::size_t place_ = 0;
  std::vector<Sentence> sentences_;
  Sentence current_;
  int last_item_ = 0;
  bool line_has_content_ = false;  ///< Since its start, or since the number of its last item.
  bool line_has_item_ = false;
  bool has_column_of_steps_ = false;  ///< A table's first column has a heading, and not that of tiles.
};

}  // namespace

std::string plain_answer(std::string_view text) {
  // What was thought aloud or struck out is no answer.
  for (const std::string_view mark : {"</think>", "~~"}) {
    if (const std::size_t end = text.rfind(mark); end != kNowhere) text.remove_prefix(end + mark.size());
  }
  // clang-format off
  const std::string spelled = absl::StrReplaceAll({text.data(), text.size()}, {
      {"\\uparrow", "↑"}, {"\\leftarrow", "←"}, {"\\rightarrow", "→"}, {"\\downarrow", "↓"},
      {"⬆", "↑"}, {"⬅", "←"}, {"➡", "→"}, {"⬇", "↓"},
      {"\\boxed", ". answer:"}, {"<answer>", "\nanswer:"}, {"</answer>", "\n\n"},
      {"\\n", "\n"}, {"<br>", "\n"}, {"<br/>", "\n"}, {"<br />", "\n"}, {"×", " x"}, {"•", "-"}, {"⬜", "0"}, {"□", "0"}, {"*", ""}, {"`", ""}});
  // clang-format on
  // To the reader of boards, an arrow to the right only separates.
  const std::vector<std::string> pieces = absl::StrSplit(spelled, "→");
  std::string plain = input::in_ascii(pieces[0]);
  for (const std::string& piece : std::span(pieces).subspan(1)) plain.append("→").append(input::in_ascii(piece));
  return plain;
}

std::vector<Sentence> sentences_of(std::string_view text, int cells) {
  return SentenceCutter(without_drawn_boards(tokens_of(text), cells)).cut();
}

}  // namespace slidestar::notation
