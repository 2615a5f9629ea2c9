// Tells from a level's shape that it is in other units, or has another axis up.
#include <fmt/format.h>

#include <algorithm>

#include "import/level/nodes.hpp"

namespace traceur::io {
namespace {

/// A correction that the level seems to need.
struct Doubt {
  std::string finding;
  /// As in a scenario.
  std::string key;
  std::string value;
  /// No level that was meant as it is would look like this.
  bool is_plain = false;
};

std::array<Point, 3> corners_of(const Mesh& mesh, std::size_t triangle) {
  const auto [a, b, c] = mesh.triangles[triangle];
  return {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
}
Point area_of(const std::array<Point, 3>& corners) {
  return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
}

// A level is mostly floor, and is lower than it is long.
std::optional<Doubt> doubt_of_axis(const LevelFile& file, const Mesh& mesh, const Box& bounds, double metres) {
  const Point size = bounds.high - bounds.low;
  Point facing(0.0);
  double at_foot = 0;
  double at_head = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const std::array corners = corners_of(mesh, i);
    const Point area = glm::abs(area_of(corners));
    facing += area;
    const double height = ((corners[0].y + corners[1].y + corners[2].y) / 3 - bounds.low.y) / size.y;
    (height < 0.5 ? at_foot : at_head) += std::abs(height - 0.5) > 0.35 ? area.y : 0;
  }
  if (!(facing.z > 1.25 * facing.y && size.z < 0.6 * size.y)) return std::nullopt;
  // A door or a panel has that shape too, and so has a tall wall with a strip of floor at its foot.
  const double breadth = std::min(size.x, size.y) * metres;
  const bool is_panel = breadth < (size.z * metres < 0.9 ? 12 : 5);
  const bool has_floor = at_foot > 0.5 * size.x * size.z && at_head < 0.3 * at_foot && size.z * metres > 2;
  if (is_panel || has_floor) return std::nullopt;
  const bool was_y = file.up == UpAxis::y;
  return Doubt{
      fmt::format("it is {:.4g} m high and {:.4g} m deep, and most of it faces along Z, so it seems to have {} up",
                  size.y * metres, size.z * metres, was_y ? 'Z' : 'Y'),
      "up", was_y ? "\"z\"" : "\"y\"", true};
}

/// What a level's size is judged by, in its own units.
struct Measures {
  Measures(const Mesh& mesh, const Box& bounds, int up) {
    const Point size = bounds.high - bounds.low;
    across = std::max({size.x, size.y, size.z});
    const std::vector<std::uint32_t> parts = connected_parts(mesh);
    std::map<std::uint32_t, Box> objects;
    std::vector<std::pair<double, double>> walls;
    double half_area = 0;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const auto [a, b, c] = corners_of(mesh, i);
      const Box box{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
      Box& object = objects.try_emplace(parts[i], box).first->second;
      object = joined(object, box);
      const Point area = area_of({a, b, c});
      if (std::abs(area[up]) >= 0.2 * glm::length(area)) continue;
      walls.emplace_back((box.high - box.low)[up], glm::length(area));
      half_area += glm::length(area) / 2;
    }
    std::ranges::sort(walls);
    for (const auto& [height, area] : walls) {
      if (half_area > 0) wall = height;
      half_area -= area;
    }
    for (const auto& [part, box] : objects) {
      const Point sides = box.high - box.low;
      lengths.insert(lengths.end(), {sides.x, sides.y, sides.z});
      // A crate, a rail or a low wall, if these are metres.
      const bool is_prop = sides[up] > 0.2 && sides[up] <= 3 && std::min(sides.x, sides[3 - up]) <= 6;
      prop_share += is_prop ? 1.0 / static_cast<double>(objects.size()) : 0;
      towers += sides[up] > tower_height ? 1 : 0;
    }
    std::erase(lengths, 0.0);
  }

  /// Of its objects' sides, those that are whole multiples of `step`.
  double round_share(double step) const {
    const auto is_round = [&](double length) { return std::abs(std::remainder(length / step, 1.0)) < 0.002; };
    return static_cast<double>(std::ranges::count_if(lengths, is_round)) /
           std::max<double>(1, static_cast<double>(lengths.size()));
  }

