#include "core/input/records/literals.h"

#include "core/input/markup.h"
#include "core/input/records/json.h"
#include "core/input/refusal.h"
#include "core/input/row.h"

namespace slidestar::input {
namespace {

constexpr std::string_view kOpeners = "[{(";
constexpr std::string_view kClosers = "]})";

/// How the bracket at the front of the text goes on.
struct BracketGroup {
  explicit BracketGroup(std::string_view text) {
    const char* const marks = text[0] == '{' ? ":\"" : text[0] == '[' ? "\"'" : "";
    for (length = 1; length < text.size() && !starts_comment(text, length); ++length) {
      is_closed = is_one_of(text[length], kClosers);
      has_structure = is_one_of(text[length], kOpeners) || is_one_of(text[length], marks);
      if (is_closed || has_structure) return;
    }
  }

  std::size_t length = 0;
  bool is_closed = false;
  bool has_structure = false;
};

/// The cursor is after the "/*". Returns the comment's first words.
std::string take_block_comment(Cursor& cursor) {
  constexpr std::size_t kMostKept = 1000;
  const std::uint64_t line = cursor.line();
  std::string text;
  for (int last = 0, next = 0; last != '*' || next != '/'; cursor.settle()) {
    last = std::exchange(next, cursor.peek());
    if (next == Cursor::kEnd) throw Refusal(line, "the comment /* is never closed");
    if (text.size() < kMostKept) text += static_cast<char>(next);
    cursor.advance();
  }
  return text;
}

class LiteralParser {
 public:
  LiteralParser(Cursor& cursor, TreeBuilder& tree) : cursor_(cursor), tree_(tree) {}

  void read() {
    while (!tree_.is_complete() && cursor_.peek() != Cursor::kEnd) {
      const char character = take();
      read_character(character);
      if (!absl::ascii_isspace(character)) last_ = character;
      if (words_.empty()) cursor_.settle();
      if (words_.size() > kLongestLine) end_cells();  // A list without commas must not fill the memory either.
    }
    if (!tree_.is_complete()) end_cells();
    cursor_.settle();
  }

 private:
  char take() {
    const char character = static_cast<char>(cursor_.peek());
    cursor_.advance();
    return character;
  }

  void read_character(char character) {
    const bool follows_word = !words_.empty() && absl::ascii_isalnum(words_.back());
    if (is_one_of(character, kOpeners)) {
      open(character);
    } else if (is_one_of(character, kClosers)) {
      end_value();
      tree_.close();
    } else if (character == ',') {
      if (last_ == ',') words_ += '_';  // An empty cell.
      end_value();
    } else if (character == ':' || character == '=') {
      take_key();
    } else if (character == '"' || (character == '\'' && !follows_word && cursor_.peek() != '(')) {
      read_string(character);  // Not "it's", nor the quoted list of Lisp.
    } else if (character == '/' && !follows_word && cursor_.peek() == '*') {
      cursor_.advance();
      note_comment(take_block_comment(cursor_));
    } else if (character == '#' || (character == '/' && !follows_word && cursor_.peek() == '/')) {
      std::string comment;
      while (cursor_.peek() != '\n' && cursor_.peek() != Cursor::kEnd) comment += take();
      note_comment(comment);
    } else if (character != '\'') {
      words_ += character;
    }
  }

  void note_comment(std::string_view text) {
    if (tree_.goal_mention_line == 0 && speaks_of_goal(text)) tree_.goal_mention_line = cursor_.line();
  }

  std::string take_last_word() {
    words_.erase(words_.find_last_not_of(" \t\n") + 1);
    const std::size_t start = words_.find_last_of(" \t\n") + 1;
    std::string word = words_.substr(start);
    words_.erase(start);
    return word;
  }

  void end_cells() {
    const std::string text = in_ascii(std::exchange(words_, {}));
    const std::string_view cells = trimmed(text);
    const bool starts_line = is_one_of('\n', std::string_view(text).substr(0, cells.data() - text.data()));
    if (!cells.empty() && !std::exchange(skips_value_, false)) tree_.add_cells(cells, cursor_.line(), starts_line);
  }

  /// A key without a value has lost it.
  void end_value() {
    end_cells();
    if (tree_.has_key()) tree_.add_cells("...", cursor_.line(), /*starts_line=*/false);
  }

  void take_key() {
    if (trimmed(words_).empty()) return;  // The key was a string.
    const std::string key = take_last_word();
    end_cells();
    skips_value_ = key == "dtype";  // NumPy's, which would turn the array into a record.
    if (!skips_value_) tree_.set_key(key);
  }

  /// A word before a bracket is a function, or else may name the list, as in (defvar *goal* '(...)).
  void open(char bracket) {
    const bool is_call = !words_.empty() && !absl::ascii_isspace(words_.back());
    const std::string word = take_last_word();
    const Role role = role_of_key(word);
    const bool is_name = !tree_.has_key() && (is_call ? says_start_or_goal(role) : role != Role::kNone);
    if (!is_name && (!is_call || std::ranges::none_of(word, is_letter))) words_ += word;
    end_cells();
    if (is_name) tree_.set_key(word);
    tree_.open(bracket, cursor_.line());
  }

  /// A string that is never closed ends with its line.
  void read_string(char quote) {
    end_cells();
    std::string text;
    while (cursor_.peek() != Cursor::kEnd && cursor_.peek() != '\n') {
      const char character = take();
      if (character == quote) break;
      const bool is_escape = character == '\\' && cursor_.peek() != Cursor::kEnd;
      text += is_escape ? unescaped(take()) : character;
    }
    const std::uint64_t line = cursor_.line();
    while (cursor_.peek() == ' ') cursor_.advance();
    if (cursor_.peek() == ':' || cursor_.peek() == '=') {
      tree_.set_key(text.empty() ? " " : text);
    } else if (!std::exchange(skips_value_, false)) {
      tree_.add_string(std::move(text), line);
    }
  }

  static char unescaped(char character) { return character == 'n' ? '\n' : character == 't' ? '\t' : character; }

  Cursor& cursor_;
  TreeBuilder& tree_;
  std::string words_;  ///< Since the last comma, bracket, key or string.
  char last_ = 0;      ///< The last character that is no space.
  bool skips_value_ = false;
};

}  // namespace

std::optional<std::size_t> start_of_value(std::string_view line) {
  bool is_quoted = false;
  for (std::size_t place = 0; place < line.size(); ++place) {
    if (line[place] == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (is_one_of(line[place], "#/") && starts_comment(line, place)) break;
    if (line[place] == '\\') return std::nullopt;  // The brackets of LaTeX are markup.
    if (!is_one_of(line[place], kOpeners)) continue;
    const std::string_view rest = line.substr(place);
    const bool is_subscript =
        place > 0 && absl::ascii_isalnum(line[place - 1]) && (rest.starts_with("['") || rest.starts_with("[\""));
    if (is_subscript) continue;  // As in state['goal'].
    const BracketGroup group(rest);
    if (group.has_structure) return place;
    if (!group.is_closed) {
      const bool is_prose = rest[0] == '(' && scan_row(rest).has_words;
      return is_prose ? std::nullopt : std::optional(place);
    }
    place += group.length;
  }
  return std::nullopt;
}

void read_value(Lines& lines, TreeBuilder& tree) {
  Cursor cursor(lines);
  read_json(cursor, tree);
  LiteralParser(cursor, tree).read();
}

std::string read_block_comment(Lines& lines) {
  lines.skip(std::string_view("/*").size(), 0);
  Cursor cursor(lines);
  return take_block_comment(cursor);
}

}  // namespace slidestar::input
