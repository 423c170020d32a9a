// Runs the reader over a text, for tests that compare what it finds with strings.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/input/reader.h"
#include "core/printable.h"

namespace slidestar::test {

using Texts = std::vector<std::string>;

inline constexpr const char* kEight = "8 1 2/0 4 3/7 6 5";
inline constexpr const char* kOtherEight = "1 2 3/4 5 6/7 8 0";
inline constexpr const char* kFifteen = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";

inline std::vector<Entry> read_entries(ByteSource source, ReadOptions options = {}) {
  Reader reader(std::move(source), "in", std::move(options));
  std::vector<Entry> entries;
  while (std::optional<Entry> entry = reader.next()) entries.push_back(*std::move(entry));
  return entries;
}

/// Each entry's board or error, and last "refused: " and the message if the reader throws.
inline Texts read_texts(std::string text, ReadOptions options = {}) {
  Reader reader(text_source(std::move(text)), "in", std::move(options));
  Texts texts;
  try {
    while (const std::optional<Entry> entry = reader.next()) {
      texts.push_back(entry->board ? entry->board->to_string() : entry->error);
    }
  } catch (const InputError& error) {
    texts.push_back(std::string("refused: ") + error.what());
  }
  return texts;
}

inline Texts notices_for(const std::string& text) {
  Texts notices;
  ReadOptions options;
  options.on_notice = [&](const std::string& message) { notices.push_back(message); };
  read_texts(text, options);
  return notices;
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
