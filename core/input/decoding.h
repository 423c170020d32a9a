// Turns the bytes of an input file into the UTF-8 that the reader takes.
#pragma once

#include "core/byte_source.h"
#include "core/input/entry.h"

namespace slidestar {

/// All bytes so far were sound, but the rest is missing.
struct PackedDataCut : SourceError {
  using SourceError::SourceError;
};

/// Stands in the decoded text for bytes that were no text.
inline constexpr std::string_view kReplacementCharacter = "\uFFFD";

/// Unpacks gzip, and decodes as the byte-order mark says. The source throws SourceError, with `name`.
ByteSource decoded(ByteSource bytes, const std::string& name);

}  // namespace slidestar
