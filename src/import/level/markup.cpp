// The places and shapes of a level's paths, volumes and starts.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "import/level/nodes.hpp"
#include "import/readers.hpp"
#include "traceur/collision/surroundings.hpp"
#include "traceur/io/scenario.hpp"

namespace traceur::io {
namespace {

Point origin_of(const LevelNode& node) { return {node.transform[3]}; }
Vec3 axis_of(const LevelNode& node, int axis) { return unit_or(Vec3(node.transform[axis]), Vec3(0.0F)); }

// Blender's front is -Y, with +Z up. Its glTF exporter makes that +Z in each node; its FBX exporter does not.
Vec3 front_of(const LevelNode& node) {
  return std::abs(axis_of(node, 2).y) > std::abs(axis_of(node, 1).y) ? -axis_of(node, 1) : axis_of(node, 2);
}

// Puts "p2" before "p10".
std::string sort_key(std::string_view name) {
  constexpr std::size_t width = 12;
  std::string key;
  while (!name.empty()) {
    const std::size_t run = std::min(name.find_first_not_of("0123456789"), name.size());
    if (run > 0 && run < width) key.append(width - run, '0');
    key += name.substr(0, std::max<std::size_t>(run, 1));
    name.remove_prefix(std::max<std::size_t>(run, 1));
  }
  return key;
}

class MarkupReader {
 public:
  MarkupReader(LevelSource& source, Level& level) : source_(source), level_(level) {}

  void add_start(const LevelNode& node) {
    if (node.value.empty()) source_.refuse(node, "the start has no name");
    if (!(glm::length(origin_of(node)) <= MeshScene::max_coordinate)) {
      source_.refuse(node, "the start must be within 10,000 km of the origin");
    }
    if (!start_names_.insert(node.value).second) {
      source_.refuse(node, fmt::format("another start is named {} too", excerpt(node.value)));
    }
    level_.starts.push_back({node.value, origin_of(node), yaw_of(front_of(node))});
  }

  void add_volume(const LevelNode& node) {
    std::optional<Box> bounds;
    for (const Primitive& primitive : source_.model.primitives_of(*node.source)) {
      for (const Point position : primitive.positions) {
        const Point vertex(node.source->mesh_offset * glm::dvec4(position, 1));
        const Box at{vertex, vertex};
        bounds = joined(bounds.value_or(at), at);
      }
    }
    const Box box = bounds.value_or(Box{Point(-1.0), Point(1.0)});
    VolumeDef volume{name_in(node), Point(node.transform * glm::dvec4((box.low + box.high) / 2.0, 1.0))};
    volume.radius = number(node, "traceur_radius", 0);
    for (int axis = 0; axis < 3; ++axis) {
      const double side = (box.high - box.low)[axis] * glm::length(Point(node.transform[axis]));
      volume.size[axis] = std::max(static_cast<float>(side) - 2 * volume.radius, 0.0F);
    }
    // A box is its own mirror image, so two of its axes are enough.
    const Vec3 up = axis_of(node, 1);
    const Vec3 forward = axis_of(node, 2);
    const Vec3 left = glm::cross(up, forward);
    const bool on_end = glm::length(flat(forward)) < 1e-4F;
    volume.yaw = on_end ? atan2_degrees(-left.z, left.x) : yaw_of(forward);
    volume.pitch = atan2_degrees(-forward.y, glm::length(flat(forward)));
    volume.roll = on_end ? 0 : atan2_degrees(left.y, up.y);
    require(node, validate(volume));
    level_.volumes.push_back(volume);
  }

  void add_path(const LevelNode& node) {
    PathDef path{name_in(node), points_of_children(node)};
    if (path.points.empty()) path.points = points_of_edges(node);
    if (path.points.empty() && node.source->lost_children) {
      return source_.warnings.push_back(fmt::format(
          "the path {} is left out: in an instanced collection, Blender's FBX exporter parts it from its points. Make "
          "it of edges, or export glTF",
          excerpt(node.name())));
    }
    if (path.points.size() < 2) {
      source_.refuse(node,
                     "a path needs two or more empties as its children, or a chain of edges that was exported with "
                     "\"Loose Edges\"");
    }
    // Only the scenario knows the style of a kind of its own, so any path that is steep may be a ladder.
    const Point span = path.points.back() - path.points.front();
    const bool steep = std::abs(span.y) > 2 * glm::length(flat(Vec3(span)));
    const PathStyle style = style_of({}, path.kind).value_or(steep ? PathStyle::ladder : PathStyle::ledge);
    if (style == PathStyle::ladder) {
      if (span.y < 0) std::ranges::reverse(path.points);
      path.rung_spacing = number(node, "traceur_rung_spacing", path.rung_spacing);
      path.facing = {0, 1};
      require(node, validate(path, style));
      const Vec3 facing = toward_wall(path).value_or(front_of(node));
      path.facing = {facing.x, facing.z};
    }
    require(node, validate(path, style));
    level_.paths.push_back(std::move(path));
  }

