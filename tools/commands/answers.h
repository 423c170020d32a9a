// The loop of the commands that answer a question about each board: inspect, hint and check.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "slidestar/solver.h"
#include "tools/arguments/settings.h"
#include "tools/io/outcome.h"
#include "tools/io/query.h"
#include "tools/io/record.h"

namespace slidestar {

struct Answer {
  std::vector<Record> records;  ///< For jsonl, csv and tsv: at least one.
  std::string text;             ///< For the text format: whole lines, safe for a terminal.
  Outcome outcome = Outcome::kAnswered;
};

/// Calls `ask` for several boards at once, on the solver's threads, and writes the answers in order. Returns
/// the exit code.
int answer_each(const Settings& settings, const Solver& solver, const std::function<Answer(const Query&)>& ask);

/// "board 3: 1 2 3/4 5 6/7 0 8", or the reason why there is no board, as a line. It names an unusual metric.
std::string heading_of(const Query& query, Metric metric = Metric::kSingle);

/// "unsolvable", and the flag to add if another usual goal would fit.
std::string unsolvable_text(const Query& query);

}  // namespace slidestar
