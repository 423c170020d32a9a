// `inspect`: each board as it was read, with what can be said about it without a search.
#include <fmt/format.h>

#include "tools/commands/answers.h"
#include "tools/commands/commands.h"
#include "tools/commands/solver_setup.h"
#include "tools/io/inspection.h"
#include "tools/io/result_record.h"
#include "tools/io/text.h"

namespace slidestar {
namespace {

std::string inspection_text(const Query& query, const Inspection& found) {
  if (!query.board) return heading_of(query);
  return fmt::format("board {}: {}, {}\n{}  misplaced {}, Manhattan {}, linear conflict {}\n", query.index,
                     query.board->size().to_string(),
                     found.solvable ? "solvable for the goal " + query.goal.to_string() : unsolvable_text(query),
                     grid_text(*query.board, "    "), found.misplaced, found.manhattan, found.linear_conflict);
}

}  // namespace

int run_inspect(const Settings& settings) {
  return answer_each(settings, Solver(solver_config(settings)), [&](const Query& query) {
    const bool valid = query.board.has_value();
    const Outcome outcome = valid ? Outcome::kAnswered : Outcome::kFailed;
    const Inspection found = valid ? inspect(*query.board, query.goal) : Inspection{};
    if (settings.format == Format::kText) return Answer{{}, inspection_text(query, found), outcome};
    Record record = query_record(query, settings.format);
    record.add("solvable", found.solvable, valid)
        .add("misplaced", found.misplaced, valid)
        .add("manhattan", found.manhattan, valid)
        .add("linear_conflict", found.linear_conflict, valid)
        .add("status", "invalid", !valid)
        .add("error", query.error, !valid);
    return Answer{{record}, {}, outcome};
  });
}

}  // namespace slidestar
