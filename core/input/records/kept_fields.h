// --keep: the text of a record's other fields goes with its boards.
#pragma once

#include "core/input/records/values.h"

namespace slidestar::input {

/// Gives the boards those of the fields that they do not have yet. Throws Refusal where a text would be lost.
void keep_fields(const Node& record, Finds& boards, const ReadOptions& options);

}  // namespace slidestar::input
