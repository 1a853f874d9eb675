// Draws a sweep's means as SVG.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/math/elementary.h"
#include "stdlib/data/markup.h"
#include "tools/sweep/summary.h"

namespace conatus::engine::sweeps {
namespace {

constexpr double panel_width = 420;
constexpr double panel_height = 290;
constexpr double left = 62;
constexpr double right = panel_width - 20;
constexpr double top = 34;
constexpr double bottom = panel_height - 48;
constexpr double legend_row = 18;

// Okabe and Ito's colours, which colour-blind readers can tell apart. Further lines are dashed.
std::string stroke_of(std::size_t line) {
  constexpr std::array colours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                  "#e69f00", "#56b4e9", "#000000"};
  return fmt::format(R"(stroke="{0}" fill="{0}" stroke-width="1.6" stroke-dasharray="{1}")",
                     colours.at(line % colours.size()), line / colours.size() * 3);
}

std::string label(double x, double y, std::string_view anchor, std::string_view text,
                  std::string_view style = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" {}>{}</text>\n", x, y,
                     anchor, style, data::escape_markup(text));
}

std::string segment(double from_x, double from_y, double to_x, double to_y,
                    std::string_view style = "") {
  return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" {}/>\n", from_x, from_y, to_x, to_y,
                     style);
}

// Maps numbers to pixels, from one round number to another.
class Axis {
 public:
  Axis(double least, double most, double first_pixel, double last_pixel)
      : first_pixel_(first_pixel), last_pixel_(last_pixel) {
    constexpr double ticks = 6;
    constexpr double rounding = 1e-9;
    if (most - least <= std::abs(most) * rounding) {
      const double padding = most == 0 ? 1 : std::abs(most) / 10;
      least -= padding;
      most += padding;
    }
    const double rough = (most - least) / ticks;
    const double power = math::pow(10, std::floor(math::log10(rough)));
    for (const double factor : {10, 5, 2, 1})
      step_ = factor * power >= rough ? factor * power : step_;
    first_ = std::floor((least / step_) + rounding);
    count_ = std::ceil((most / step_) - rounding) - first_;
  }

  [[nodiscard]] double pixel(double number) const {
    return std::lerp(first_pixel_, last_pixel_, ((number / step_) - first_) / count_);
  }
  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> all;
    for (int index = 0; index <= count_; ++index) all.push_back((first_ + index) * step_);
    return all;
  }

 private:
  double first_pixel_;
  double last_pixel_;
  double step_ = 1;
  double first_ = 0;
  double count_ = 1;
};

// Draws the horizontal axis, and gives the pixel of each value.
std::vector<double> place_values(const Variation& variation, std::string& svg) {
  const std::vector<Value>& values = variation.values;
  svg += label((left + right) / 2, bottom + 36, "middle", variation.name);
  std::vector<double> pixels;
  if (values.front().kind() != Value::Kind::number) {
    for (const Value& value : values) {
      pixels.push_back(std::lerp(
          left, right,
          (static_cast<double>(pixels.size()) + 0.5) / static_cast<double>(values.size())));
      svg += label(pixels.back(), bottom + 17, "middle", text_of(value));
    }
    return pixels;
  }
  const auto [least, most] = std::ranges::minmax(values, {}, &Value::number);
  const Axis axis(least.number(), most.number(), left + 10, right - 10);
  for (const double tick : axis.ticks())
    svg += label(axis.pixel(tick), bottom + 17, "middle", fmt::format("{:.6g}", tick));
  for (const Value& value : values) pixels.push_back(axis.pixel(value.number()));
  return pixels;
}

