// The benchmark's plot. Both axes are logarithmic, so a cost in proportion to the crowd is a straight line.
#include <fmt/format.h>

#include <cmath>

#include "cli/statistics.hpp"
#include "report.hpp"

namespace traceur::bench {
namespace {

// Pixels.
constexpr double left = 64;
constexpr double right = 620;
constexpr double top = 40;
constexpr double bottom = 330;
// Milliseconds, at 60 Hz.
constexpr double frame = 1000.0 / 60;

struct Axis {
  double low;
  double high;
  double from;
  double to;

  double operator()(double value) const { return from + (to - from) * std::log(value / low) / std::log(high / low); }
};

std::string label(double x, double y, std::string_view anchor, std::string_view colour, std::string_view text) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" fill=\"{}\">{}</text>\n", x, y, anchor, colour,
                     text);
}

std::string rule(double y, std::string_view colour) {
  return fmt::format("<path d=\"M{} {:.1f}H{}\" stroke=\"{}\"/>\n", left, y, right, colour);
}

double milliseconds(const Lap& lap, std::size_t percent) {
  return std::max(cli::percentile(lap.microseconds, percent) * static_cast<double>(lap.characters) / 1000, 1e-3);
}

}  // namespace

std::string bench_plot(const BenchReport& report) {
  std::vector<Lap> laps;
  std::ranges::copy_if(report.laps, std::back_inserter(laps),
                       [](const Lap& lap) { return lap.name.starts_with("city_"); });
  const Axis across{0.8 * static_cast<double>(laps.front().characters),
                    1.25 * static_cast<double>(laps.back().characters), left, right};
  const Axis up{std::min(milliseconds(laps.front(), 50), frame) / 1.5,
                1.5 * std::max(milliseconds(laps.back(), 99), frame), bottom, top};

  std::string svg =
      "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 640 380\" font-family=\"sans-serif\" font-size=\"13\">\n"
      "<rect width=\"640\" height=\"380\" fill=\"#fff\"/>\n";
  svg += label(left, 22, "start", "#222", "Milliseconds for a tick of whole characters in the city, on one thread");
  svg += label((left + right) / 2, bottom + 40, "middle", "#222", "characters, all at the same density");
  for (int power = -3; power <= 5; ++power) {
    for (const double step : {1, 2, 5}) {
      const double value = step * std::pow(10.0, power);
      if (value < up.low || value > up.high) continue;
      svg += rule(up(value), "#e4e4e4") + label(left - 8, up(value) + 4, "end", "#555", fmt::format("{:g}", value));
    }
  }
  svg += rule(up(frame), "#c33") + label(right, up(frame) + 16, "end", "#c33", "one frame at 60 Hz");
  for (const Lap& lap : laps) {
    svg += label(across(static_cast<double>(lap.characters)), bottom + 18, "middle", "#555",
                 fmt::to_string(lap.characters));
  }
  for (const std::size_t percent : {99, 50}) {
    const std::string_view colour = percent == 50 ? "#1f5fbf" : "#8aa9d6";
    std::string line;
    for (const Lap& lap : laps) {
      const double x = across(static_cast<double>(lap.characters));
      const double y = up(milliseconds(lap, percent));
      line += fmt::format("{}{:.1f} {:.1f}", line.empty() ? "M" : "L", x, y);
      svg += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"3.5\" fill=\"{}\"/>\n", x, y, colour);
    }
    svg += fmt::format("<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\"/>\n", line, colour);
    svg += label(left + 10, top + (percent == 50 ? 34 : 16), "start", colour,
                 percent == 50 ? "median" : "99th percentile");
  }
  return svg + "</svg>\n";
}

}  // namespace traceur::bench
