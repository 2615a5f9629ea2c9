#include "audit/map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "audit/text.hpp"
#include "traceur/core/text.hpp"

namespace traceur::audit {
namespace {

// Metres: round all that is shown; of the least range of heights; over a floor, where its storey is cut; and over the
// highest floor, which leaves out a sky and keeps the walls that were too high.
constexpr double margin = 3;
constexpr double least_rise = 2;
constexpr double storey_cut = 1.6;
constexpr double top_cut = 4;
// A storey has at least so many square metres under cover.
constexpr double least_storey = 10;
constexpr std::size_t most_storeys = 5;
// Labels of height along the longer side, at most.
constexpr double labels_across = 22;
// From low to high.
constexpr std::array<std::string_view, 10> height_colours{"#f4f9c8", "#dff2b4", "#c2e7b0", "#9cd9b4", "#76cabd",
                                                          "#55b9c4", "#3fa4c7", "#3e8bc3", "#4a70b8", "#5657a8"};

Point middle_of(const Floor::Outline& polygon) {
  Point sum(0.0);
  for (const Point corner : polygon) sum += corner;
  return sum / static_cast<double>(polygon.size());
}

double area_of(const Floor::Outline& polygon) {
  double area = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i)
    area += std::abs(glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]).y) / 2;
  return area;
}

template <typename Visit>
void for_each_reached(const Report& report, const Visit& visit) {
  for (const Floor& floor : report.floors) {
    if (floor.access == Access::unreached) continue;
    for (const Floor::Outline& polygon : floor.polygons) visit(floor, polygon);
  }
}

}  // namespace

Map::Map(const Report& report, const Mesh& mesh) : report_(report), mesh_(mesh) {
  region_ = {report.starts.front().position, report.starts.front().position};
  const auto hold = [&](Point place) { region_ = joined(region_, {place, place}); };
  for (const LevelStart& start : report.starts) hold(start.position);
  for (const Perch& perch : report.perches) hold(perch.place);
  for_each_reached(report, [&](const Floor&, const auto& polygon) { std::ranges::for_each(polygon, hold); });
  const double lowest = region_.low.y;
  const double highest = std::max(region_.high.y, lowest + least_rise);
  for (const Finding& finding : report.findings) std::ranges::for_each(finding.spots, hold);
  // What was not reached is shown too, unless a backdrop would dwarf the rest.
  const Point size = region_.high - region_.low;
  const Point nearby(std::max({size.x, size.z, 10 * margin}) / 2);
  const Box level = bounds_of(mesh);
  region_ = joined(region_, {glm::max(level.low, region_.low - nearby), glm::min(level.high, region_.high + nearby)});
  region_ = {{region_.low.x - margin, lowest, region_.low.z - margin},
             {region_.high.x + margin, highest, region_.high.z + margin}};
  choose_cuts();
}

void Map::choose_cuts() {
  const double top = region_.high.y + top_cut;
  const Relief whole(mesh_, region_, top);
  std::multimap<double, double> covered;
  for_each_reached(report_, [&](const Floor&, const Floor::Outline& polygon) {
    const Point middle = middle_of(polygon);
    if (whole.height_at(middle) > middle.y + storey_cut) covered.emplace(middle.y, area_of(polygon));
  });
  for (auto floor = covered.begin(); floor != covered.end() && cuts_.size() < most_storeys;) {
    const double cut = std::round(10 * (floor->first + storey_cut)) / 10;
    double area = 0;
    for (; floor != covered.end() && floor->first < cut; ++floor) area += floor->second;
    if (area >= least_storey) cuts_.push_back(cut);
  }
  cuts_.push_back(top);
}

std::size_t Map::storey_of(double height) const {
  return static_cast<std::size_t>(std::lower_bound(cuts_.begin(), cuts_.end() - 1, height) - cuts_.begin());
}

std::string Map::classes_of(const Finding& finding) const {
  double lowest = finding.place.y;
  for (const Point spot : finding.spots) lowest = std::min(lowest, spot.y);
  return fmt::format("{}{}{} s{}{}", name_of(finding.kind), finding.move.empty() ? "" : " ", finding.move,
                     storey_of(lowest), finding.reachable ? "" : " unreached");
}

std::string Map::at(Point place) const {
  return fmt::format("{:.2f} {:.2f}", place.x - region_.low.x, place.z - region_.low.z);
}

std::string Map::style_at(Point place) const {
  const Point share = (place - region_.low) / (region_.high - region_.low);
  return fmt::format(R"(style="left:{:.2f}%;top:{:.2f}%")", 100 * share.x, 100 * share.z);
}

std::string Map::floors() const {
  // One path for each look, and the higher over the lower.
  std::map<std::tuple<std::size_t, std::size_t, Access>, std::string> paths;
  const auto path_for = [&](double height, Access access) -> std::string& {
    const double share = std::clamp((height - region_.low.y) / (region_.high.y - region_.low.y), 0.0, 0.999);
    return paths[{storey_of(height), static_cast<std::size_t>(share * height_colours.size()), access}];
  };
  for_each_reached(report_, [&](const Floor& floor, const Floor::Outline& polygon) {
    std::string& path = path_for(middle_of(polygon).y, floor.access);
    for (const Point& corner : polygon) path.append(&corner == polygon.begin() ? "M" : " ").append(at(corner));
    path += 'Z';
  });
  for (const Perch& perch : report_.perches)
    path_for(perch.place.y, perch.access) += fmt::format("M{}h0", at(perch.place));
  std::string svg = R"(<g class="floors">)";
  for (const auto& [look, path] : paths) {
    const auto [storey, colour, access] = look;
    const std::string_view paint = access == Access::trap      ? "#f08a80"
                                   : access == Access::one_way ? "#f7c97e"
                                                               : height_colours[colour];
    svg += fmt::format("<path class=\"s{0}\" fill=\"{1}\" stroke=\"{1}\" d=\"{2}\"/>\n", storey, paint, path);
  }
  return svg + "</g>";
}

