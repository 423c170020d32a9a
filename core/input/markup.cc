#include "core/input/markup.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <unicode/utf8.h>

#include <array>

#include "core/text/scanning.h"

namespace slidestar::input {
namespace {

struct StandIn {
  UChar32 first;
  UChar32 last;
  std::string_view text;
};

/// The first range that fits counts.
constexpr std::array kStandIns = std::to_array<StandIn>({
    {0x0085, 0x00A0, " "},   // controls, and the no-break space
    {0x00AD, 0x00AD, ""},    // soft hyphen
    {0x00D7, 0x00D7, "x"},   // times
    {0x2000, 0x200A, " "},   // spaces
    {0x200B, 0x200F, ""},    // zero-width marks
    {0x2010, 0x2015, "-"},   // dashes
    {0x2018, 0x2019, "'"},   // single quotes
    {0x201C, 0x201E, "\""},  // double quotes
    {0x202A, 0x202E, ""},    // marks of direction
    {0x2028, 0x202F, " "},   // separators
    {0x205F, 0x205F, " "},   // mathematical space
    {0x2060, 0x2069, ""},    // invisible operators
    {0x2192, 0x2192, "->"},  // arrow
    {0x21D2, 0x21D2, "->"},  // double arrow
    {0x2212, 0x2212, "-"},   // minus
    {0x2502, 0x2503, "|"},   // upright lines of boxes
    {0x2551, 0x2551, "|"},   // the double one
    {0x2500, 0x257F, "-"},   // other parts of boxes
    {0x3000, 0x3000, " "},   // ideographic space
    {0xFE0E, 0xFE0F, ""},    // choice of an emoji's style
    {0xFEFF, 0xFEFF, ""},    // byte-order mark
    {0xFFFD, 0xFFFD, " "},   // a byte that was not UTF-8, such as Latin-1's no-break space
});

/// Also of a group of LaTeX. It bounds the search for an end that may never come.
constexpr std::size_t kLongestTag = 200;

bool may_have_markup(std::string_view text) {
  static constexpr auto kStartsMarkup = [] {
    std::array<bool, 256> table{};
    for (const char character : std::string_view("*_`<>&\\$")) table[character] = true;
    std::fill(table.begin() + 0x80, table.end(), true);
    return table;
  }();
  bool has_start = false;
  for (const char byte : text) has_start |= kStartsMarkup[static_cast<unsigned char>(byte)];
  return has_start;
}

/// Removes the letters from the front of the text, and returns them.
std::string_view take_letters(std::string_view& text) {
  const std::string_view letters = text.substr(0, std::ranges::find_if_not(text, absl::ascii_isalpha) - text.begin());
  text.remove_prefix(letters.size());
  return letters;
}

/// Removes a group such as "{array}" from the front of the text, if it starts with one, and returns it.
std::string_view take_group(std::string_view& text) {
  const std::string_view group = text.substr(0, text.starts_with('{') ? text.substr(0, kLongestTag).find('}') + 1 : 0);
  text.remove_prefix(group.size());
  return group;
}

/// Removes what follows a backslash from the front of the text, and returns what it stands for.
std::string_view take_latex_command(std::string_view& text) {
  const std::string_view name = take_letters(text);
  if (name.empty()) {
    const std::string_view escaped = text.substr(0, 1);
    text.remove_prefix(escaped.size());
    if (escaped == "\\") return "\n";
    if (escaped == "#") return "_";  // Escaped, it starts no comment.
    return is_among(escaped, {"_", "*", "-", "."}) ? escaped : " ";
  }
  if (name == "begin" || name == "end") {
    const bool has_columns = is_among(take_group(text), {"{array}", "{tabular}"});
    if (has_columns) take_group(text);
    return "\n";
  }
  if (name == "phantom") take_group(text);
  if ((name == "left" || name == "right") && !text.starts_with('\\')) text = text.substr(text.empty() ? 0 : 1);
  const bool is_blank = is_among(name, {"phantom", "square", "blacksquare", "Box", "cdot", "bullet", "ast", "star",
                                        "times", "circ", "emptyset", "varnothing", "textvisiblespace"});
  if (is_blank) return "_";
  return name == "n" || name == "cr" ? "\n" : " ";
}

/// Commands go, and the text of their arguments stays: "\mathbf{1}" is 1.
std::string without_latex(std::string_view text) {
  const bool is_latex = is_one_of('\\', text) || std::ranges::count(text, '$') > 1;
  std::string plain;
  int open_arguments = 0;
  while (!text.empty()) {
    const char character = text.front();
    text.remove_prefix(1);
    if (character == '\\') {
      plain += take_latex_command(text);
      if (!text.starts_with('{')) continue;
      text.remove_prefix(1);
      ++open_arguments;
    } else if (character == '}' && open_arguments > 0) {
      --open_arguments;
    } else if (character != '$' || !is_latex) {
      plain += character;
    }
  }
  return plain;
}

/// What a tag such as "<br/>" or "</td>" stands for. Nothing if the text between the brackets is no tag.
std::optional<std::string> text_for_tag(std::string_view tag, bool follows_word) {
  const bool closes = tag.starts_with('/');
  tag.remove_prefix(closes ? 1 : 0);
  const std::string name = absl::AsciiStrToLower(std::string(take_letters(tag)));
  if (name.empty()) return std::nullopt;
  if (is_among(name, {"br", "tr", "p", "div", "li", "table", "pre"})) return "\n";
  if (name == "td" || name == "th") return closes ? "|" : "";
  if (closes || is_among(name, {"b", "i", "u", "em", "strong", "span", "code", "tbody", "thead"})) return "";
  if (follows_word) return std::nullopt;  // As in vector<int>.
  return name + std::string(tag) + ": ";  // A tag such as <goal> names what follows it.
}

std::string without_html(std::string_view text) {
  constexpr std::size_t kLongestEntity = 9;  // "&#x2003;" and "&emsp13;"
  std::string plain;
  for (; !text.empty(); text.remove_prefix(1)) {
    const std::size_t tag_end = text.starts_with('<') ? text.substr(0, kLongestTag).find('>') : kNowhere;
    const std::size_t entity_end =
        text.starts_with('&') ? text.substr(0, kLongestEntity).find_first_of("; ") : kNowhere;
    const bool follows_word = !plain.empty() && absl::ascii_isalpha(plain.back());
    if (const auto meaning =
            tag_end != kNowhere ? text_for_tag(text.substr(1, tag_end - 1), follows_word) : std::nullopt) {
      plain += *meaning;
      text.remove_prefix(tag_end);
    } else if (entity_end != kNowhere && text[entity_end] == ';' && (absl::ascii_isalpha(text[1]) || text[1] == '#')) {
      plain += ' ';
      text.remove_prefix(entity_end);
    } else {
      plain += text.front();
    }
  }
  return plain;
}

/// Removes each pair of these marks that hugs some text. A mark that stands alone may be the blank.
void remove_emphasis(std::string& text, std::string_view mark) {
  const auto is_alnum_at = [&](std::size_t place) { return place < text.size() && absl::ascii_isalnum(text[place]); };
  std::string plain;
  std::size_t done = 0;
  for (std::size_t open = text.find(mark); open != kNowhere; open = text.find(mark, std::max(open + 1, done))) {
    const std::size_t start = open + mark.size();
    const std::size_t close = text.find(mark, start + 1);
    if (close == kNowhere) break;
    const std::string_view inner = std::string_view(text).substr(start, close - start);
    const bool is_in_word = (open > 0 && is_alnum_at(open - 1)) || is_alnum_at(close + mark.size());
    const bool hugs = mark.size() > 1 ? inner == " " || trimmed(inner, " ,|") == inner
                                      : std::ranges::all_of(inner, absl::ascii_isalnum);
    if (is_in_word || !hugs) continue;
    plain.append(text, done, open - done).append(inner);
    done = close + mark.size();
  }
  text = plain.append(text, done);
}

std::string without_markdown(std::string_view text) {
  if (trimmed(text).starts_with("```") && !has_digit(text)) return {};
  while (text.starts_with('>')) text.remove_prefix(1);
  std::string plain(text);
  std::erase(plain, '`');
  for (const std::string_view mark : {"**", "__", "*", "_"}) remove_emphasis(plain, mark);
  return plain;
}

}  // namespace

std::string in_ascii(std::string_view text) {
  constexpr UChar32 kFullWidthFirst = 0xFF01;  // These are in the order of ASCII, from "!" on.
  constexpr UChar32 kFullWidthLast = 0xFF5E;
  std::string ascii;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    UChar32 point = 0;
    U8_NEXT_OR_FFFD(text.data(), end, text.size(), point);
    const auto holds_point = [&](const StandIn& range) { return point >= range.first && point <= range.last; };
    const auto stand_in = point < 0x80 ? kStandIns.end() : std::ranges::find_if(kStandIns, holds_point);
    if (point >= kFullWidthFirst && point <= kFullWidthLast) {
      ascii += static_cast<char>('!' + point - kFullWidthFirst);
    } else {
      ascii += stand_in != kStandIns.end() ? stand_in->text : text.substr(start, end - start);
    }
  }
  return ascii;
}

std::string_view plain_text(std::string_view text, std::string& storage) {
  if (!may_have_markup(text)) return text;
  storage = without_latex(without_html(without_markdown(in_ascii(text))));
  absl::StrReplaceAll({{"-->", "|"}, {"->", "|"}, {"=>", "|"}}, &storage);  // An arrow only separates two boards.
  return storage;
}

}  // namespace slidestar::input
