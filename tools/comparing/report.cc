#include "tools/comparing/report.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "core/text/printable.h"
#include "parallel/names.h"

namespace slidestar {
namespace {

constexpr ReportColumn kLengthColumn{"length", "Length"};
constexpr ReportColumn kInitialColumn{"initial h", "Initial h"};
constexpr ReportColumn kExpandedColumn{"expanded", "Expanded"};
constexpr ReportColumn kGeneratedColumn{"generated", "Generated"};
constexpr ReportColumn kQueueColumn{"max queue", "Largest queue"};
constexpr ReportColumn kTimeColumn{"ms", "Time (ms)"};
constexpr ReportColumn kBranchingColumn{"b*", "Branching factor"};
constexpr ReportColumn kRatioColumn{"times fewer", "Times fewer nodes"};

std::string decimal_text(double number, int decimals) {
  return number >= 1000 ? with_commas(std::llround(number)) : fmt::format("{:.{}f}", number, decimals);
}

ReportCell mean_cell(const Mean& mean, int decimals) {
  if (mean.count == 0) return {"-"};
  return {decimal_text(mean.value(), decimals), mean.is_lower_bound ? ReportCell::kAtLeast : ReportCell::kExact};
}

/// How many times fewer nodes than the first method. Two lower bounds say nothing about their ratio.
ReportCell ratio_cell(const Mean& first, const Mean& own) {
  if (&own == &first) return {"1.00"};
  if (first.is_lower_bound && own.is_lower_bound) return {"unknown"};
  if (own.sum == 0) return {"-"};
  const double ratio = first.sum / own.sum;
  ReportCell cell{ratio < 0.1 ? fmt::format("{:.2g}", ratio) : decimal_text(ratio, 2)};
  if (first.is_lower_bound) cell.bound = ReportCell::kAtLeast;
  if (own.is_lower_bound) cell.bound = ReportCell::kAtMost;
  return cell;
}

std::string note_on(const Means& means) {
  std::string note = means.at_limit > 0 ? with_commas(means.at_limit) + " at a limit" : "";
  if (means.not_proved_optimal == 0) return note;
  return fmt::format("{}{}{} not proved optimal", note, note.empty() ? "" : ", ",
                     with_commas(means.not_proved_optimal));
}

ReportSection section_of_means(std::string name, const std::vector<ComparedMethod>& methods, const BoardGroup& group) {
  ReportSection section{std::move(name), counted(group.boards, "board"), {}};
  for (std::size_t method = 0; method < methods.size(); ++method) {
    const Means& means = group.methods[method];
    section.rows.push_back(
        {methods[method].label,
         {mean_cell(means.length, 2), mean_cell(means.initial_h, 2), mean_cell(means.expanded, 1),
          mean_cell(means.generated, 1), mean_cell(means.max_queue, 1), mean_cell(means.milliseconds, 3),
          mean_cell(means.branching_factor, 2), ratio_cell(group.methods[0].expanded, means.expanded)},
         note_on(means)});
  }
  return section;
}

/// The length; "> 17" for a search that hit a limit after proving 18 necessary; else the status.
std::string length_or_status(const Result& result) {
  if (result.status == Status::kSolved) return std::to_string(result.length);
  if (result.status == Status::kLimit && result.lower_bound > 0) return fmt::format("> {}", result.lower_bound - 1);
  return std::string(name_of(result.status));
}

/// The heading and the rows, each with its note as the last word.
std::vector<std::vector<std::string>> words_of_table(const ReportTable& table) {
  std::vector<std::vector<std::string>> lines = {{std::string(table.sections.short_name), "method"}};
  for (const ReportColumn& column : table.columns) lines[0].emplace_back(column.short_name);
  lines[0].emplace_back();
  for (const ReportSection& section : table.body) {
    for (const ReportRow& row : section.rows) {
      const bool is_headed = &row == section.rows.data() && !section.name.empty();
      lines.push_back({is_headed ? fmt::format("{} ({})", section.name, section.detail) : "", row.method});
      for (const ReportCell& cell : row.cells) lines.back().push_back(cell_text(cell));
      lines.back().push_back(row.note);
    }
  }
  return lines;
}

std::string aligned_table(const ReportTable& table) {
  const auto lines = words_of_table(table);
  std::vector<std::size_t> widths(lines[0].size());
  for (const auto& words : lines) {
    for (std::size_t i = 0; i < words.size(); ++i) widths[i] = std::max(widths[i], words[i].size());
  }
  std::string text = table.title + ":\n";
  for (const auto& words : lines) {
    for (std::size_t i = widths[0] == 0 ? 1 : 0; i + 1 < words.size(); ++i) {
      text += i < 2 ? fmt::format("{:<{}}  ", words[i], widths[i]) : fmt::format("{:>{}}  ", words[i], widths[i]);
    }
    text += words.back();
    absl::StripTrailingAsciiWhitespace(&text);
    text += '\n';
  }
  return text;
}

}  // namespace

std::vector<ReportTable> tables_of_means(const Comparison& comparison) {
  const std::vector<ReportColumn> columns = {kLengthColumn, kInitialColumn, kExpandedColumn,  kGeneratedColumn,
                                             kQueueColumn,  kTimeColumn,    kBranchingColumn, kRatioColumn};
  const std::vector<ComparedMethod>& methods = comparison.methods;
  std::vector<ReportTable> tables;
  if (comparison.has_many_boards()) {
    tables.push_back({"Means by depth", {"depth", "Depth"}, columns, {}});
    for (const auto& [depth, group] : comparison.by_depth) {
      tables[0].body.push_back(section_of_means(std::to_string(depth), methods, group));
    }
    if (comparison.of_unknown_depth.boards > 0) {
      tables[0].body.push_back(section_of_means("unknown", methods, comparison.of_unknown_depth));
    }
  }
  if (const std::uint64_t searched = comparison.searched.boards; searched > 0) {
    std::string title = "Means over " + counted(searched, "board");
    if (searched < comparison.boards) {
      title += fmt::format(", without {} unsolvable or invalid", with_commas(comparison.boards - searched));
    }
    tables.push_back({title, {}, columns, {section_of_means("", methods, comparison.searched)}});
  }
  return tables;
}

ReportRow row_of_run(const ComparedMethod& method, const MethodRun& run) {
  const Result& result = run.result;
  const auto bound = result.status == Status::kLimit ? ReportCell::kAtLeast : ReportCell::kExact;
  return {method.label,
          {{length_or_status(result)},
           {with_commas(result.expanded), bound},
           {with_commas(result.generated), bound},
           {with_commas(result.max_queue), bound},
           {fmt::format("{:.3f}", result.seconds * 1000), bound},
           {run.initial_h ? fmt::format("{:.4g}", *run.initial_h) : "-"}},
          result.status == Status::kSolved && !result.optimal ? "not proved optimal" : result.error};
}

ReportTable table_of_boards(const std::vector<ComparedMethod>& methods, const std::vector<ComparedBoard>& boards) {
  ReportTable table{"Each board",
                    {"problem", "Problem"},
                    {kLengthColumn, kExpandedColumn, kGeneratedColumn, kQueueColumn, kTimeColumn, kInitialColumn},
                    {}};
  for (const ComparedBoard& board : boards) {
    table.body.push_back({board.name, board.board ? board.board->to_string() : "", {}});
    for (std::size_t method = 0; method < methods.size(); ++method) {
      const Result& result = board.runs[method].result;
      ReportRow& row = table.body.back().rows.emplace_back(row_of_run(methods[method], board.runs[method]));
      // As the table of means beside it has the bound.
      if (result.status == Status::kLimit)
        row.cells[kRunLength] = {std::to_string(result.lower_bound), ReportCell::kAtLeast};
    }
  }
  return table;
}

std::string outcome_sentence(const Comparison& comparison) {
  if (comparison.searched.boards == 0) return "There is nothing to compare, because no board is valid and solvable.";
  const std::vector<Means>& all = comparison.searched.methods;
  const auto rank = [](const Means& means) {
    return std::tuple(means.at_limit > 0, means.not_proved_optimal > 0, means.expanded.sum);
  };
  const Means& best = *std::ranges::min_element(all, {}, rank);
  const Means& worst = *std::ranges::max_element(all, {}, [](const Means& means) { return means.expanded.sum; });
  if (best.at_limit > 0) return "Every method hit a limit, so their counts are only lower bounds.";
  const auto label_of = [&](const Means& means) { return comparison.methods[&means - all.data()].label; };
  const std::string count =
      fmt::format("{}{}", decimal_text(best.expanded.value(), 0), comparison.searched.boards > 1 ? " on average" : "");
  if (all.size() == 1) return fmt::format("Nodes expanded by {}: {}.", label_of(best), count);
  const std::string against = fmt::format(", against {}{} for {}", worst.at_limit > 0 ? "at least " : "",
                                          decimal_text(worst.expanded.value(), 0), label_of(worst));
  return fmt::format("{} expanded the fewest nodes{}: {}{}.", label_of(best),
                     best.not_proved_optimal == 0 ? " of those that found a shortest solution" : "", count,
                     worst.expanded.sum > best.expanded.sum ? against : "");
}

std::string means_text(const Comparison& comparison) {
  std::string text;
  for (const ReportTable& table : tables_of_means(comparison)) text += '\n' + aligned_table(table);
  if (text.empty()) return text;
  text += fmt::format("\nb* is the effective branching factor. \"times fewer\" compares the nodes expanded with {}.\n",
                      comparison.methods[0].label);
  if (std::ranges::any_of(comparison.searched.methods, &Means::at_limit)) {
    text += "Where a search hit a limit, >= means at least and <= means at most.\n";
  }
  return text;
}

std::string cell_text(const ReportCell& cell) {
  constexpr std::array<std::string_view, 3> kSigns = {"", ">= ", "<= "};
  return std::string(kSigns[cell.bound]) + cell.text;
}

}  // namespace slidestar
