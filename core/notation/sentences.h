// Cuts an answer, as a person or a language model writes it, into sentences of tokens. Markup, the numbers of a list
// and boards that are drawn between the moves are left out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.h"

namespace slidestar::notation {

struct Token {
  enum Kind { kWord, kDirections, kArrow, kNumber, kMark, kLineEnd };

  [[nodiscard]] bool has_directions() const { return kind == kDirections || kind == kArrow; }

  Kind kind = kMark;
  std::string text;          ///< In lower case.
  std::string letters;       ///< Of its directions: U, D, L and R.
  std::string_view place;    ///< The text from here on, for a message.
  bool is_attached = false;  ///< No space comes before it.
};

struct Sentence {
  std::vector<Token> tokens;
  int item = 0;  ///< Its number in a list, or 0.
  bool starts_paragraph = false;
};

/// The text in ASCII and arrows, with line ends for tags and with "answer:" for a box.
std::string plain_answer(std::string_view text);

/// Takes plain text, which must outlive the tokens. `cells` are those of the board.
std::vector<Sentence> sentences_of(std::string_view text, int cells);

}  // namespace slidestar::notation
