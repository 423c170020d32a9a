// Seeded input files in the regular forms, with whatever might mislead a shortcut mixed in.
#pragma once

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "slidestar/board.h"

namespace slidestar::test {

class LargeFiles {
 public:
  explicit LargeFiles(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t end) { return random_() % end; }
  bool one_in(std::size_t cases) { return below(cases) == 0; }
  template <class Value = std::string>
  Value any_of(std::initializer_list<std::type_identity_t<Value>> values) {
    return values.begin()[below(values.size())];
  }

  /// A name that means something to the reader, or nothing.
  std::string any_key() {
    return any_of({"id",       "index",     "status", "moves",       "error", "length", "ms",    "name",  "generated",
                   "solution", "seed",      "puzzle", "start",       "state", "board",  "Board", "goal",  "target",
                   "final",    "size",      "width",  "height",      "h",     "w",      "path",  "7",     "f1",
                   "dtype",    "solutions", "to",     "lower_bound", "id",    "length", "name",  "metric"});
  }

  /// One to three stretches, each in a form of its own.
  std::string next() {
    std::string text;
    for (std::size_t stretch = one_in(3) ? below(3) : 0; stretch < 3; stretch += 1 + 2 * below(2)) {
      if (text.empty() || one_in(3)) size_ = any_size();
      oddness_ = any_of<std::size_t>({15, 60, 300, 5000});
      const Form form = one_in(3) ? plain_form() : one_in(2) ? csv_form() : json_form();
      // Bare lines in a file may be the rows of a grid until there are about 600 of them.
      const std::size_t calm = form.header.empty() && one_in(2) ? 600 : 0;
      text += form.header;
      for (std::size_t i = 0, count = calm + below(400); i < count; ++i, ++index_) {
        is_calm_ = i < calm;
        if (is_odd()) text += one_in(8) ? form.header : odd_lines();
        text += (is_odd() ? mistyped(form.line()) : form.line()) + '\n';
      }
    }
    if (one_in(4) && !text.empty()) text.pop_back();
    return one_in(4) ? absl::StrReplaceAll(text, {{"\n", any_of({"\r\n", "\r\n", "\r"})}}) : text;
  }

  [[nodiscard]] Size size() const { return size_; }

 private:
  using Maker = std::function<std::string()>;
  struct Form {
    std::string header;
    Maker line;
  };

  bool is_odd() { return !is_calm_ && one_in(oddness_); }

  Size any_size() {
    return any_of<Size>(
        {{4, 4}, {4, 4}, {4, 4}, {3, 3}, {3, 3}, {5, 5}, {2, 2}, {3, 2}, {4, 3}, {1, 4}, {3, 1}, {8, 8}});
  }

  std::vector<int> tiles(Size size) {
    std::vector<int> all(size.cells());
    std::iota(all.begin(), all.end(), 0);
    if (one_in(20)) return all;
    for (std::size_t i = 1; i < all.size(); ++i) std::swap(all[i], all[below(i + 1)]);
    if (!is_odd()) return all;
    const std::size_t place = below(all.size());
    if (one_in(4))
      std::ranges::replace(all, 0, size.cells());
    else if (one_in(3))
      all.erase(all.begin() + place);
    else if (one_in(2))
      all.insert(all.begin() + place, below(all.size() + 1));
    else
      all[place] = static_cast<int>(below(one_in(2) ? 200 : all.size() + 1));
    return all;
  }

  Maker board_maker(const std::vector<std::string>& style) {
    const std::string number = any_of({"{}", "{}", "{}", "{:2}", "{:02}"});
    return [=, this] {
      const Size size = is_odd() ? any_size() : size_;
      std::string text = style[0];
      for (int cell = 0; const int tile : tiles(size)) {
        if (cell > 0) text += style[cell % size.width == 0 ? 2 : 1];
        text += fmt::format(fmt::runtime(number), tile);
        ++cell;
      }
      return text + style[3];
    };
  }

  /// What comes first, between tiles, between rows and last.
  std::vector<std::string> any_style() {
    return any_of<std::vector<std::string>>({{"", " ", " ", ""},
                                             {"", " ", " ", ""},
                                             {"", " ", "/", ""},
                                             {"", " ", "/", ""},
                                             {"", ",", ",", ""},
                                             {"", "\t", "\t", ""},
                                             {"", " ", " | ", " "},
                                             {"", ",", ";", ";"},
                                             {"", " ", ", ", ""},
                                             {"[", ", ", ", ", "]"},
                                             {"(", ", ", ", ", ")"},
                                             {"[[", ",", "],[", "]]"},
                                             {"((", ", ", "), (", "))"},
                                             {"[", " ", "] [", "]"},
                                             {"", "-", "-", ""},
                                             {"", "/", "/", ""},
                                             {"", ",", ",,", ""}});
  }

  std::string digits(std::size_t count) {
    std::string text;
    while (text.size() < count) text += static_cast<char>('0' + below(10));
    return text;
  }

  Maker number_maker() {
    const Maker index = [this] { return std::to_string(index_); };
    const Maker small = [this] { return std::to_string(below(20)); };
    return [this, usual = one_in(2) ? index : small] { return is_odd() ? digits(1 + below(12)) : usual(); };
  }

