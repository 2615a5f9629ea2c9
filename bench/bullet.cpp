// The peer: Bullet's btKinematicCharacterController, with ghost objects as in Bullet's character demo. Only the
// controllers and the broad phase are stepped, so Bullet pays for no rigid-body work that Traceur does not do.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <deque>

#include "bench.hpp"
#include "cli/terminal.hpp"

namespace traceur::bench {
namespace {

// Metres, as in the demo. Among detailed props, the default of 0.04 makes Bullet much slower.
constexpr btScalar allowed_penetration = 0.0001F;

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

class BulletCrowd final : public Crowd {
 public:
  explicit BulletCrowd(const BenchSetup& setup)
      : setup_(setup),
        origin_((setup.scene.bounds().low + setup.scene.bounds().high) / 2.0),
        capsule_(setup.body.radius, setup.body.height - 2 * setup.body.radius) {
    broad_phase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    world_.getDispatchInfo().m_allowedCcdPenetration = allowed_penetration;
    add_level();
    for (std::size_t character = 0; character < setup.starts.size(); ++character) {
      btPairCachingGhostObject& ghost = ghosts_.emplace_back();
      ghost.setCollisionShape(&capsule_);
      ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
      auto& controller = controllers_.emplace_back(&ghost, &capsule_, setup.body.step_height, to_bullet(world_up));
      controller.setGravity(to_bullet(-world_up * setup.body.gravity));
      controller.setMaxSlope(btRadians(setup.body.max_slope));
      controller.setFallSpeed(setup.body.max_fall_speed);
      enter(character);
    }
    walks_.resize(setup.starts.size(), Vec3(0.0F));
  }

  void steer(std::size_t character, Vec2 heading) override {
    walks_[character] = on_ground(heading) * (setup_.body.run_speed / setup_.tick_rate);
    controllers_[character].setWalkDirection(to_bullet(walks_[character]));
  }

  double timed_step() override {
    const double start = cli::thread_seconds();
    // Each controller moves its own box in the broad phase.
    for (btKinematicCharacterController& controller : controllers_)
      controller.updateAction(&world_, 1 / setup_.tick_rate);
    world_.computeOverlappingPairs();
    return cli::thread_seconds() - start;
  }

  Point feet(std::size_t character) const override {
    const btVector3& centre = ghosts_[character].getWorldTransform().getOrigin();
    return origin_ + Point(centre.x(), centre.y() - setup_.body.height / 2, centre.z());
  }

  // reset() empties the ghost's pairs, and only entering the world again brings them back.
  void put_back(std::size_t character) override {
    world_.removeCollisionObject(&ghosts_[character]);
    controllers_[character].reset(&world_);
    enter(character);
    controllers_[character].setWalkDirection(to_bullet(walks_[character]));
  }

 private:
  void add_level() {
    for (const Point& vertex : setup_.mesh.vertices) triangles_.findOrAddVertex(to_bullet(vertex - origin_), false);
    for (const auto& [a, b, c] : setup_.mesh.triangles) {
      triangles_.addTriangleIndices(static_cast<int>(a), static_cast<int>(b), static_cast<int>(c));
    }
    // The compressed tree, which Bullet's demos use, has 21 bits for the number of a triangle.
    const bool compressed = setup_.mesh.triangles.size() < (std::size_t{1} << 21U);
    shape_ = std::make_unique<btBvhTriangleMeshShape>(&triangles_, compressed);
    level_.setCollisionShape(shape_.get());
    world_.addCollisionObject(&level_, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
  }

  void enter(std::size_t character) {
    // This also undoes the turn that the controller gives its ghost for an up axis other than Z.
    controllers_[character].warp(
        to_bullet(Vec3(setup_.starts[character] - origin_) + world_up * (setup_.body.height / 2)));
    world_.addCollisionObject(&ghosts_[character], btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
  }

  BenchSetup setup_;
  /// Bullet works in floats, so it gets the level about its own centre.
  Point origin_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btGhostPairCallback ghost_pairs_;
  btDbvtBroadphase broad_phase_;
  btCapsuleShape capsule_;
  btTriangleMesh triangles_;
  std::unique_ptr<btBvhTriangleMeshShape> shape_;
  btCollisionObject level_;
  std::deque<btPairCachingGhostObject> ghosts_;
  std::deque<btKinematicCharacterController> controllers_;
  /// Metres a tick.
  std::vector<Vec3> walks_;
  /// Last, because its destructor uses the rest.
  btCollisionWorld world_{&dispatcher_, &broad_phase_, &configuration_};
};

}  // namespace

std::unique_ptr<Crowd> bullet_crowd(const BenchSetup& setup) { return std::make_unique<BulletCrowd>(setup); }

}  // namespace traceur::bench
