// The loop of the commands that answer a question about each board: inspect, hint and check.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "slidestar/solver.h"
#include "tools/arguments/settings.h"
#include "tools/io/outcome.h"
#include "tools/io/query.h"
#include "tools/results/record.h"
#include "tools/results/text_format.h"

namespace slidestar {

struct Answer {
  std::vector<Record> records;  ///< For jsonl, csv and tsv: at least one.
  std::string text;             ///< For the text format: whole lines, safe for a terminal.
  Outcome outcome = Outcome::kAnswered;
};

/// Calls `ask` for several boards at once, on the solver's threads, and writes the answers in order. Returns
/// the exit code.
int answer_each(const Settings& settings, const Solver& solver, const std::function<Answer(const Query&)>& ask);

}  // namespace slidestar
