// A scenario with some of everything, on the core alone. All that it does follows from the tick and from the world, so
// it can go on from any snapshot.
#pragma once

#include "same_bits/plain_scene.hpp"
#include "traceur/world/world.hpp"

namespace traceur::testing {

/// Boils values down to 64 bits, in which every bit of each counts.
struct Hash {
  template <typename... Values>
  void operator()(const Values&... values) {
    (add(values), ...);
  }

  void add(std::uint64_t bits) { value = Random(value ^ bits).next(); }
  void add(float number);
  void add(double number);
  void add(Vec3 vector) { (*this)(vector.x, vector.y, vector.z); }
  void add(Point point) { (*this)(point.x, point.y, point.z); }
  void add(std::span<const std::byte> bytes);

  std::uint64_t value = 0;
};

class Carnival {
 public:
  /// Without `cast`, the world has been told the definitions, and has no characters, paths or volumes of its own.
  explicit Carnival(const WorldDef& def = {}, bool cast = true);

  void pose_everyone();
  /// Does what is due before the next tick; then step() takes that tick.
  void direct();
  void step();
  void play(int ticks);
  /// Puts the scene as it is after `tick`.
  void set_scene(std::uint64_t tick);

  /// All who are in the world now.
  std::vector<CharacterId> characters() const;
  /// Of all that can be read of the world but its poses and their events; and of those.
  std::uint64_t hash_of_simulation() const;
  std::uint64_t hash_of_poses() const;

  PlainScene scene;
  World world;

 private:
  void build_level();
  void add_cast();
  void direct_runners();
  void direct_fight();
  void direct_odd_jobs();

  std::size_t shuttle_ = 0;
  std::size_t turntable_ = 0;
  std::size_t door_ = 0;
  MontageRef bow_out_;
  CharacterDef visitor_;
  TreeRef melee_;
  TreeRef ranged_;
  TreeRef idler_;
};

}  // namespace traceur::testing