  double across = 0;
  /// The height of the upright triangle in the middle, by area; 0 if there is none.
  double wall = 0;
  double prop_share = 0;
  /// Objects that are taller than this.
  static constexpr double tower_height = 80;
  int towers = 0;
  std::vector<double> lengths;
};

struct Unit {
  std::string_view name;
  double metres;
  /// A length that authors round to, in the unit.
  double grid;
  /// How unusual it is, on the scale of unlikeliness().
  double rarity;
};
constexpr std::array units{Unit{"centimetres", 0.01, 10, 0}, Unit{"millimetres", 0.001, 100, 0.5},
                           Unit{"inches", 0.0254, 6, 1}};

// Levels are tens of metres across, walls a metre or three high, and lengths often round.
double unlikeliness(const Measures& measures, const Unit& unit) {
  const auto deviation = [&](double length, double usual, double spread) {
    const double off = std::log(length * unit.metres / usual) / spread;
    return length > 0 ? off * off / 2 : 0;
  };
  const double roundness = std::max(measures.round_share(unit.grid), measures.round_share(0.1 / unit.metres));
  return deviation(measures.across, 35, 1.0) + deviation(measures.wall, 1.7, 0.8) + unit.rarity - 4 * roundness;
}

std::optional<Doubt> doubt_of_scale(const LevelFile& file, const Measures& measures) {
  const auto scale = [&](double factor) { return fmt::format("{:g}", file.scale * factor); };
  if (measures.across < 1) {
    return Doubt{
        fmt::format("it is only {:.2g} m across, so its metres may have been taken for centimetres", measures.across),
        "scale", scale(100)};
  }
  // Metres. With no walls to go by, only a size that no level has will tell.
  constexpr double large_level = 300;
  constexpr double vast_level = 20000;
  constexpr double tall_wall = 50;
  constexpr double unclimbable_wall = 10;
  if (measures.across < large_level || measures.prop_share > 0.15) return std::nullopt;
  const Unit& unit = std::ranges::min(units, {}, [&](const Unit& each) { return unlikeliness(measures, each); });
  const bool is_converted = measures.round_share(0.1 / unit.metres) > 0.5 && measures.round_share(0.5) < 0.5;
  const bool has_other_sign = is_converted || measures.round_share(6) > 0.7 || measures.towers >= 10;
  const double least_wall = has_other_sign ? unclimbable_wall : tall_wall;
  if (measures.wall > 0 ? measures.wall < least_wall : measures.across < vast_level) return std::nullopt;
  std::string finding = fmt::format(
      "it is {:.0f} m across, with nothing of a person's size, so it seems to be in {}, and {:.3g} m across",
      measures.across, unit.name, measures.across * unit.metres);
  for (const Unit& other : units) {
    constexpr double nearly_as_likely = 2.5;
    if (&other == &unit || unlikeliness(measures, other) > unlikeliness(measures, unit) + nearly_as_likely) continue;
    finding += fmt::format(" (in {}, {:.3g} m with scale = {})", other.name, measures.across * other.metres,
                           scale(other.metres));
  }
  return Doubt{finding, "scale", scale(unit.metres), true};
}

}  // namespace

void check_units(LevelSource& source, const Mesh& mesh) {
  const LevelFile& file = source.file;
  const Box bounds = bounds_of(mesh);
  // The size that it should have tells a door from a floor, and the axis tells which faces are walls.
  const bool is_level = file.track.keys.empty();
  const bool on_side = is_level && !file.up_confirmed && doubt_of_axis(file, mesh, bounds, 1);
  std::optional<Doubt> scale;
  const double across = glm::length(bounds.high - bounds.low);
  if (!file.scale_confirmed && (across > 100 || (across < 2 && is_level))) {
    scale = doubt_of_scale(file, Measures(mesh, bounds, on_side ? 2 : 1));
  }
  const double metres = scale ? std::stod(scale->value) / file.scale : 1;
  const std::optional<Doubt> axis = on_side ? doubt_of_axis(file, mesh, bounds, metres) : std::nullopt;
  std::string refusal;
  for (const auto& [doubt, is_given, as_is] :
       {std::tuple(axis, file.up != UpAxis::y, "\"y\""), {scale, file.scale != 1, "1"}}) {
    if (!doubt) continue;
    std::string option = doubt->value;
    std::erase(option, '"');
    const std::string advice =
        fmt::format("{0}: set {1} = {2} (--{1} {3})", doubt->finding, doubt->key, doubt->value, option);
    if (source.model.format == ModelFormat::obj && doubt->is_plain && !is_given) {
      refusal += fmt::format("{}{}, or set it to {} if the level is right as it is", refusal.empty() ? "" : "; and ",
                             advice, as_is);
    } else {
      source.warnings.push_back(advice);
    }
  }
  if (!refusal.empty()) refuse(file.file, 0, refusal);
}

}  // namespace traceur::io
