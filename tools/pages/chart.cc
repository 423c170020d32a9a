#include "tools/pages/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text/printable.h"
#include "tools/pages/html.h"

namespace slidestar {
namespace {

// The margins leave room for the larger letters that chart.css gives to a small chart.
constexpr int kChartWidth = 420;
constexpr int kPlotLeft = 72;
constexpr int kPlotRight = kChartWidth - 8;
constexpr int kPlotTop = 20;
constexpr int kPlotBottom = 230;
constexpr std::size_t kMaxCategoryLabels = 10;

int chart_height(const Chart& chart) { return kPlotBottom + (chart.has_numbered_categories ? 46 : 108); }

// Six colours, five markers and four kinds of dashes: the first twenty series differ even in grey.
constexpr std::size_t kSeriesColours = 6;
constexpr std::array<std::string_view, 4> kSeriesDashes = {"none", "7 4", "2 3", "9 3 2 3"};
constexpr std::array<std::string_view, 5> kSeriesMarkers = {
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",  // circle
    "m-3.6-3.6h7.2v7.2h-7.2z",            // square
    "m0-5 4.8 8.5h-9.6z",                 // triangle
    "m0-5.2 5.2 5.2-5.2 5.2-5.2-5.2z",    // diamond
    "m0 5 4.8-8.5h-9.6z",                 // triangle on its tip
};

/// The rows of a logarithmic grid are whole powers of ten, above one for zero if any value needs it. Those of a linear
/// grid are multiples of a power of two.
class ChartScale {
 public:
  explicit ChartScale(const Chart& chart)
      : categories_(chart.categories.size()), is_logarithmic_(chart.is_logarithmic) {
    for (const ChartSeries& series : chart.series) {
      for (const ChartPoint& point : series.points) include(point.value);
    }
    if (lowest_ > highest_) lowest_ = highest_ = 0;
    if (!is_logarithmic_) step_ = std::exp2(std::ceil(std::log2(std::max(highest_ - lowest_, 1.0) / 6)));
    lowest_ = std::floor(lowest_ / step_) * step_;
    highest_ = std::max(std::ceil(highest_ / step_) * step_, lowest_ + step_);
  }

  [[nodiscard]] double x(std::size_t category) const {
    return kPlotLeft +
           (static_cast<double>(category) + 0.5) / static_cast<double>(categories_) * (kPlotRight - kPlotLeft);
  }

  [[nodiscard]] double category_width() const { return x(1) - x(0); }

  [[nodiscard]] double y(double value) const {
    if (is_logarithmic_ && value <= 0) return kPlotBottom;
    const double bottom = lowest_ - (has_row_for_zero_ ? 0.8 : 0);
    return kPlotBottom - (level_of(value) - bottom) / (highest_ - bottom) * (kPlotBottom - kPlotTop);
  }

  [[nodiscard]] std::vector<double> rows() const {
    std::vector<double> values(has_row_for_zero_ ? 1 : 0);
    for (int row = 0; lowest_ + row * step_ <= highest_; ++row) {
      const double level = lowest_ + row * step_;
      values.push_back(is_logarithmic_ ? std::pow(10.0, level) : level);
    }
    return values;
  }

 private:
  [[nodiscard]] double level_of(double value) const { return is_logarithmic_ ? std::log10(value) : value; }

  void include(double value) {
    if (is_logarithmic_ && value <= 0) {
      has_row_for_zero_ = true;
    } else {
      lowest_ = std::min(lowest_, level_of(value));
      highest_ = std::max(highest_, level_of(value));
    }
  }

  std::size_t categories_;
  bool is_logarithmic_;
  bool has_row_for_zero_ = false;
  // These are levels: values, or their logarithms.
  double lowest_ = HUGE_VAL;
  double highest_ = -HUGE_VAL;
  double step_ = 1;
};

std::string chart_number(double value) {
  return value >= 1000 ? with_commas(std::llround(value)) : fmt::format("{:.4g}", value);
}

std::string row_label(double value) {
  if (value >= 1e9) return fmt::format("{:.0f} G", value / 1e9);
  if (value >= 1e6) return fmt::format("{:.0f} M", value / 1e6);
  return value >= 1e3 ? fmt::format("{:.0f} k", value / 1e3) : chart_number(value);
}

std::string chart_axes(const Chart& chart, const ChartScale& scale) {
  std::string svg;
  for (const double value : scale.rows()) {
    svg += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/><text class="y" x="{}" y="{:.1f}">{}</text>)",
                       kPlotLeft, scale.y(value), kPlotRight, kPlotLeft - 6, scale.y(value), row_label(value));
  }
  const std::size_t step = (chart.categories.size() + kMaxCategoryLabels - 1) / kMaxCategoryLabels;
  for (std::size_t category = 0; category < chart.categories.size(); category += step) {
    svg += fmt::format(R"svg(<text class="x {}" transform="translate({:.1f} {}) rotate({})">{}</text>)svg",
                       chart.has_numbered_categories ? "upright" : "slanted", scale.x(category), kPlotBottom + 18,
                       chart.has_numbered_categories ? 0 : -40, html_escaped(chart.categories[category]));
  }
  svg += fmt::format(R"(<path class="axis" d="M{} {}V{}H{}"/>)", kPlotLeft, kPlotTop, kPlotBottom, kPlotRight);
  svg += fmt::format(R"(<text class="title" x="{}" y="{}">{}</text>)", (kPlotLeft + kPlotRight) / 2,
                     chart_height(chart) - 6, html_escaped(chart.x_title));
  svg += fmt::format(R"svg(<text class="title" transform="translate(13 {}) rotate(-90)">{}{}</text>)svg",
                     (kPlotTop + kPlotBottom) / 2, html_escaped(chart.y_title),
                     chart.is_logarithmic ? " (log scale)" : "");
  return svg + '\n';
}