// Draws the vertical axis of the estimates that have a value. Nothing if there are none.
std::optional<Axis> place_estimates(const std::vector<Estimate>& estimates, double floor,
                                    std::string& svg) {
  std::vector<double> ends;
  for (const auto& [count, mean, margin, not_finite] : estimates) {
    if (count > 0 && std::isfinite(mean + margin))
      ends.insert(ends.end(), {std::max(floor, mean - margin), mean + margin});
  }
  if (ends.empty()) return std::nullopt;
  const Axis up(std::ranges::min(ends), std::ranges::max(ends), bottom, top);
  for (const double tick : up.ticks()) {
    svg += segment(left, up.pixel(tick), right, up.pixel(tick), R"(stroke="#ddd")");
    svg += label(left - 6, up.pixel(tick) + 4, "end", fmt::format("{:.6g}", tick));
  }
  return up;
}

std::string title(std::string_view text) {
  return label((left + right) / 2, top - 14, "middle", text, R"(font-weight="bold")");
}

std::string band_panel(const std::string& name, const tables::Bands::Chart& chart) {
  std::string svg = title(name + " over time");
  std::vector<Estimate> all;
  for (const auto& [condition, estimates] : chart.estimates)
    all.insert(all.end(), estimates.begin(), estimates.end());
  // The interval of a count near zero would otherwise reach below it.
  const double floor = std::ranges::min(all, {}, &Estimate::mean).mean >= 0 ? 0 : -HUGE_VAL;
  const std::optional<Axis> up = place_estimates(all, floor, svg);
  if (!up) return svg;
  const std::vector<double> pixels =
      place_values({"t (seconds)", {chart.times.begin(), chart.times.end()}}, svg);
  for (const auto& [condition, estimates] : chart.estimates) {
    std::string means;
    std::string outline;
    for (std::size_t index = 0; index < pixels.size(); ++index) {
      const auto [count, mean, margin, not_finite] = estimates[index];
      if (count == 0 || !std::isfinite(mean + margin)) continue;
      const auto at = [&](double value) {
        return fmt::format("{:.1f},{:.1f} ", pixels[index], up->pixel(value));
      };
      means += at(mean);
      outline = at(std::max(floor, mean - margin)).append(outline).append(at(mean + margin));
    }
    svg += fmt::format(
        "<g {}>\n<polygon points=\"{}\" stroke=\"none\" opacity=\"0.22\"/>\n"
        "<polyline points=\"{}\" fill=\"none\"/>\n</g>\n",
        stroke_of(condition), outline, means);
  }
  return svg;
}

std::string panel(const Variation& across, const Series& series) {
  std::string svg = title(series.metric);
  const std::optional<Axis> placed = place_estimates(series.by_condition, -HUGE_VAL, svg);
  if (!placed) return svg;
  const Axis& up = *placed;
  const std::vector<double> pixels = place_values(across, svg);
  const std::size_t lines = series.by_condition.size() / pixels.size();
  for (std::size_t line = 0; line < lines; ++line) {
    std::map<double, Estimate> points;
    for (std::size_t index = 0; index < pixels.size(); ++index)
      points[pixels[index]] = series.by_condition[(index * lines) + line];
    svg += fmt::format("<g {}>\n", stroke_of(line));
    std::optional<std::pair<double, double>> previous;
    for (const auto& [x, point] : points) {
      if (point.count == 0) continue;
      const double y = up.pixel(point.mean);
      if (previous && across.values.front().kind() == Value::Kind::number)
        svg += segment(previous->first, previous->second, x, y);
      svg +=
          segment(x, up.pixel(point.mean - point.margin), x, up.pixel(point.mean + point.margin));
      svg += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"2.2\"/>\n", x, y);
      previous = {x, y};
    }
    svg += "</g>\n";
  }
  return svg;
}

}  // namespace

std::string plot_svg(const Design& design, const std::vector<Series>& all,
                     const tables::Bands& bands) {
  const Variation across =
      design.variations().empty() ? Variation{"", {"all runs"}} : design.variations().front();
  const std::size_t columns = std::clamp<std::size_t>(all.size(), 1, all.size() > 4 ? 3 : 2);
  std::string body;
  double height = 0;
  const auto add_panel = [&](std::size_t index, const std::string& drawing) {
    if (index % columns == 0) height += panel_height;
    body += fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n",
                        static_cast<double>(index % columns) * panel_width, height - panel_height,
                        drawing);
  };
  const auto add_to_legend = [&](std::size_t line, const std::string& text) {
    height += legend_row;
    body += segment(left, height - 14, left + 24, height - 14, stroke_of(line));
    body += label(left + 32, height - 10, "start", text);
  };
  for (std::size_t index = 0; index < all.size(); ++index)
    add_panel(index, panel(across, all[index]));
  for (std::size_t line = 0;
       design.variations().size() > 1 && line < design.conditions() / across.values.size();
       ++line) {
    const std::vector<std::string> settings = design.settings_of(line);
    add_to_legend(line, fmt::format("{}", fmt::join(settings.begin() + 1, settings.end(), ", ")));
  }
  for (std::size_t index = 0; const auto& [name, chart] : bands.charts)
    add_panel(index++, band_panel(name, chart));
  for (std::size_t line = 0; !bands.charts.empty() && line < bands.conditions.size(); ++line) {
    if (!bands.conditions[line].empty()) add_to_legend(line, bands.conditions[line]);
  }
  height += legend_row;
  body += label(left, height - 8, "start", "Means, with 95% intervals", R"(fill="#666")");
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} "
      "{1}\" "
      "font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" "
      "fill=\"white\"/>\n{2}</svg>\n",
      static_cast<double>(columns) * panel_width, height, body);
}

}  // namespace conatus::engine::sweeps
