// Any number of characters among bodies that move, checked against them all on every tick.
#pragma once

#include "support/trial.hpp"

namespace traceur::testing {

/// Throws if the call failed.
void must(const Result<>& result);

/// Where a body is, so many seconds after the start.
using Course = std::function<BodyPlacement(double)>;

/// From the origin at `velocity`, until the time `until`.
Course steady(Point velocity, double until = INFINITY);
/// About the Y axis, in degrees a second.
Course spinning(float rate);
/// A slab, a crate or a thin wall that swings to and fro, and may turn or rock, near the origin.
std::pair<Mesh, Course> random_ride(Random& random);

class Fairground {
 public:
  explicit Fairground(const Mesh& level, const WorldDef& def = {});

  BodyId add(const Mesh& mesh, const Course& course);
  void remove(BodyId body);
  CharacterId spawn(Point position, float yaw = 0);
  CharacterId add_character(const CharacterDef& def);
  void steer(CharacterId id, const Input& input);

  /// Calls `watch` after each tick.
  void play(double seconds, const std::function<void()>& watch = {});
  bool play_until(CharacterId id, State state, double seconds = 5);
  /// Puts the bodies where they are after `tick`.
  void place_bodies(std::uint64_t tick);

  double time() const { return static_cast<double>(world.tick()) / tick_rate_; }
  CharacterView view(CharacterId id) const { return *world.character(id); }
  Point feet(CharacterId id) const { return view(id).motion.position; }
  /// A point of the world, in a body's own frame as it is now.
  Point on(BodyId body, Point point) const;
  std::vector<Event> events_of(EventKind kind) const;
  /// The most that any two living characters overlap now, in metres.
  double overlap() const;

  MeshScene scene;
  World world;
  std::vector<CharacterId> ids;
  /// The first tick on which a capsule was in a body or had passed through one. A character that has been crushed
  /// is excused from the moving ones until it is clear of them.
  std::string fault;

 private:
  struct Body {
    BodyId id;
    Mesh mesh;
    Course course;
  };
  void check(CharacterId id, const WorldCapsule& before);

  double tick_rate_;
  /// The level is the first.
  std::vector<Body> bodies_;
  std::vector<Event> events_;
  std::vector<bool> crushed_;
};

}  // namespace traceur::testing
