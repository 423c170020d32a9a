// Turns the bytes of an input file into the UTF-8 that the reader takes.
#pragma once

#include "core/byte_source.h"
#include "core/input/entry.h"

namespace slidestar {

/// All bytes so far were sound, but the rest is missing.
struct PackedDataCut : InputError {
  using InputError::InputError;
};

/// Unpacks gzip, and decodes as the byte-order mark says. Throws InputError, with `name`, if the gzip is damaged.
ByteSource decoded(ByteSource bytes, const std::string& name);

}  // namespace slidestar
