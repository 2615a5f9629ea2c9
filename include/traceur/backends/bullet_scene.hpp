// A Scene of the bodies in a Bullet world.
#pragma once

#include <functional>

#include "traceur/backends/host_scene.hpp"
#include "traceur/core/result.hpp"

class btCollisionObject;
class btCollisionWorld;

namespace traceur {

/// Which bodies count, and how to read them.
struct BulletSceneDef {
  /// The collision group that characters are in: btBroadphaseProxy::CharacterFilter. A body whose mask lacks it is
  /// left out. A body's own group is its layers, so a character's Filter acts as its mask.
  int character_group = 32;
  /// Called by sync() for each body that is not a sensor, to change what the filters have made of it. May be empty.
  std::function<void(const btCollisionObject&, BodyTraits&)> describe;
  /// Turns the host's axes into Traceur's: rotation_about({1, 0, 0}, -90) for a host with +Z up. Both use metres.
  Quat axes{1.0F, 0.0F, 0.0F, 0.0F};
  /// Metres that an endless plane reaches each way from its body.
  double plane_reach = 2000;
  /// True lets a World use its threads. They never touch Bullet's broad phase, but they do read its meshes and height
  /// fields at once, which is safe unless a btStridingMeshInterface of yours writes when it is locked for reading.
  bool thread_safe = false;
};

/// Call its own functions from one thread, while neither Bullet nor a World is stepping. It reads meshes and height
/// fields in place, so after deleting a shape, sync() before the next query.
class BulletScene final : public HostScene {
 public:
  /// `world` must outlive it. It is empty until the first sync().
  explicit BulletScene(btCollisionWorld& world, BulletSceneDef def = {});
  ~BulletScene() override;

  /// Reads every body, and follows whatever was added, removed, moved or changed. It fails for as long as there is a
  /// solid body that it cannot read; what it cannot read is left out, and all the rest is in.
  Result<> sync();
  /// Reads only where the movable bodies are: for a tick on which no body was added, removed or changed.
  void sync_motion();
  /// Has the next sync() read the shape of `object` again, after its vertices or heights were edited in place.
  void reshaped(const btCollisionObject& object);
  /// Gives World::pushes() to the bodies as impulses, and wakes them. Call it once between two steps of Bullet.
  void apply(std::span<const Push> pushes);

  /// None for an object that was left out.
  BodyId id_of(const btCollisionObject& object) const;
  /// Null for a body that had gone by the last sync().
  btCollisionObject* object_of(BodyId id) const;

  bool is_thread_safe() const override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace traceur
