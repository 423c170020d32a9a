// Where nothing sets grids apart, a row that is written twice may also be the bottom of one grid and the top of the
// next. The rows after it tell: they fall into whole grids in only one of the two ways.
#pragma once

#include "core/input/grids/pending_rows.h"

namespace slidestar::input {

enum class Repeat { kNo, kYes, kBeyondSight };

/// Whether the first `height` + 1 rows are one grid with a row written twice. `is_last`: no row will join those that
/// are pending.
Repeat find_repeated_row(const PendingRows& rows, int height, bool is_last);

}  // namespace slidestar::input
