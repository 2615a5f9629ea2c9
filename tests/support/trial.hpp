// One character in a test level, checked against the level on every tick.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "support/shapes.hpp"
#include "traceur/world/world.hpp"

namespace traceur::testing {

struct TrialDef {
  /// In the level's own frame, as is everything that a Trial takes and gives.
  Point position{0, 0, -3};
  float yaw = 0;
  float tick_rate = 60;
  /// Where the level's frame lies in the world.
  float turn = 0;
  Point shift{0.0};
  Tuning tuning;
  std::vector<WeaponRef> weapons;
};

inline void PrintTo(const TrialDef& def, std::ostream* out) { *out << def.tick_rate << " Hz"; }

struct Sample {
  Point position;
  Vec3 velocity;
  float yaw;
  State state;
};

/// `usual`, or TRACEUR_TEST_ROUNDS for a longer run.
int test_rounds(int usual);

/// Forward, with traverse held.
Input charge(Gait gait = Gait::run, float yaw = 0);
/// The same without traverse.
Input go(Gait gait = Gait::run, float yaw = 0);

class Trial {
 public:
  explicit Trial(const Mesh& level, const TrialDef& def = {});

  /// Returns the last sample.
  Sample play(Input input, float seconds);
  Sample tick();
  /// Plays until the state comes, and returns whether it did.
  bool play_until(State state, const Input& input, float seconds = 5);

  Sample now() const;
  /// In world coordinates.
  const Mesh& mesh() const { return mesh_; }
  CharacterView view() const { return *world.character(id); }
  /// The kinds of move begun, in order and with spaces between.
  std::string moves() const;
  std::vector<Event> events_of(EventKind kind) const;
  /// Of the last refusal; empty if there was none.
  std::string reason() const;

  MeshScene scene;
  World world;
  CharacterId id;
  std::vector<Sample> samples;
  std::vector<Event> events;
  /// The first tick on which the capsule was in the level or had passed through it; empty if there was none.
  std::string fault;
  /// Called after each tick.
  std::function<void()> watch;

 private:
  void check(const WorldCapsule& before);

  TrialDef def_;
  Mesh mesh_;
};

}  // namespace traceur::testing
