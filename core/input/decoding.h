// Streams of bytes, and the turning of an input file's into the UTF-8 that the reader takes.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <utility>

#include "core/input/entry.h"

namespace slidestar {

/// Like read(2): waits for at least one byte, stores what is available and returns the count, or 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char> buffer)>;

/// How much to ask for at once: few system calls, and yet the bytes read tell how far the boards have come.
inline constexpr std::size_t kSourceBufferBytes = std::size_t{64} << 10;

inline ByteSource text_source(std::string text) {
  return [text = std::move(text), done = std::size_t{0}](std::span<char> buffer) mutable {
    const std::size_t start = std::exchange(done, std::min(done + buffer.size(), text.size()));
    return text.copy(buffer.data(), buffer.size(), start);
  };
}

/// All bytes so far were sound, but the rest is missing.
struct PackedDataCut : SourceError {
  using SourceError::SourceError;
};

/// Stands in the decoded text for bytes that were no text.
inline constexpr std::string_view kReplacementCharacter = "\uFFFD";

/// Unpacks gzip, and decodes as the byte-order mark says. The source throws SourceError, with `name`.
ByteSource decoded(ByteSource bytes, const std::string& name);

}  // namespace slidestar
