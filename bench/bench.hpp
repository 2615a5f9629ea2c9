// The parts of traceur bench.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "traceur/io/level.hpp"
#include "traceur/world/world.hpp"

namespace traceur::bench {

/// What every crowd is given. It must outlive them.
struct BenchSetup {
  const Mesh& mesh;
  const Scene& scene;
  /// The feet of each character.
  std::span<const Point> starts;
  ControllerSettings body;
  float tick_rate = 60;
  std::uint64_t seed = 1;
};

/// A measure by name.
using Figures = std::vector<std::pair<std::string, double>>;

/// Characters under one controller. They pass through one another, unless their options say not.
class Crowd {
 public:
  virtual ~Crowd() = default;

  /// `heading` is a unit vector, along which the character runs until the next call.
  virtual void steer(std::size_t character, Vec2 heading) = 0;
  /// Advances one tick, and returns the seconds that count toward this crowd's row.
  virtual double timed_step() = 0;
  virtual Point feet(std::size_t character) const = 0;
  /// To its start, at rest.
  virtual void put_back(std::size_t character) = 0;

  /// The warm-up is over.
  virtual void begin_measuring() {}
  /// The parkour moves that one character has begun since then, if it can tell.
  virtual std::optional<double> moves() const { return std::nullopt; }
  /// What it has to add to the report, by table.
  virtual std::vector<std::pair<std::string, Figures>> details() const { return {}; }
};

/// How a crowd of Traceur's own characters is run and timed.
struct CrowdOptions {
  bool traverse = false;
  /// The one stage to time, or null for the whole tick.
  double TickCost::*stage = nullptr;
  bool collide = false;
  /// Puts them all on one spot as the measuring begins.
  bool heaps = false;
};

/// What happens to the level while a crowd runs.
enum class LevelChange : std::uint8_t { none, doors, boxes };

/// A scene of one crowd's own, which changes on each tick.
class ChangingLevel {
 public:
  /// The doors and the boxes go to places among `setup.starts`, once those have been left.
  ChangingLevel(const BenchSetup& setup, LevelChange change);
  void advance();

  MeshScene scene;

 private:
  BenchSetup setup_;
  LevelChange change_;
  std::size_t tick_ = 0;
  std::vector<BodyId> bodies_;
};

/// The same for a crowd of whole characters.
struct WholeOptions {
  std::size_t threads = 1;
  /// Gives seconds.
  double (*clock)() = nullptr;
  /// False leaves the navigation mesh to be built during the ticks.
  bool builds_ahead = true;
  /// False makes runners of them all.
  bool fights = true;
  LevelChange change = LevelChange::none;
  /// Times a restore and the replay of eight ticks, as a share for each of those.
  bool rolls_back = false;
  /// Poses a tenth of them on every tick, a fifth 30 times a second, and the rest 10 times.
  bool thins_poses = false;
};

Result<std::unique_ptr<Crowd>> traceur_crowd(const BenchSetup& setup, const CrowdOptions& options);
/// Posed characters who think, find their way, collide and fight, and ignore Crowd::steer().
Result<std::unique_ptr<Crowd>> whole_crowd(const BenchSetup& setup, const WholeOptions& options);
/// Only in a build with Bullet.
std::unique_ptr<Crowd> bullet_crowd(const BenchSetup& setup);
/// Only in a build with Jolt.
Result<std::unique_ptr<Crowd>> jolt_crowd(const BenchSetup& setup);

/// A walled yard with crates, low walls, stairs and rough ground. Always the same.
Level generated_level();
/// A rough, walled floor 8 m square, of triangles 1 cm across.
Level generated_scan();
/// In blocks, each 24 m square with about 2,500 triangles. A smaller city is a corner of a larger one.
struct CitySize {
  int columns = 20;
  int rows = 20;
};
Level generated_city(CitySize size);
/// Sheets round the sides of a box, with no top to start on and fall from.
void add_fence(Mesh& mesh, const Box& round);
/// Places to stand, spread over the floors of `mesh` by area. Fails if it has too little floor with room above.
Result<std::vector<Point>> find_starts(const Mesh& mesh, const Scene& scene, std::size_t count, std::uint64_t seed);

}  // namespace traceur::bench
