// Lays the stations out in rows, and builds the square round them.
#include "sandbox/playground.hpp"

#include <algorithm>

#include "traceur/core/random.hpp"

namespace traceur::sandbox {
namespace {

enum Scenery : SurfaceTag { paving, trunk, leaves, pale_tower, dark_tower };

/// Metres: between two stations' mats, and of mat before and after an exhibit.
constexpr double aisle = 2.5;
constexpr double run_up = 6;
constexpr double run_out = 2.5;
/// Metres that the paving lies below the mats: enough to keep them apart in a depth buffer, too little to notice.
constexpr double mat_thickness = 0.02;
constexpr std::size_t stations_in_a_row = 3;

Colour mixed(Colour first, Colour second, float share) {
  Colour result = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const auto channel = [shift](Colour colour) { return static_cast<float>((colour >> shift) & 0xFFU); };
    result |= static_cast<Colour>(glm::mix(channel(first), channel(second), share)) << shift;
  }
  return result;
}

double half_width_of(const Station& station) {
  return 0.5 * station.spacing * static_cast<double>(station.exhibits.size());
}

// `front` is the middle of the line on which its exhibits start. Returns the length of the longest.
double build_station(Station& station, Point front, Level& level) {
  const auto surface = static_cast<SurfaceTag>(level.materials.size());
  level.materials.push_back({station.name, station.colour});
  level.materials.push_back({"mat", mixed(level.materials[paving].colour, station.colour, 0.24F)});
  const double half = half_width_of(station);
  double x = half + station.spacing / 2;  // +X is on the left
  double length = 0;
  for (Exhibit& exhibit : station.exhibits) {
    x -= station.spacing;
    exhibit.origin = front + Point(x, 0, 0);
    Lane lane(level.mesh, exhibit.origin, surface);
    exhibit.build(lane);
    exhibit.length = lane.end();
    exhibit.paths = lane.paths();
    exhibit.volumes = lane.volumes();
    length = std::max(length, lane.end());
  }
  level.mesh.add_box({front - Point(half, 2 * mat_thickness, run_up), front + Point(half, 0, length + run_out)},
                     surface + 1);
  station.start = {station.exhibits[station.exhibits.size() / 2].origin - Point(0, 0, run_up - 1.5)};
  station.sign = front + Point(0, 3.3, -0.4);
  return length;
}

void add_tree(Mesh& mesh, Point foot, double height) {
  constexpr int sides = 7;
  mesh.add_box({foot - Point(0.14, 0, 0.14), foot + Point(0.14, 0.55 * height, 0.14)}, trunk);
  // Radius and height of each ring of the crown, as shares of the tree's height.
  constexpr std::array<glm::dvec2, 5> rings{{{0, 0.46}, {0.2, 0.52}, {0.27, 0.7}, {0.17, 0.92}, {0, 1}}};
  const auto corner = [&](std::size_t ring, int side) {
    const Point outward(direction_of_yaw(static_cast<float>(side % sides) * 360 / sides));
    return foot + (outward * rings[ring].x + Point(0, rings[ring].y, 0)) * height;
  };
  for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring) {
    for (int side = 0; side < sides; ++side) {
      mesh.add_quad(corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1), corner(ring + 1, side),
                    leaves);
    }
  }
}

// Paving under `used`, trees down its sides, and a skyline beyond them. The edge behind the start is open, to fall off.
void add_scenery(Mesh& mesh, const Box& used) {
  constexpr double margin = 24;
  constexpr double plot = 11;
  Random random;
  mesh.add_box(
      {{used.low.x - margin, -2, used.low.z - 12}, {used.high.x + margin, -mat_thickness, used.high.z + margin}},
      paving);
  const auto add_tower = [&](double x, double z) {
    const Point half(random.between(3.5F, 5), 0, random.between(3.5F, 5));
    const Point foot(x, -mat_thickness, z);
    const double height = random.between(6, 17);
    mesh.add_box({foot - half, foot + half + Point(0, height, 0)}, random.chance(0.5F) ? pale_tower : dark_tower);
  };
  const auto plots_in = [](double length) { return static_cast<int>(length / plot) + 1; };
  for (int i = 0; i < plots_in(used.high.z - used.low.z); ++i) {
    const double z = used.low.z + plot * i;
    for (const auto& [edge, outward] : {std::pair(used.low.x, -1.0), std::pair(used.high.x, 1.0)}) {
      add_tree(mesh, {edge + 3 * outward, -mat_thickness, z}, random.between(4.8F, 6.2F));
      add_tower(edge + (margin - 6) * outward, z);
    }
  }
  for (int i = 0; i < plots_in(used.high.x - used.low.x); ++i)
    add_tower(used.low.x + plot * i, used.high.z + margin - 6);
}

