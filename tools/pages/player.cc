#include "tools/pages/player.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "core/text/printable.h"
#include "core/text/scanning.h"
#include "parallel/names.h"
#include "tools/pages/html.h"
#include "tools/results/record.h"

namespace slidestar {
namespace {

constexpr std::string_view kSolutionsTemplate =
#include "embedded/solutions.html.inc"
    ;
constexpr std::string_view kPlayerMarkup =
#include "embedded/player.html.inc"
    ;
constexpr std::string_view kPlayerStyle =
#include "embedded/player.css.inc"
    ;
// Each module comes after those that it imports.
// clang-format off
constexpr const char* kModules =
#include "embedded/dom.js.inc"
#include "embedded/board.js.inc"
#include "embedded/player.js.inc"
#include "embedded/solutions.js.inc"
    ;
// clang-format on

/// The page is one file, so its modules are one, and need no imports.
std::string script_of_page() {
  const auto is_no_import = [](absl::string_view line) { return line.rfind("import ", 0) != 0; };
  return absl::StrJoin(std::vector<std::string>(absl::StrSplit(kModules, '\n', is_no_import)), "\n");
}

/// What the terminal says of a result, beyond its length.
std::string remark_on(const Query& query, const Result& result) {
  if (result.status == Status::kUnsolvable) return "The board is " + unsolvable_text(query) + '.';
  if (result.solutions.size() < result.solution_count) return solution_count_text(result);
  return printable(result.error);
}

std::vector<std::string> spelled_solutions(const Query& query, const Result& result, Notation notation) {
  std::vector<std::string> spelled;
  if (result.length < 0) return spelled;
  for (const std::string& moves : result.solutions.empty() ? std::vector{result.moves} : result.solutions) {
    spelled.push_back(absl::StrJoin(spell_each_move(query.board.value(), moves, query.metric, notation), ","));
  }
  return spelled;
}

}  // namespace

std::string player_entry(const Query& query, const Result& result, const RowStyle& style) {
  Record record(Format::kJsonl);
  record.add("index", query.index).add("board", query.board).add("metric", name_of(query.metric));
  record.add("status", name_of(result.status)).add("remark", remark_on(query, result));
  record.add("kept", std::string(trimmed(query.kept_text(style.keep))));
  if (query.board) record.add("goal", Goal(query.board->size(), query.goal.tiles(query.board->size())).to_string());
  record.add("length", result.length).add("lowerBound", result.lower_bound).add("solutionCount", result.solution_count);
  for (const Notation notation : {Notation::kBlank, Notation::kTile, Notation::kNumbers}) {
    record.add(name_of(notation), spelled_solutions(query, result, notation));
  }
  return absl::StrReplaceAll(record.line(), {{"<", "\\u003c"}});  // Nothing can end the <script>.
}

std::string player_page(const std::vector<std::string>& entries, std::uint64_t boards, Notation notation) {
  return fill_page(kSolutionsTemplate, {{"{{player.css}}", kPlayerStyle},
                                        {"{{player.html}}", kPlayerMarkup},
                                        {"{{script}}", script_of_page()},
                                        {"{{results}}", absl::StrJoin(entries, ",")},
                                        {"{{count}}", std::to_string(boards)},
                                        {"{{notation}}", name_of(notation)}});
}

}  // namespace slidestar
