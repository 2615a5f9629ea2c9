// The built-in level. To add a station, write it in stations.cpp: it is laid out, coloured, labelled and tested.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "traceur/io/level.hpp"
#include "traceur/traversal/path.hpp"
#include "traceur/traversal/refusal.hpp"
#include "traceur/traversal/volume.hpp"

namespace traceur::sandbox {

/// A place to stand.
struct Spot {
  Point position{0.0};
  float yaw = 0;
};

/// Builds one exhibit. A character comes along +Z at x = 0, the exhibit starts at z = 0, and the floor is at y = 0.
class Lane {
 public:
  /// Metres.
  static constexpr double half_width = 1.4;

  Lane(Mesh& mesh, Point origin, SurfaceTag surface) : mesh_(mesh), origin_(origin), surface_(surface) {}

  /// Across the lane, from `start` along it, and from `bottom` to `top`.
  void block(double start, double depth, double bottom, double top, double half = half_width);
  /// Two uprights at the lane's sides, with `opening` metres between them.
  void posts(double start, double depth, double bottom, double top, double opening);
  /// Solid down to the floor, with a top that goes from one height to another.
  void wedge(double start, double depth, double near_top, double far_top);
  /// From (along, up) points that go over it from front to back. Each must be in sight of the last.
  void prism(const std::vector<glm::dvec2>& outline);
  /// From one height to another, in either direction. Returns where it ends.
  double stairs(double start, double from, double to, int steps, double tread);
  /// Anywhere.
  void box(const Box& box);
  void path(PathDef path);
  /// Its centre is measured as the blocks are.
  void volume(VolumeDef volume);
  /// Keeps more of the lane clear, for a landing.
  void leave(double length) { end_ += length; }

  /// Metres along the lane to the end of what has been built.
  double end() const { return end_; }
  /// In the world.
  const std::vector<PathDef>& paths() const { return paths_; }
  const std::vector<VolumeDef>& volumes() const { return volumes_; }

 private:
  Mesh& mesh_;
  Point origin_;
  SurfaceTag surface_;
  double end_ = 0;
  std::vector<PathDef> paths_;
  std::vector<VolumeDef> volumes_;
};

/// What becomes of a character who runs down a lane with traverse held; or, if it has paths, without.
struct Outcome {
  /// In order.
  std::vector<MoveKind> moves;
  /// Why it is stopped. Without one, it gets to the far end.
  std::optional<Check> refusal;
  /// It must also jump, when it is `jump_at` metres along the lane.
  bool needs_jump = false;
  double jump_at = -1.6;
  /// The movement modes that it enters, in order.
  std::vector<Name> modes;
};

struct Exhibit {
  /// Where the outcome is one move, and that no leap, it starts with the height in metres.
  std::string label;
  Outcome outcome;
  std::function<void(Lane&)> build;
  /// Metres above the floor.
  double label_height = 0.5;
  /// A body that moves, with its keys measured from the lane's origin.
  std::optional<Level> body;

  /// Where the playground has put it: the lane's origin, its length, and its markup.
  Point origin{0.0};
  double length = 0;
  std::vector<PathDef> paths;
  std::vector<VolumeDef> volumes;
};

struct Enemy {
  std::string name;
  /// "melee" or "ranged".
  std::string behavior;
  Spot start;
  std::vector<Point> patrol;
  bool loops = false;
};

struct Station {
  std::string name;
  Colour colour = 0;
  /// From left to right.
  std::vector<Exhibit> exhibits;
  /// Metres between the middles of two lanes.
  double spacing = 4;

  /// Where the playground has put it: a place facing its middle exhibit, and a place for its name.
  Spot start;
  Point sign{0.0};
  /// The arena has these in place of exhibits. They are in the world.
  std::vector<PathDef> paths;
  std::vector<Enemy> enemies;
};

struct Playground {
  Level level;
  /// Play starts at the first. The last is the arena.
  std::vector<Station> stations;
};

/// Three make a row: the middle, the left and the right.
std::vector<Station> stations();
/// Builds it on from `gate` along +Z, and adds its ground to `used`.
Station build_arena(Point gate, Level& level, Box& used);
Playground make_playground();
/// The moving bodies of stations that have been laid out.
std::vector<Level> bodies_of(std::span<const Station> stations);
std::vector<PathDef> paths_of(const std::vector<Station>& stations);
std::vector<VolumeDef> volumes_of(const std::vector<Station>& stations);

}  // namespace traceur::sandbox
