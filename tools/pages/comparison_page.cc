#include "tools/pages/comparison_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text/printable.h"
#include "tools/comparing/report.h"
#include "tools/pages/chart.h"
#include "tools/pages/html.h"

namespace slidestar {
namespace {

constexpr std::string_view kCompareTemplate =
#include "embedded/compare.html.inc"
    ;
constexpr std::string_view kChartStyle =
#include "embedded/chart.css.inc"
    ;

/// The horizontal axis that the charts share, and the boards at each of its places.
struct BoardAxis {
  bool is_depth = false;
  std::vector<std::string> labels;
  std::vector<BoardGroup> groups;
};

BoardAxis axis_of_depths(const std::map<int, BoardGroup>& by_depth) {
  BoardAxis axis{true, {}, {}};
  for (int depth = by_depth.begin()->first; depth <= by_depth.rbegin()->first; ++depth) {
    axis.labels.push_back(std::to_string(depth));
    axis.groups.push_back(by_depth.contains(depth) ? by_depth.at(depth) : BoardGroup{});
  }
  return axis;
}

BoardAxis axis_of_boards(const std::vector<ComparedBoard>& boards) {
  BoardAxis axis;
  for (const ComparedBoard& board : boards) {
    axis.labels.push_back(board.depth ? fmt::format("{} ({})", board.name, *board.depth) : board.name);
    axis.groups.emplace_back().add(board);
  }
  return axis;
}

Chart chart_of(const std::vector<ComparedMethod>& methods, const BoardAxis& axis, std::string y_title,
               Mean Means::*measure) {
  Chart chart{.x_title = axis.is_depth ? "Depth" : "Problem (depth)",
              .y_title = std::move(y_title),
              .categories = axis.labels,
              .series = {},
              .has_numbered_categories = axis.is_depth,
              .is_logarithmic = measure != &Means::branching_factor};
  for (const ComparedMethod& method : methods) chart.series.push_back({method.label, {}});
  for (std::size_t place = 0; place < axis.groups.size(); ++place) {
    for (std::size_t method = 0; method < axis.groups[place].methods.size(); ++method) {
      const Mean& mean = axis.groups[place].methods[method].*measure;
      if (mean.count > 0) chart.series[method].points.push_back({place, mean.value(), mean.is_lower_bound});
    }
  }
  return chart;
}

/// No board has more than four children. A search that goes far deeper than the shortest solution, as depth-first
/// search does, can have a factor of thousands, which would flatten all others. Returns whether there was one.
bool cap_branching_factors(Chart& chart) {
  constexpr double kMostChildren = 4;
  bool has_capped = false;
  for (ChartSeries& series : chart.series) {
    for (ChartPoint& point : series.points) {
      if (point.value <= kMostChildren) continue;
      point = {point.category, kMostChildren, /*is_lower_bound=*/true};
      has_capped = true;
    }
  }
  return has_capped;
}

std::string charts_html(const Comparison& comparison, const std::vector<ComparedBoard>& boards) {
  const BoardAxis axis = comparison.has_many_boards() ? axis_of_depths(comparison.by_depth) : axis_of_boards(boards);
  const auto chart = [&](std::string y_title, Mean Means::*measure) {
    return chart_of(comparison.methods, axis, std::move(y_title), measure);
  };
  const auto figure = [&](std::string_view caption, const Chart& drawn) {
    return fmt::format("<figure><figcaption>{}{}</figcaption>{}</figure>\n", caption, axis.is_depth ? ", mean" : "",
                       chart_svg(drawn));
  };
  Chart nodes = chart("Nodes expanded", &Means::expanded);
  if (std::ranges::all_of(nodes.series, [](const ChartSeries& series) { return series.points.empty(); })) return "";
  Chart branching = chart("b*", &Means::branching_factor);
  const bool is_capped = cap_branching_factors(branching);
  const std::string figures =
      figure("Nodes expanded", nodes) + figure("Search time", chart("Milliseconds", &Means::milliseconds)) +
      figure("Largest queue", chart("Nodes", &Means::max_queue)) +
      figure(is_capped ? "Effective branching factor up to 4" : "Effective branching factor", branching);
  for (std::size_t method = 0; method < comparison.searched.methods.size(); ++method) {
    if (comparison.searched.methods[method].not_proved_optimal > 0)
      nodes.series[method].name += " (not always optimal)";
  }
  return chart_legend(nodes) + "\n<div class=\"charts\">\n" + figures + "</div>";
}

std::string goal_html(const ComparedBoard& compared) {
  if (!compared.board) return "";
  const Size size = compared.board->size();
  std::string cells;
  for (const int tile : compared.goal.tiles(size)) {
    cells += fmt::format("<span>{}</span>", tile == Goal::kAny ? "?" : tile == 0 ? "" : std::to_string(tile));
  }
  return fmt::format(R"(<div class="target">Goal <div class="goal" style="--columns: {}">{}</div></div>)", size.width,
                     cells);
}

/// The drawing of the goal that all valid boards share, or an empty string.
std::string common_goal_html(const std::vector<ComparedBoard>& boards) {
  std::string common;
  for (const ComparedBoard& board : boards) {
    if (common.empty()) common = goal_html(board);
    if (board.board && goal_html(board) != common) return "";
  }
  return common;
}

/// Each cell repeats its column's name, which a narrow screen shows in place of the table's head.
std::string row_html(const ReportRow& row, const std::vector<ReportColumn>& columns) {
  constexpr std::array<std::string_view, 3> kBounds = {"", "<small>at least</small> ", "<small>at most</small> "};
  std::string html = fmt::format(R"(<th scope="row">{}{}</th>)", html_escaped(row.method),
                                 row.note.empty() ? "" : "<small>" + html_escaped(row.note) + "</small>");
  for (std::size_t column = 0; column < columns.size(); ++column) {
    html += fmt::format(R"(<td data-name="{}">{}<span>{}</span></td>)", columns[column].name,
                        kBounds[row.cells[column].bound], html_escaped(row.cells[column].text));
  }
  return html;
}

/// `drawings` has one for each section, or none.
std::string table_html(const ReportTable& table, std::string_view id, const std::vector<std::string>& drawings = {}) {
  const bool has_sections = !table.sections.name.empty();
  std::string html = fmt::format("<h2>{}</h2>\n<div class=\"results\"><table id=\"{}\">\n<thead><tr>", table.title, id);
  if (has_sections) html += fmt::format(R"(<th class="name">{}</th>)", table.sections.name);
  html += R"(<th class="name">Method</th>)";
  for (const ReportColumn& column : table.columns) html += fmt::format("<th>{}</th>", column.name);
  html += "</tr></thead>\n";
  for (std::size_t index = 0; index < table.body.size(); ++index) {
    const ReportSection& section = table.body[index];
    std::string heading = fmt::format(R"(<th scope="rowgroup" rowspan="{}" data-name="{}">{}<small>{}</small>{}</th>)",
                                      section.rows.size(), table.sections.name, html_escaped(section.name),
                                      html_escaped(section.detail), drawings.empty() ? "" : drawings[index]);
    if (!has_sections) heading.clear();
    html += "<tbody>\n";
    for (const ReportRow& row : section.rows) {
      html += fmt::format("<tr>{}{}</tr>\n", std::exchange(heading, ""), row_html(row, table.columns));
    }
    html += "</tbody>\n";
  }
  return html + "</table></div>\n";
}

std::string conditions_text(const Comparison& comparison, int threads, double timeout_seconds) {
  std::string text = fmt::format("{} on {}, with {}", counted(comparison.methods.size(), "method"),
                                 counted(comparison.boards, "problem"), counted(threads, "thread"));
  if (timeout_seconds > 0) text += fmt::format(" and at most {} s for each search", timeout_seconds);
  text += '.';
  if (comparison.has_many_boards() && comparison.of_unknown_depth.boards > 0) {
    text +=
        fmt::format(" The charts leave out {} of unknown depth.", counted(comparison.of_unknown_depth.boards, "board"));
  }
  return text;
}

}  // namespace

std::string comparison_page(const Comparison& comparison, const std::vector<ComparedBoard>& boards, int threads,
                            double timeout_seconds) {
  const std::string goal = common_goal_html(boards);
  std::vector<std::string> own_goals;
  own_goals.reserve(boards.size());
  for (const ComparedBoard& board : boards) own_goals.push_back(goal.empty() ? goal_html(board) : "");
  const std::vector<ReportTable> means = tables_of_means(comparison);
  const std::string tables = (means.empty() ? "" : table_html(means.back(), "means")) +
                             (means.size() < 2 ? "" : table_html(means.front(), "depths"));
  return fill_page(kCompareTemplate,
                   {{"{{chart.css}}", kChartStyle},
                    {"{{conditions}}", conditions_text(comparison, threads, timeout_seconds)},
                    {"{{outcome}}", html_escaped(outcome_sentence(comparison))},
                    {"{{goal}}", goal},
                    {"{{charts}}", charts_html(comparison, boards)},
                    {"{{means}}", tables},
                    {"{{boards}}", table_html(table_of_boards(comparison.methods, boards), "boards", own_goals)}});
}

}  // namespace slidestar
