// A Scene of the bodies in a Jolt physics system.
#pragma once

#include <functional>
#include <optional>

#include "traceur/backends/host_scene.hpp"
#include "traceur/core/result.hpp"

namespace JPH {
class Body;
class BodyID;
class PhysicsSystem;
}  // namespace JPH

namespace traceur {

/// Which bodies count, and how to read them.
struct JoltSceneDef {
  /// The object layer that characters are in. A body that the system's ObjectLayerPairFilter keeps from it is left
  /// out; with none, no body is. Object layer N is bit N of a body's layers, and those past 31 share that bit.
  std::optional<std::uint32_t> character_layer;
  /// Called by sync() for each body that is not a sensor, to change what the filters have made of it. May be empty.
  std::function<void(const JPH::Body&, BodyTraits&)> describe;
  /// Turns the host's axes into Traceur's: rotation_about({1, 0, 0}, -90) for a host with +Z up. Both use metres.
  Quat axes{1.0F, 0.0F, 0.0F, 0.0F};
};

/// Call its own functions from one thread, while no other changes a body and no World is stepping. Queries take no
/// locks and may run on any number of threads, even during PhysicsSystem::Update(), but not while a shape is edited.
class JoltScene final : public HostScene {
 public:
  /// `system` must outlive it. It is empty until the first sync().
  explicit JoltScene(JPH::PhysicsSystem& system, JoltSceneDef def = {});
  ~JoltScene() override;

  /// Reads every body, and follows whatever was added, removed, moved or changed. It fails for as long as there is a
  /// solid body that it cannot read; what it cannot read is left out, and all the rest is in.
  Result<> sync();
  /// Reads only where the movable bodies are: for a tick on which no body was added, removed or changed.
  void sync_motion();
  /// Has the next sync() read the shape of `body` again, after its heights were edited in place.
  void reshaped(const JPH::BodyID& body);
  /// Gives World::pushes() to the bodies as impulses, and wakes them. Call it once between two steps of Jolt.
  void apply(std::span<const Push> pushes);

  /// The two kinds of id hold the same index and age, so each stays stale or valid with the other.
  static BodyId id_of(const JPH::BodyID& body);
  static JPH::BodyID jolt_id_of(BodyId id);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace traceur
