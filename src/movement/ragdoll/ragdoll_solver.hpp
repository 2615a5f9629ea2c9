// Position-based dynamics of a ragdoll against the level's triangles: point masses, bones of fixed length, joint limits
// and friction. It is deterministic, and allocates nothing. Local coordinates.
#pragma once

#include "traceur/core/inline_list.hpp"
#include "traceur/motion/mover.hpp"
#include "traceur/movement/ragdoll.hpp"

namespace traceur {

using RagdollVelocities = std::array<Vec3, Ragdoll::part_count>;

/// The mean of one value for each part, by mass.
Vec3 mean_by_mass(const std::array<Vec3, Ragdoll::part_count>& values);
/// Adds `change` to the mean velocity: more of it high on the body, as a blow does.
void push_ragdoll(Vec3 change, RagdollVelocities& velocities);

class RagdollSolver {
 public:
  /// `ragdoll` is changed in place.
  RagdollSolver(const ControllerSettings& body, float friction, Surroundings& level, Ragdoll& ragdoll);

  /// Lays it out as a body that fills `shape`, which is free of the level, and faces `forward`. `stride` is from 0,
  /// with the feet together, to 1, at a run.
  void fill(const Capsule& shape, Vec3 forward, float stride);
  /// Moves all of it by `way`, as far as the level lets each point.
  void shift(Vec3 way);
  /// Brings each point that one of `bodies` has moved past back to the side of `centre`. Returns whether there was any.
  bool give_way(Vec3 centre, std::span<const BodyId> bodies);
  /// `core` is the character's collider, a ball. It follows the hips, which stay inside it. `tone` is from 1, while the
  /// muscles still resist folding, to 0.
  void step(float seconds, float tone, Mover& core, RagdollVelocities& velocities);

 private:
  struct Term {
    std::size_t part;
    float share;
  };
  /// A plane that a point between two parts stays out of.
  struct Contact {
    std::array<Term, 2> terms;
    Vec3 normal;
    /// The least of the point along `normal`.
    float floor;
    /// Where the point was, how far the plane has pushed it, and how far friction has held it back.
    Vec3 start;
    float pushed;
    Vec3 held;
  };

  Vec3 sum(std::span<const Term> terms) const;
  void move(std::span<const Term> terms, Vec3 change);
  void keep_along(Vec3 axis, std::initializer_list<Term> terms, float least, float most);
  void keep_apart(std::size_t a, std::size_t b, float least, float most);
  void keep_joints();
  void keep_contacts();
  void find_contacts(const RagdollVelocities& velocities, float seconds);
  void add_muscles(float seconds, float tone, bool lies, RagdollVelocities& velocities) const;
  void solve(const Ragdoll& from, const Mover* core);
  Vec3 swept(std::size_t part, Vec3 from, Vec3 to) const;

  const ControllerSettings& body_;
  float friction_;
  float grip_ = 0;
  float size_;
  Surroundings& level_;
  Ragdoll& ragdoll_;
  std::array<Vec3, Ragdoll::part_count>& points_;
  InlineList<Contact, 2 * Ragdoll::part_count> contacts_;
};

}  // namespace traceur
