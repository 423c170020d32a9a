// Turns the bytes of an input file into the UTF-8 that the reader takes.
#pragma once

#include "core/byte_source.h"

namespace slidestar {

/// Unpacks gzip, and decodes as the byte-order mark says. Throws InputError, with `name`, if the gzip is damaged.
ByteSource decoded(ByteSource bytes, const std::string& name);

}  // namespace slidestar
