#include "tools/pages/player.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include "parallel/names.h"
#include "tools/pages/html.h"
#include "tools/results/record.h"

namespace slidestar {
namespace {

constexpr std::string_view kPlayerTemplate =
#include "embedded/player.html.inc"
    ;
constexpr std::string_view kPlayerStyle =
#include "embedded/player.css.inc"
    ;
constexpr std::string_view kPlayerScript =
#include "embedded/player.js.inc"
    ;

}  // namespace

std::string player_entry(const Query& query, const Result& result) {
  Record record(Format::kJsonl);
  record.add("index", query.index).add("board", query.board).add("metric", name_of(query.metric));
  record.add("status", name_of(result.status)).add("error", result.error);
  if (query.board) record.add("goal", Goal(query.board->size(), query.goal.tiles(query.board->size())).to_string());
  record.add("optimal", result.optimal).add("lowerBound", result.lower_bound);
  if (result.length >= 0) {
    record.add("solutions", result.solutions.empty() ? std::vector{result.moves} : result.solutions);
  }
  return absl::StrReplaceAll(record.line(), {{"<", "\\u003c"}});  // Nothing can end the <script>.
}

std::string player_page(const std::vector<std::string>& entries, std::uint64_t boards, Notation notation) {
  return fill_page(kPlayerTemplate, {{"{{player.css}}", kPlayerStyle},
                                     {"{{player.js}}", kPlayerScript},
                                     {"{{results}}", absl::StrJoin(entries, ",")},
                                     {"{{count}}", std::to_string(boards)},
                                     {"{{notation}}", name_of(notation)}});
}

}  // namespace slidestar