 private:
  void require(const LevelNode& node, const Result<>& checked) const {
    if (!checked) source_.refuse(node, checked.error().message);
  }

  Name name_in(const LevelNode& node) const {
    if (node.value.empty() || !Name::fits(node.value)) {
      source_.refuse(node, fmt::format("{} must have 1 to {} bytes", excerpt(node.value), Name::max_size));
    }
    return std::string_view(node.value);
  }

  float number(const LevelNode& node, const std::string& key, float fallback) const {
    const auto found = node.source->properties.find(key);
    if (found == node.source->properties.end()) return fallback;
    if (const std::optional<double> value = parse_number(found->second)) return static_cast<float>(*value);
    source_.refuse(node, fmt::format("{} is {}, and must be a number", key, excerpt(found->second)));
  }

  std::vector<Point> points_of_children(const LevelNode& node) const {
    std::multimap<std::string, Point> by_name;
    for (const std::size_t index : node.children) {
      const LevelNode& child = source_.nodes[index];
      if (!child.source->has_mesh() && child.mark == LevelNode::Mark::none) {
        by_name.emplace(sort_key(child.name()), origin_of(child));
      }
    }
    std::vector<Point> points;
    for (const auto& [name, point] : by_name) points.push_back(point);
    return points;
  }

  // Exporters give the edges in any order, and may not share their vertices.
  std::vector<Point> points_of_edges(const LevelNode& node) const {
    using Corner = std::array<double, 3>;
    std::map<Corner, std::set<Corner>> neighbours;
    for (const Primitive& primitive : source_.model.primitives_of(*node.source)) {
      for (const auto [first, second] : primitive.edges) {
        const Point a = primitive.positions[first];
        const Point b = primitive.positions[second];
        if (a == b) continue;
        neighbours[{a.x, a.y, a.z}].insert({b.x, b.y, b.z});
        neighbours[{b.x, b.y, b.z}].insert({a.x, a.y, a.z});
      }
    }
    std::vector<Point> points;
    auto at = std::ranges::find_if(neighbours, [](const auto& entry) { return entry.second.size() == 1; });
    while (at != neighbours.end() && at->second.size() <= 1) {
      const auto& [corner, onward] = *at;
      points.emplace_back(node.transform * node.source->mesh_offset * glm::dvec4(corner[0], corner[1], corner[2], 1.0));
      if (onward.empty()) break;
      at = neighbours.find(*onward.begin());
      at->second.erase(corner);
    }
    if (points.size() != neighbours.size()) source_.refuse(node, "a path's edges must be one open chain");
    return points;
  }

  // Square to the nearest wall. A wall may be inside out, so the side with a floor at the head decides.
  std::optional<Vec3> toward_wall(const PathDef& ladder) {
    constexpr float reach = 0.4F;
    if (!solid_ && !solid_.emplace().add_body(level_.mesh)) return {};
    TriangleCache cache;
    Surroundings nearby(*solid_, {}, ladder.points.back(), cache, cache);
    const Vec3 head = nearby.to_local(ladder.points.back());
    const Vec3 below = nearby.to_local(ladder.points[ladder.points.size() - 2]);
    const Vec3 middle = head + at_most((below - head) / 2.0F, 2 * reach);
    const std::optional<Hit> wall = nearby.deepest(sphere(middle, reach));
    if (!wall || glm::length(flat(wall->face_normal)) < 0.7F) return {};
    const Vec3 out = glm::normalize(flat(wall->face_normal));
    const auto has_top = [&](Vec3 way) {
      return nearby.ray(head + (way + world_up) * reach, world_up * (-2 * reach)).has_value();
    };
    if (has_top(out) != has_top(-out)) return has_top(out) ? out : -out;
    const bool stands_off = wall->depth < reach - 0.01F;
    return wall->from_behind && !stands_off ? out : -out;
  }

  LevelSource& source_;
  Level& level_;
  std::set<std::string> start_names_;
  /// Made for the first ladder.
  std::optional<MeshScene> solid_;
};

}  // namespace

void read_level_markup(LevelSource& source, Level& level) {
  using enum LevelNode::Mark;
  MarkupReader reader(source, level);
  for (const LevelNode& node : source.nodes) {
    if (node.mark == none) continue;
    if (!level.track.keys.empty()) {
      return source.warnings.push_back("its paths, volumes and starts are left out, because it is a body that moves");
    }
    if (node.mark == start) {
      reader.add_start(node);
    } else if (node.mover != 0) {
      source.warnings.push_back(
          fmt::format("{} is left out, because it is on a body that moves", excerpt(node.name())));
    } else {
      node.mark == path ? reader.add_path(node) : reader.add_volume(node);
    }
  }
}

}  // namespace traceur::io