std::string chart_marker(std::size_t series, double x, double y, bool is_lower_bound, std::string_view tooltip) {
  const std::string arrow = is_lower_bound ? fmt::format("M{:.1f} {:.1f}v-9m-3 3 3-3 3 3", x, y - 6) : "";
  return fmt::format(R"(<path class="marker{}" d="M{:.1f} {:.1f}{}{}"><title>{}</title></path>)",
                     is_lower_bound ? " hollow" : "", x, y, kSeriesMarkers[series % kSeriesMarkers.size()], arrow,
                     html_escaped(tooltip));
}

std::string series_group(std::size_t series, std::string_view line, std::string_view markers) {
  return fmt::format(R"(<g class="series colour{}"><path class="line" stroke-dasharray="{}" d="{}"/>{}</g>)",
                     series % kSeriesColours, kSeriesDashes[series % kSeriesDashes.size()], line, markers);
}

/// How far to the side a point is drawn. Markers that would hide each other stand in a row, as those of searches that
/// hit the same limit do.
double sidestep(const Chart& chart, const ChartScale& scale, std::size_t series, const ChartPoint& point) {
  constexpr double kMarkerSize = 10;
  double before = 0;
  double all = 0;
  for (std::size_t other = 0; other < chart.series.size(); ++other) {
    const auto rival = std::ranges::find(chart.series[other].points, point.category, &ChartPoint::category);
    if (rival == chart.series[other].points.end()) continue;
    if (std::abs(scale.y(rival->value) - scale.y(point.value)) > kMarkerSize / 2) continue;
    before += other < series ? 1 : 0;
    ++all;
  }
  return (before - (all - 1) / 2) * std::min(kMarkerSize, scale.category_width() / all);
}

std::string chart_series(const Chart& chart, const ChartScale& scale, std::size_t index) {
  const ChartSeries& series = chart.series[index];
  std::string line;
  std::string markers;
  const ChartPoint* before = nullptr;
  for (const ChartPoint& point : series.points) {
    const double x = scale.x(point.category) + sidestep(chart, scale, index, point);
    const double y = scale.y(point.value);
    const bool is_joined =
        before != nullptr && (chart.has_numbered_categories || before->category + 1 == point.category);
    line += fmt::format("{}{:.1f} {:.1f}", is_joined ? 'L' : 'M', x, y);
    markers += chart_marker(index, x, y, point.is_lower_bound,
                            fmt::format("{}, {}: {}{}", series.name, chart.categories[point.category],
                                        point.is_lower_bound ? "at least " : "", chart_number(point.value)));
    before = &point;
  }
  return series_group(index, line, markers) + '\n';
}

}  // namespace

std::string chart_svg(const Chart& chart) {
  const ChartScale scale(chart);
  std::string svg =
      fmt::format(R"(<svg class="chart" viewBox="0 0 {} {}" role="img" aria-label="{} by {}">)", kChartWidth,
                  chart_height(chart), html_escaped(chart.y_title), html_escaped(chart.x_title));
  svg += chart_axes(chart, scale);
  for (std::size_t series = 0; series < chart.series.size(); ++series) svg += chart_series(chart, scale, series);
  return svg + "</svg>";
}

std::string chart_legend(const Chart& chart) {
  std::string items;
  const auto add = [&](const std::string& symbol, std::string_view name) {
    items +=
        fmt::format(R"(<li><svg viewBox="0 0 44 24" aria-hidden="true">{}</svg>{}</li>)", symbol, html_escaped(name));
  };
  bool has_lower_bound = false;
  for (std::size_t index = 0; index < chart.series.size(); ++index) {
    const ChartSeries& series = chart.series[index];
    add(series_group(index, "M0 12H44", chart_marker(index, 22, 12, false, series.name)), series.name);
    has_lower_bound |= std::ranges::any_of(series.points, &ChartPoint::is_lower_bound);
  }
  if (has_lower_bound) add(chart_marker(0, 32, 17, true, "at least"), "at least: a search hit a limit");
  return R"(<ul class="legend">)" + items + "</ul>";
}

}  // namespace slidestar