template <typename Item>
std::vector<Item> gathered(const std::vector<Station>& stations, std::vector<Item> Exhibit::*list) {
  std::vector<Item> all;
  for (const Station& station : stations) {
    for (const Exhibit& exhibit : station.exhibits)
      all.insert(all.end(), (exhibit.*list).begin(), (exhibit.*list).end());
  }
  return all;
}

}  // namespace

void Lane::box(const Box& box) {
  mesh_.add_box({origin_ + box.low, origin_ + box.high}, surface_);
  end_ = std::max(end_, box.high.z);
}

void Lane::volume(VolumeDef volume) {
  volume.centre += origin_;
  volumes_.push_back(volume);
}

void Lane::path(PathDef path) {
  for (Point& point : path.points) point += origin_;
  paths_.push_back(std::move(path));
}

void Lane::block(double start, double depth, double bottom, double top, double half) {
  box({{-half, bottom, start}, {half, top, start + depth}});
}

void Lane::posts(double start, double depth, double bottom, double top, double opening) {
  box({{-half_width, bottom, start}, {-opening / 2, top, start + depth}});
  box({{opening / 2, bottom, start}, {half_width, top, start + depth}});
}

void Lane::wedge(double start, double depth, double near_top, double far_top) {
  prism({{start, 0}, {start, near_top}, {start + depth, far_top}, {start + depth, 0}});
}

void Lane::prism(const std::vector<glm::dvec2>& outline) {
  const auto corner = [&](double x, std::size_t i) { return origin_ + Point(x, outline[i].y, outline[i].x); };
  constexpr double left = half_width;
  constexpr double right = -half_width;
  const std::size_t last = outline.size() - 1;
  for (std::size_t i = 0; i <= last; ++i) {
    const std::size_t next = i == last ? 0 : i + 1;
    mesh_.add_quad(corner(right, i), corner(right, next), corner(left, next), corner(left, i), surface_);
    end_ = std::max(end_, outline[i].x);
    if (i + 1 >= last) continue;
    mesh_.add_triangle(corner(left, last), corner(left, i), corner(left, next), surface_);
    mesh_.add_triangle(corner(right, last), corner(right, next), corner(right, i), surface_);
  }
}

double Lane::stairs(double start, double from, double to, int steps, double tread) {
  for (int step = 1; step < steps; ++step)
    block(start + (step - 1) * tread, tread, 0, from + (to - from) * step / steps);
  return start + (steps - 1) * tread;
}

std::vector<PathDef> paths_of(const std::vector<Station>& stations) {
  std::vector<PathDef> paths = gathered(stations, &Exhibit::paths);
  for (const Station& station : stations) paths.insert(paths.end(), station.paths.begin(), station.paths.end());
  return paths;
}

std::vector<VolumeDef> volumes_of(const std::vector<Station>& stations) {
  return gathered(stations, &Exhibit::volumes);
}

std::vector<Level> bodies_of(std::span<const Station> stations) {
  std::vector<Level> bodies;
  for (const Station& station : stations) {
    for (const Exhibit& exhibit : station.exhibits) {
      if (!exhibit.body) continue;
      for (BodyKey& key : bodies.emplace_back(*exhibit.body).track.keys) key.position += exhibit.origin;
    }
  }
  return bodies;
}

Playground make_playground() {
  Playground playground{.stations = stations()};
  Level& level = playground.level;
  level.materials = {
      {"paving", 0x8C9097}, {"trunk", 0x7A5C44}, {"leaves", 0x6FA35A}, {"tower", 0xB9B4AC}, {"tower", 0x8997AB}};
  Box used{{0, 0, -run_up}, {0, 0, -run_up}};
  for (std::size_t first = 0; first < playground.stations.size(); first += stations_in_a_row) {
    const double front = used.high.z + run_up;
    const double middle = half_width_of(playground.stations[first]);
    for (std::size_t i = first; i < std::min(first + stations_in_a_row, playground.stations.size()); ++i) {
      Station& station = playground.stations[i];
      const double half = half_width_of(station);
      const double x = std::array{0, 1, -1}[i - first] * (middle + aisle + half);
      const double length = build_station(station, {x, 0, front}, level);
      used.low.x = std::min(used.low.x, x - half);
      used.high = glm::max(used.high, Point(x + half, 0, front + length + run_out + aisle));
    }
  }
  playground.stations.push_back(build_arena({0, 0, used.high.z + run_up}, level, used));
  add_scenery(level.mesh, used);
  return playground;
}

}  // namespace traceur::sandbox
