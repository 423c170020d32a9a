// Runs the reader over a text, for tests that compare what it finds with strings.
#pragma once

#include <absl/strings/str_replace.h>

#include <string>
#include <utility>
#include <vector>

#include "core/input/reader.h"
#include "core/text/printable.h"

namespace slidestar::test {

using Texts = std::vector<std::string>;

inline constexpr const char* kEight = "8 1 2/0 4 3/7 6 5";
inline constexpr const char* kOtherEight = "1 2 3/4 5 6/7 8 0";
inline constexpr const char* kFifteen = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";

/// What the reader gives for an input named "in". As in the program, a file that is refused gives no entry.
struct Reading {
  Reading(ByteSource source, ReadOptions options) {
    options.name = "in";
    input::Lines lines(std::move(source));
    try {
      read_boards(lines, options,
                  {.on_entry = [&](Entry&& entry) { entries.push_back(std::move(entry)); },
                   .on_notice = [&](const std::string& message) { notices.push_back(message); }});
    } catch (const InputError& error) {
      refusal = std::string("refused: ") + error.what();
      if (options.origin == Origin::kFile) entries.clear();
    }
  }

  std::vector<Entry> entries;
  Texts notices;
  std::string refusal;
};

inline std::vector<Entry> read_entries(ByteSource source, ReadOptions options = {}) {
  Reading reading(std::move(source), std::move(options));
  if (!reading.refusal.empty()) throw InputError(reading.refusal);
  return std::move(reading.entries);
}

/// Each entry's board or error, and last "refused: " and the message if the reader throws.
inline Texts read_texts(std::string text, ReadOptions options = {}) {
  const Reading reading(text_source(std::move(text)), std::move(options));
  Texts texts;
  for (const Entry& entry : reading.entries) texts.push_back(entry.board ? entry.board->to_string() : entry.error);
  if (!reading.refusal.empty()) texts.push_back(reading.refusal);
  return texts;
}

/// In `form`, <s> and <g> stand for the start and the goal on one line, <s,> with commas, <s[]> as nested lists and
/// <s#> as a grid.
inline std::string filled(const std::string& form) {
  return absl::StrReplaceAll(form, {{"<s>", "8 1 2 0 4 3 7 6 5"},
                                    {"<s,>", "8,1,2,0,4,3,7,6,5"},
                                    {"<s[]>", "[[8, 1, 2], [0, 4, 3], [7, 6, 5]]"},
                                    {"<s#>", "8 1 2\n0 4 3\n7 6 5\n"},
                                    {"<g>", "1 2 3 8 0 4 7 6 5"},
                                    {"<g,>", "1,2,3,8,0,4,7,6,5"},
                                    {"<g[]>", "[[1, 2, 3], [8, 0, 4], [7, 6, 5]]"},
                                    {"<g#>", "1 2 3\n8 0 4\n7 6 5\n"}});
}

/// "START > GOAL + KEPT", or the error.
inline std::string question_in(const Entry& entry) {
  std::string text = entry.board ? entry.board->to_string() : entry.error;
  if (entry.board && entry.goal) {
    const Size size = entry.board->size();
    text += " > " + (entry.goal->fits(size) ? Goal(size, entry.goal->tiles(size)).to_string() : "misfit");
  }
  for (const auto& kept : entry.kept) text += " + " + kept.value_or("nothing");
  return text;
}

/// That of each entry, and last any refusal. A pipe comes a byte at a time.
inline Texts questions(const std::string& form, const ReadOptions& options = {}) {
  const ByteSource bytes = text_source(filled(form));
  const bool is_pipe = options.origin == Origin::kPipe;
  const Reading reading([&](std::span<char> buffer) { return bytes(is_pipe ? buffer.first(1) : buffer); }, options);
  Texts texts;
  for (const Entry& entry : reading.entries) texts.push_back(question_in(entry));
  if (!reading.refusal.empty()) texts.push_back(reading.refusal);
  return texts;
}

inline ReadOptions with_size(Size size) {
  ReadOptions options;
  options.size = size;
  return options;
}

inline ReadOptions with_column(std::string column) {
  ReadOptions options;
  options.column = std::move(column);
  return options;
}

}  // namespace slidestar::test
