#include "worldc/compiler/tools/results/plot.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::results {
namespace {

constexpr double kPictureWidth = 720;
constexpr double kChartHeight = 320;
constexpr double kLeftEdge = 80;
constexpr double kRightEdge = kPictureWidth - 40;
constexpr double kTopEdge = 20;
constexpr double kBottomEdge = kChartHeight - 55;
constexpr double kLegendLine = 20;
/// Okabe and Ito's, which colour-blind readers can tell apart.
constexpr auto kSeriesColors =
    words("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000");
constexpr auto kSeriesDashes = words("none", "6 3", "2 3");

std::string asXmlText(std::string_view text) { return escapeXml(printable(text)); }

/// Maps numbers to pixels, and has labelled ticks.
struct ChartAxis {
  double low = 0;
  double high = 1;
  std::vector<std::pair<double, std::string>> ticks;

  double place(double value, double from, double to) const {
    return from + (to - from) * ((value / 2 - low / 2) / (high / 2 - low / 2));
  }
};

/// From a round number to a round number.
ChartAxis axisAround(double low, double high) {
  constexpr double kLargest = 1e300;
  low = std::clamp(low, -kLargest, kLargest);
  high = std::clamp(high, -kLargest, kLargest);
  if (const double size = std::max(std::abs(low), std::abs(high));
      high - low <= size * 1e-9 + 1e-300) {
    const double margin = size > 1e-290 ? size / 10 : 1;
    low -= margin;
    high += margin;
  }
  const double rough = (high - low) / 6;
  double step = std::pow(10, std::floor(std::log10(rough)));
  for (const double factor : {2.0, 2.5, 2.0}) {  // To 2, 5 and 10 times the power of ten.
    step *= step < rough ? factor : 1;
  }
  const auto first = static_cast<std::int64_t>(std::floor(low / step));
  const auto last = static_cast<std::int64_t>(std::ceil(high / step));
  ChartAxis axis{static_cast<double>(first) * step, static_cast<double>(last) * step};
  for (std::int64_t i = first; i <= last; ++i) {
    const double value = static_cast<double>(i) * step;
    axis.ticks.emplace_back(value, fmt::format("{:.12g}", value));
  }
  return axis;
}

class Plotter {
 public:
  explicit Plotter(const BatchSummary& summary) : summary_(summary) {
    chooseAcross();
    for (const BatchSummary::Group& group : summary_.groups) {
      std::vector<Value> others = group.values;
      if (!others.empty()) {
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(across_));
      }
      series_[others].push_back(&group);
    }
  }

