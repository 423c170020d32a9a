// Works out which other lines the reader would take just as it took this one.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/settled_line.h"
#include "tools/io/line_pattern.h"

namespace slidestar {

/// `query` is what the reader made of the line, and has a board. `keep` names its kept fields. The pattern leaves free
/// only what can change neither the size, the question, the notices nor the reader's state. Nothing for a rare form.
std::optional<LinePattern> derive_pattern(const SettledLine& line, const Query& query,
                                          std::span<const std::string> keep);

}  // namespace slidestar
