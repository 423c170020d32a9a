// A comparison as tables of text, which the terminal and the page each lay out in their own way.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/comparing/comparison.h"

namespace slidestar {

struct ReportCell {
  enum Bound { kExact, kAtLeast, kAtMost };

  std::string text;
  Bound bound = kExact;
};

struct ReportRow {
  std::string method;
  std::vector<ReportCell> cells;
  std::string note;
};

/// The rows about one board, one depth or all boards.
struct ReportSection {
  std::string name;
  std::string detail;
  std::vector<ReportRow> rows;
};

struct ReportColumn {
  std::string_view short_name;  ///< For the terminal.
  std::string_view name;
};

struct ReportTable {
  std::string title;
  ReportColumn sections;  ///< What the sections are. Without a name, there is only one.
  std::vector<ReportColumn> columns;
  std::vector<ReportSection> body;
};

/// The means by depth if there are many boards, and then those over all boards if any was searched.
std::vector<ReportTable> tables_of_means(const Comparison& comparison);
/// A section for each board.
ReportTable table_of_boards(const std::vector<ComparedMethod>& methods, const std::vector<ComparedBoard>& boards);
/// Its row of that table.
ReportRow row_of_run(const ComparedMethod& method, const MethodRun& run);
/// The places of that row's cells.
enum RunColumn { kRunLength, kRunExpanded, kRunGenerated, kRunQueue, kRunTime, kRunInitialH };

/// Which method did best.
std::string outcome_sentence(const Comparison& comparison);
/// The tables of means for a terminal, each after an empty line, and what their signs stand for.
std::string means_text(const Comparison& comparison);
/// ">= 1,234"
std::string cell_text(const ReportCell& cell);

}  // namespace slidestar