  std::string draw() {
    const double charts = kChartHeight * static_cast<double>(summary_.measureNames.size());
    add(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="13">)",
        kPictureWidth, charts + kLegendLine * static_cast<double>(series_.size() + 2));
    add(R"(<rect width="100%" height="100%" fill="white"/>)");
    for (std::size_t measure = 0; measure < summary_.measureNames.size(); ++measure) {
      add(R"svg(<g transform="translate(0 {})">)svg", kChartHeight * static_cast<double>(measure));
      drawChart(measure);
      add("</g>");
    }
    drawLegend(charts);
    add("</svg>");
    return std::move(svg_);
  }

 private:
  using Series = std::vector<const BatchSummary::Group*>;

  template <class... Arguments>
  void add(fmt::format_string<Arguments...> form, Arguments&&... arguments) {
    svg_ += fmt::format(form, std::forward<Arguments>(arguments)...) + '\n';
  }

  void label(double x, double y, std::string_view anchor, std::string_view text) {
    add(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor, asXmlText(text));
  }

  void chooseAcross() {
    for (std::size_t key = 0; key < summary_.keys.size(); ++key) {
      std::set<Value> values;
      for (const BatchSummary::Group& group : summary_.groups) {
        values.insert(group.values[key]);
      }
      if (values.size() > columns_.size()) {
        across_ = key;
        columns_.assign(values.begin(), values.end());
      }
    }
    // Numbers sort before text.
    isNumeric_ = !columns_.empty() && std::holds_alternative<double>(columns_.back());
    if (isNumeric_) {
      xAxis_ = axisAround(std::get<double>(columns_.front()), std::get<double>(columns_.back()));
      return;
    }
    xAxis_ = {-0.5, static_cast<double>(std::max<std::size_t>(columns_.size(), 1)) - 0.5};
    constexpr std::size_t kMostLabels = 10;
    for (std::size_t i = 0; i < columns_.size(); i += (columns_.size() - 1) / kMostLabels + 1) {
      xAxis_.ticks.emplace_back(static_cast<double>(i), textOf(columns_[i]));
    }
  }

  double xOf(const BatchSummary::Group& group) const {
    double value = 0;
    if (isNumeric_) {
      value = std::get<double>(group.values[across_]);
    } else if (!columns_.empty()) {
      value = static_cast<double>(std::ranges::lower_bound(columns_, group.values[across_]) -
                                  columns_.begin());
    }
    return xAxis_.place(value, kLeftEdge, kRightEdge);
  }

  ChartAxis yAxisOf(std::size_t measure) const {
    std::vector<double> shown;
    for (const BatchSummary::Group& group : summary_.groups) {
      if (const auto& statistics = group.measures[measure].statistics) {
        shown.insert(shown.end(), {statistics->p5, statistics->mean, statistics->p95});
      }
    }
    std::erase_if(shown, [](double value) { return !std::isfinite(value); });
    return shown.empty() ? axisAround(0, 1)
                         : axisAround(std::ranges::min(shown), std::ranges::max(shown));
  }

  void drawChart(std::size_t measure) {
    const ChartAxis yAxis = yAxisOf(measure);
    for (const auto& [value, text] : yAxis.ticks) {
      const double y = yAxis.place(value, kBottomEdge, kTopEdge);
      add(R"(<path d="M{} {:.1f}H{}" stroke="#e0e0e0"/>)", kLeftEdge, y, kRightEdge);
      label(kLeftEdge - 8, y + 4, "end", text);
    }
    for (const auto& [value, text] : xAxis_.ticks) {
      const double x = xAxis_.place(value, kLeftEdge, kRightEdge);
      add(R"(<path d="M{:.1f} {}v5" stroke="black"/>)", x, kBottomEdge);
      label(x, kBottomEdge + 20, "middle", text);
    }
    add(R"(<path d="M{} {}V{}H{}" fill="none" stroke="black"/>)", kLeftEdge, kTopEdge, kBottomEdge,
        kRightEdge);
    label((kLeftEdge + kRightEdge) / 2, kBottomEdge + 42, "middle",
          columns_.empty() ? "all runs" : summary_.keys[across_]);
    add(R"svg(<g transform="rotate(-90)">)svg");
    label(-(kTopEdge + kBottomEdge) / 2, 20, "middle", summary_.measureNames[measure]);
    add("</g>");
    std::size_t number = 0;
    for (const auto& [others, series] : series_) {
      drawSeries(series, measure, yAxis, number++);
    }
  }

  void drawSeries(const Series& series, std::size_t measure, const ChartAxis& yAxis,
                  std::size_t number) {
    const std::string_view color = kSeriesColors[number % kSeriesColors.size()];
    const auto yOf = [&](double value) { return yAxis.place(value, kBottomEdge, kTopEdge); };
    std::string line;
    std::string marks;
    bool isJoined = false;
    for (const BatchSummary::Group* group : series) {
      const auto& [count, statistics] = group->measures[measure];
      if (statistics) {
        const double x = xOf(*group);
        const double y = yOf(statistics->mean);
        line += fmt::format("{}{:.1f} {:.1f}", isJoined ? 'L' : 'M', x, y);
        marks += fmt::format(
            R"(<path d="M{0:.1f} {1:.1f}h-4h8h-4V{2:.1f}h-4h8"/><circle cx="{0:.1f}" cy="{3:.1f}" r="3.5" fill="{4}"/>)",
            x, yOf(statistics->p5), yOf(statistics->p95), y,
            count == group->runs ? color : "white");
      }
      isJoined = statistics && isNumeric_;
    }
    drawLine(line, number);
    add(R"(<g stroke="{}" fill="none">{}</g>)", color, marks);
  }

  void drawLine(std::string_view path, std::size_t number) {
    add(R"(<path d="{}" fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{}"/>)", path,
        kSeriesColors[number % kSeriesColors.size()],
        kSeriesDashes[number / kSeriesColors.size() % kSeriesDashes.size()]);
  }

  void drawLegend(double y) {
    std::size_t number = 0;
    for (const auto& [others, series] : series_) {
      std::string name;
      for (std::size_t i = 0; i < others.size(); ++i) {
        name += fmt::format("{}{}={}", i == 0 ? "" : ", ", summary_.keys[i < across_ ? i : i + 1],
                            textOf(others[i]));
      }
      y += kLegendLine;
      drawLine(fmt::format("M{} {}h24", kLeftEdge, y - 4), number++);
      label(kLeftEdge + 32, y, "start", name.empty() ? "mean" : name);
    }
    add(R"(<g fill="#555" font-size="11">)");
    label(kLeftEdge, y + kLegendLine, "start",
          "Points are means, and bars span the 5th to the 95th percentile. Hollow: some runs had "
          "no value.");
    add("</g>");
  }

  const BatchSummary& summary_;
  std::size_t across_ = 0;      ///< The key along X.
  std::vector<Value> columns_;  ///< Its values, in order.
  bool isNumeric_ = false;
  ChartAxis xAxis_;
  std::map<std::vector<Value>, Series> series_;  ///< By the values of the other keys.
  std::string svg_;
};

}  // namespace

std::string plotSummary(const BatchSummary& summary) { return Plotter(summary).draw(); }

}  // namespace worldc::results