  std::string odd_value() {
    if (one_in(4)) return digits(below(20));
    // clang-format off
    return any_of({"", "null", "first", "snail", "goal", "End", "target_1", "4", "3", "4x4", "2x8", "1-2-3-0", "1.2.3",
                   "1 0/2 3", "1 2", "812043765", "12345670", "123.4567", "8120x3765", "fe169b4c0a73d852", "a,b", "x",
                   "0xfe169b4c0a73d852", "1230", "#7", "a\"b", "a\\\"b", "a\nb", "é", " 5", "-1", "true", "total", "id",
                   "[1,2]", "a\tb", "1/2", "a//b", "it's", "{", "1_2_3_0", "multi", "single"});
    // clang-format on
  }

  Maker value_maker() {
    const auto moves = [this] {
      std::string text(below(40), ' ');
      for (char& move : text) move = "UDLR"[below(4)];
      return text;
    };
    const auto usual = any_of<Maker>({number_maker(), number_maker(), moves, [fixed = odd_value()] { return fixed; },
                                      [this] { return digits(1 + below(3)) + '.' + digits(3); },
                                      [this] {
                                        return any_of({"true", "false", "null"});
                                      },
                                      [this] { return "p" + digits(1 + below(9)); },
                                      [fixed = absl::StrJoin(tiles(size_), " ")] { return fixed; }});
    return [=, this] { return is_odd() ? odd_value() : usual(); };
  }

  Form plain_form() {
    std::vector<Maker> parts{board_maker(any_style())};
    const std::string gap = any_of({" ", " ", "\t", ",", ": ", " | "});
    while (one_in(2)) parts.insert(one_in(2) ? parts.begin() : parts.end(), number_maker());
    return {"", joined(parts, gap)};
  }

  Form csv_form() {
    const std::string delimiter = any_of({",", ",", "\t", ";"});
    std::vector<std::string> names;
    std::vector<Maker> fields;
    if (one_in(3)) {
      const std::string stem = any_of({"t", ""});
      std::string run = stem + '0';
      for (int cell = 1; cell < size_.cells(); ++cell) run += fmt::format("{}{}{}", delimiter, stem, cell);
      names.push_back(run);
      fields.push_back(board_maker({"", delimiter, delimiter, ""}));
    } else {
      names.push_back(any_of({"board", "board", "start", "tiles", "x"}));
      fields.push_back(quoted(board_maker(any_style()), one_in(2)));
    }
    while (names.size() < 2 || !one_in(3)) {
      const std::size_t place = below(names.size() + 1);
      names.insert(names.begin() + place, one_in(10) ? "" : any_key());
      fields.insert(fields.begin() + place, quoted(value_maker(), one_in(4)));
    }
    return {absl::StrJoin(names, delimiter) + '\n', joined(fields, delimiter)};
  }

  Form json_form() {
    const std::string space = any_of({"", " "});
    const auto field = [&](const std::string& key, const Maker& value) -> Maker {
      return [=] { return '"' + key + "\":" + space + value(); };
    };
    const std::vector<std::string> style = any_style();
    const Maker board = quoted(board_maker(style), !style[0].starts_with('[') || one_in(4));
    std::vector<Maker> fields{field(any_of({"board", "board", "start", "tiles", "x"}), board)};
    while (!one_in(4)) {
      fields.insert(fields.begin() + below(fields.size() + 1), field(any_key(), quoted(value_maker(), one_in(2))));
    }
    return {"", [line = joined(fields, ',' + space), end = any_of({"}", "}", "},"})] { return '{' + line() + end; }};
  }

  Maker quoted(const Maker& value, bool is_usually_quoted) {
    return [=, this] { return is_usually_quoted != is_odd() ? '"' + value() + '"' : value(); };
  }

  static Maker joined(const std::vector<Maker>& parts, const std::string& gap) {
    return [=] { return absl::StrJoin(parts, gap, [](std::string* text, const Maker& part) { *text += part(); }); };
  }

  std::string mistyped(std::string line) {
    const std::string slip =
        any_of({"",  "",  " ", "0",  "1", ",", "\t", "/",  "\"",     "#",    "x",
                "[", "]", "}", "\n", ":", "-", ".",  "\\", "\u00a0", "\xff", std::string(1, '\0')});
    return line.replace(below(line.size() + 1), below(2), slip);
  }

  std::string odd_lines() {
    const std::string board = board_maker(any_style())();
    const std::string grid = board_maker({"", " ", "\n", ""})();
    if (one_in(100)) return any_of({"Goal: " + board, "/* open", "[", std::string(2, '\0')}) + '\n';
    // clang-format off
    return any_of({"", "", "# a note", "# goal: first", "# goal: last", "# goal: snail", "# goal: " + board,
                   "# size: " + size_.to_string(), "Start:", "Some title", "-----", "4", "4 4", board, grid, grid + '\n',
                   "easy: " + board, R"({"board": ")" + board + R"("})", "id,board", "total,17", "/* a\nb */"}) + '\n';
    // clang-format on
  }

  std::mt19937_64 random_;
  Size size_;
  std::size_t oddness_ = 1;  ///< One thing in so many is odd.
  bool is_calm_ = false;
  std::uint64_t index_ = 1;
};

}  // namespace slidestar::test