std::string Map::spots() const {
  std::string svg = R"(<g class="spots">)";
  for (auto finding = report_.findings.rbegin(); finding != report_.findings.rend(); ++finding) {
    if (finding->kind == Kind::trap) continue;
    svg += fmt::format(R"(<path class="{}" d=")", classes_of(*finding));
    for (const Point spot : finding->spots) svg += fmt::format("M{}h0", at(spot));
    svg += "\"/>\n";
  }
  return svg + "</g>";
}

std::string Map::heights(const Relief& relief) const {
  std::vector<std::pair<double, Point>> places;
  for_each_reached(report_, [&](const Floor&, const Floor::Outline& polygon) {
    const Point middle = middle_of(polygon);
    if (std::abs(relief.height_at(middle) - middle.y) < storey_cut / 2) places.emplace_back(area_of(polygon), middle);
  });
  std::ranges::stable_sort(places, std::greater(), &std::pair<double, Point>::first);
  const Point size = region_.high - region_.low;
  const double spacing = std::max(size.x, size.z) / labels_across;
  const auto lettered = std::span(report_.findings).first(report_.findings.size() - report_.count(Kind::move));
  std::vector<Point> labelled;
  std::string html;
  for (const auto& [area, place] : places) {
    const auto crowds = [&, here = place](Point other) {
      // A second label of the same height says little.
      const double room = std::abs(other.y - here.y) < 0.3 ? 4 * spacing : spacing;
      return std::hypot(other.x - here.x, other.z - here.z) < room;
    };
    if (area < 0.3 || std::ranges::any_of(labelled, crowds)) continue;
    const auto covers = [&, here = place](const Finding& finding) {
      return std::hypot(finding.place.x - here.x, finding.place.z - here.z) < 0.7 * spacing;
    };
    if (std::ranges::any_of(lettered, covers)) continue;
    labelled.push_back(place);
    html += fmt::format("<span class=\"height\" {}>{}</span>\n", style_at(place), fixed_text(place.y, 1));
  }
  return html;
}

std::string Map::pins() const {
  std::string html;
  // The gravest last, and so on top.
  for (auto finding = report_.findings.rbegin(); finding != report_.findings.rend(); ++finding) {
    const std::string& id = finding->id;
    const std::string label =
        finding->kind == Kind::move ? "" : static_cast<char>(id[0] - 'a' + 'A') + id.substr(id.find('-') + 1);
    html += fmt::format("<a class=\"pin {0}\" id=\"at-{1}\" href=\"#{1}\" title=\"{1}: {2}\" {3}>{4}</a>\n",
                        classes_of(*finding), id, html_text(finding->text), style_at(finding->place), label);
  }
  for (const LevelStart& start : report_.starts) {
    html += fmt::format("<span class=\"pin start s{}\" {}>{}</span>\n", storey_of(start.position.y),
                        style_at(start.position), html_text(start.name));
  }
  return html;
}

std::string Map::html() const {
  const Point size = region_.high - region_.low;
  std::string html =
      fmt::format(R"(<div id="map" style="--shape:{0:.4f}"><svg viewBox="0 0 {1:.2f} {2:.2f}" role="img" )"
                  R"(aria-label="The level from above">)",
                  size.x / size.z, size.x, size.z);
  std::string labels;
  for (std::size_t i = 0; i < cuts_.size(); ++i) {
    const Relief relief(mesh_, region_, cuts_[i]);
    labels += fmt::format("<div class=\"cut{}\">{}</div>\n", i, heights(relief));
    html += fmt::format(R"(<image class="cut{}" width="{:.2f}" height="{:.2f}" preserveAspectRatio="none" )"
                        R"(href="data:image/png;base64,{}"/>)",
                        i, size.x, size.z, base64(relief.png()));
  }
  // Lines at round coordinates, about eight along the longer side.
  const double rough = std::max(size.x, size.z) / 8;
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
  std::string lines;
  for (const int axis : {0, 2}) {
    for (int i = 0; (std::ceil(region_.low[axis] / step) + i) * step < region_.high[axis]; ++i) {
      Point end = region_.low;
      end[axis] = (std::ceil(region_.low[axis] / step) + i) * step;
      lines += fmt::format("M{}{}{:.2f}", at(end), axis == 0 ? 'v' : 'h', size[2 - axis]);
      labels += fmt::format("<span class=\"axis\" {}>{} {}</span>\n", style_at(end), axis == 0 ? 'x' : 'z',
                            fixed_text(end[axis], step < 1 ? 1 : 0));
    }
  }
  return fmt::format("{}\n{}<path class=\"grid\" d=\"{}\"/>\n{}</svg>\n{}{}</div>", html, floors(), lines, spots(),
                     labels, pins());
}

std::string Map::key() const {
  std::string html = fixed_text(region_.low.y, 1) + " m ";
  for (const std::string_view colour : height_colours) html += fmt::format(R"(<i style="background:{}"></i>)", colour);
  return html +
         fmt::format(R"( {} m &ensp;<i style="background:#f7c97e"></i> no way back &ensp;)"
                     R"(<i style="background:#f08a80"></i> trap &ensp;<i style="background:#ccc"></i> not reached)",
                     fixed_text(region_.high.y, 1));
}

}  // namespace traceur::audit
