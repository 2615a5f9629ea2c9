#include "soak/clutter.hpp"

namespace traceur::soak {
namespace {

// Metres from the middle of the floor to its edge.
constexpr float half_floor = 12;

double metres(Random& random, float low, float high) { return random.between(low, high); }

// Often within a centimetre of a height at which the rules change.
double random_height(Random& random) {
  constexpr std::array limits{0.35, 0.75, 0.8, 1.2, 1.3, 1.4, 1.8, 2.2, 2.6};
  if (random.chance(0.7F)) return metres(random, 0.05F, 3.5F);
  const double limit = limits.at(random.below(limits.size()));
  return limit + metres(random, -0.01F, 0.01F);
}

// Draws (z, y) points out along X.
void add_strip(Mesh& mesh, std::span<const glm::dvec2> outline, double half_width) {
  for (std::size_t i = 1; i < outline.size(); ++i) {
    const glm::dvec2 from = outline[i - 1];
    const glm::dvec2 to = outline[i];
    mesh.add_quad({-half_width, from.y, from.x}, {-half_width, to.y, to.x}, {half_width, to.y, to.x},
                  {half_width, from.y, from.x});
  }
}

Mesh random_shape(Random& random) {
  const double side = metres(random, 0.05F, 2.5F);
  const double depth = metres(random, 0.02F, 2.6F);
  const double height = random_height(random);
  Mesh mesh;
  switch (random.below(13)) {
    case 0:  // a ramp
      add_strip(mesh, std::array<glm::dvec2, 2>{{{0, 0}, {depth, height}}}, side);
      break;
    case 1:  // a trough
      add_strip(mesh, std::array<glm::dvec2, 3>{{{-depth, height}, {0, 0}, {depth / 2, height}}}, side);
      break;
    case 2: {  // a pipe
      std::vector<glm::dvec2> outline;
      for (int degrees = 0; degrees <= 360; degrees += 30) {
        const Point spoke = Point(direction_of_yaw(static_cast<float>(degrees))) * (depth / 4);
        outline.emplace_back(spoke.x, height / 2 + spoke.z);
      }
      add_strip(mesh, outline, side);
      break;
    }
    case 3: {  // stairs
      const double rise = metres(random, 0.1F, 0.4F);
      const double tread = metres(random, 0.1F, 0.5F);
      for (int i = 0; i < 6; ++i)
        mesh.add_box({{-side, i * rise, i * tread}, {side, (i + 1) * rise, 6 * tread + depth}});
      break;
    }
    case 4:  // a beam or a roof
      mesh.add_box({{-side, height, 0}, {side, height + metres(random, 0.01F, 1), depth}});
      break;
    case 6:  // a wall to balance on, or to run along
      mesh.add_box({{-2 * side, 0, 0}, {2 * side, height, 0.08 + depth / 7}});
      break;
    case 7:  // an eave
      mesh.add_box({{-side, 0, depth / 4}, {side, height, depth}});
      mesh.add_box({{-side, height, 0}, {side, height + 0.1, depth}});
      break;
    case 5:  // now and then a block with room inside for the tallest
      if (random.chance(0.3F)) mesh.add_box({{-1 - side, 0, 0}, {1 + side, 2 + height, 2 + 2 * depth}});
      break;
    default:
      mesh.add_box({{-side, 0, 0}, {side, height, depth}});
      if (random.chance(0.1F)) mesh.triangles.resize(mesh.triangles.size() / 2);
  }
  return mesh;
}

// A path, and the walls that it needs.
Level random_route(Random& random) {
  Level piece;
  const double length = metres(random, 2, 5);
  const std::uint32_t kind = random.below(3);
  if (kind == 0) {
    piece.mesh.add_box({{-1, 0, 0}, {1, length, 2}});
    piece.paths.push_back({"ladder", {{0, 0, 0}, {0, length, 0}}, {0, 1}});
    return piece;
  }
  const double gap = metres(random, 0.2F, 0.35F);
  piece.mesh.add_box({{gap, 0, 0}, {gap + 0.5, 2.5, length}});
  if (kind == 1) piece.mesh.add_box({{-gap - 0.5, 0, 0}, {-gap, 2.5, length}});
  piece.paths.push_back({kind == 1 ? Name("wall_cling") : Name("ledge"), {{0, 0, -0.6}, {0, 0, length + 0.6}}});
  return piece;
}

void add_piece(Level& level, Level piece, Quat turn, Point place) {
  const auto placed = [&](Point point) { return place + glm::dquat(turn) * point; };
  for (const auto& [a, b, c] : piece.mesh.triangles) {
    const std::vector<Point>& corners = piece.mesh.vertices;
    level.mesh.add_triangle(placed(corners[a]), placed(corners[b]), placed(corners[c]));
  }
  for (PathDef& path : piece.paths) {
    for (Point& point : path.points) point = placed(point);
    const Vec3 facing = turn * on_ground(path.facing);
    path.facing = {facing.x, facing.z};
    level.paths.push_back(path);
  }
}

}  // namespace

Point random_offset(Random& random, float reach) {
  const double x = metres(random, -reach, reach);
  return {x, 0, metres(random, -reach, reach)};
}

Level random_clutter(Random& random) {
  const Point middle = random.chance(0.3F) ? random_offset(random, 9000) : Point(0.0);
  Level level{.materials = {{"clutter"}}};
  level.mesh.add_box({middle + Point(-half_floor, -0.5, -half_floor), middle + Point(half_floor, 0, half_floor)});
  for (std::uint32_t left = 10 + random.below(80); left > 0; --left) {
    const bool has_path = random.chance(0.06F);
    Level piece = has_path ? random_route(random) : Level{random_shape(random)};
    const float yaw = random.chance(0.3F) ? 90.0F * static_cast<float>(random.below(4)) : random.between(0, 360);
    Quat turn = rotation_about(world_up, yaw);
    if (!has_path && random.chance(0.25F)) turn *= rotation_about({1, 0, 0}, random.between(-60, 60));
    if (!has_path && random.chance(0.1F)) turn *= rotation_about({0, 0, 1}, random.between(-60, 60));
    add_piece(level, std::move(piece), turn, middle + random_offset(random, half_floor - 2));
  }
  for (std::uint32_t left = random.chance(0.4F) ? 1 + random.below(2) : 0; left > 0; --left) {
    VolumeDef water{.type = swim_volume, .centre = middle + random_offset(random, half_floor - 2)};
    for (int axis = 0; axis < 3; ++axis) water.size[axis] = random.between(2.5F, 8);
    water.yaw = random.between(0, 360);
    level.volumes.push_back(water);
  }
  return level;
}

Level random_body(Random& random, Point place) {
  constexpr std::array<Point, 3> sizes{{{2, 0.3, 2}, {0.9, 1.6, 0.9}, {2.5, 3, 0.02}}};
  Point size = sizes.at(random.below(sizes.size()));
  size *= metres(random, 0.5F, 1.2F);
  Level body{.materials = {{"body"}}};
  body.mesh.add_box({{-size.x, 0, -size.z}, size});

  const bool lifts = random.chance(0.5F);
  const bool spins = random.chance(0.4F);
  const bool rocks = random.chance(0.2F);
  const bool blinks = random.chance(0.1F);
  body.track.loop = true;
  body.track.eased = random.chance(0.5F);
  double time = 0;
  for (std::uint32_t left = 2 + random.below(3); left > 0; --left) {
    BodyKey key{time, place + random_offset(random, 4)};
    key.position.y += lifts ? metres(random, -0.5F, 4) : 0;
    key.yaw = spins ? metres(random, -180, 180) : 0;
    key.pitch = rocks ? metres(random, -30, 30) : 0;
    key.present = !blinks || random.chance(0.6F);
    body.track.keys.push_back(key);
    time += metres(random, 0.6F, 5);
  }
  body.track.keys.push_back(body.track.keys.front());
  body.track.keys.back().at = time;
  return body;
}

}  // namespace traceur::soak
