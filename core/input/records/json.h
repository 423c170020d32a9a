// The front end for JSON, by the event parser of nlohmann/json.
#pragma once

#include "core/input/records/cursor.h"
#include "core/input/records/tree.h"

namespace slidestar::input {

/// Reads a value for as long as it is JSON. The cursor ends after the last thing that the tree has been given.
void read_json(Cursor& cursor, TreeBuilder& tree);

}  // namespace slidestar::input
