#include "stdlib/navigation/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "stdlib/data/markup.h"

namespace conatus::navigation {
namespace {

// The drawing is in centimetres, with y upwards, and shows 16 m to each side of the target.
std::int64_t centimetres(double metres) { return std::llround(metres * 100); }

struct Ink {
  const char* meaning;
  const char* colour;
  double opacity;
};

// Colours that stay apart for the colour-blind, in the order in which they are drawn.
constexpr std::array<Ink, 3> inks = {{
    {"arrived", "#0072b2", 0.4},
    {"arrived, but intruded", "#e69f00", 0.8},
    {"did not arrive", "#a50f15", 0.8},
}};

const Ink& ink_of(const Run& run) {
  if (!run.has_arrived) return inks[2];
  return run.has_intruded ? inks[1] : inks[0];
}

// Leaves out points that are close to the last one drawn, which keeps the file small.
std::string path_of(const Run& run, Pose Frame::* who) {
  constexpr double spacing = 0.28;
  Point last = (run.frames.front().*who).position;
  std::string path = fmt::format("<path d=\"M{} {}l0 0", centimetres(last.x), centimetres(last.y));
  for (const Frame& frame : run.frames) {
    const Point& next = (frame.*who).position;
    if (&frame != &run.frames.back() && distance_between(last, next) < spacing) continue;
    path += fmt::format(" {} {}", centimetres(next.x) - centimetres(last.x),
                        centimetres(next.y) - centimetres(last.y));
    last = next;
  }
  return path + "\"/>\n";
}

std::string circle(const Point& centre, double radius, std::string_view style) {
  return fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" {}/>\n", centimetres(centre.x),
                     centimetres(centre.y), centimetres(radius), style);
}

std::string drawing(const Scene& scene, std::span<const Run> runs) {
  std::string text;
  for (const Disc& disc : scene.obstacles)
    text += circle(disc.centre, disc.radius, R"(fill="#999")");
  for (const Ink& ink : inks) {
    text += fmt::format("<g stroke=\"{}\" stroke-opacity=\"{}\">\n", ink.colour, ink.opacity);
    for (const Run& run : runs)
      if (&ink_of(run) == &ink) text += path_of(run, &Frame::agent);
    text += "</g>\n";
  }
  Point last_start;
  for (const Run& run : runs) {
    const Point& start = run.frames.front().agent.position;
    if (distance_between(start, last_start) > 0) text += circle(start, 0.1, R"(fill="#333")");
    last_start = start;
  }
  if (scene.target_speed != 0) {
    const auto longest =
        std::ranges::max_element(runs, {}, [](const Run& run) { return run.frames.size(); });
    text += "<g stroke=\"#000\" stroke-width=\"8\" stroke-dasharray=\"16\">\n" +
            path_of(*longest, &Frame::target) + "</g>\n";
  }
  return text + "<path d=\"M45 0L-25 28V-28Z\" fill=\"#000\" stroke=\"#fff\"/>\n";
}

std::string legend(std::span<const Run> runs) {
  std::string text;
  int left = -1540;
  for (const Ink& ink : inks) {
    const auto count =
        std::ranges::count_if(runs, [&](const Run& run) { return &ink_of(run) == &ink; });
    const std::string label = fmt::format("{} {}", count, ink.meaning);
    text += fmt::format(
        "<path d=\"M{} 1665h90\" stroke=\"{}\" stroke-width=\"16\"/>"
        "<text x=\"{}\" y=\"1690\">{}</text>\n",
        left, ink.colour, left + 115, label);
    left += 220 + (40 * static_cast<int>(label.size()));
  }
  return text +
         "<path d=\"M1040 1540h500\" stroke=\"#000\" stroke-width=\"8\"/>"
         "<text x=\"1290\" y=\"1510\" text-anchor=\"middle\">5 m</text>\n";
}

}  // namespace

std::string plot(const Clone& clone, const Scene& scene, std::span<const Run> runs) {
  const std::string source = std::filesystem::path(clone.origin().source).filename().string();
  return fmt::format(
      R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1600 -1760 3200 3520" width="640" height="704" font-family="sans-serif" font-size="72">
<title>{0}</title>
<rect x="-1600" y="-1760" width="3200" height="3520" fill="#fff"/>
<text x="-1540" y="-1650" font-weight="bold">{0}</text>
<svg x="-1600" y="-1600" width="3200" height="3200" viewBox="-1600 -1600 3200 3200">
<g transform="scale(1 -1)" fill="none" stroke-width="5" stroke-linejoin="round">
{1}</g>
</svg>
{2}</svg>
)svg",
      data::escape_markup(fmt::format("Clone of {}: {} starts", source, runs.size())),
      drawing(scene, runs), legend(runs));
}

}  // namespace conatus::navigation
