// Results in the text format. It is for people, but its lines can be read back.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "slidestar/solver.h"
#include "tools/io/query.h"
#include "tools/results/schema.h"

namespace slidestar {

/// For `solve`: "  12  BOARD  STATUS  …", followed by the boards of --show.
std::string text_line(const Query& query, const Result& result, const Settings& settings);
/// For a lone board of `solve`: its grid and a few sentences.
std::string text_paragraph(const Query& query, const Result& result, const Settings& settings);
/// For the other commands: "board 3: 1 2 3/4 5 6/7 0 8", or the reason why there is no board. It names an unusual
/// metric.
std::string heading_of(const Query& query);

/// What such a line or heading says. Nothing for any other line.
std::optional<Row> row_in_text(std::string_view line);
/// Whether the line belongs to the row above it, to which it then adds what it says.
bool read_further_line(std::string_view line, StoredRow& row);

}  // namespace slidestar
