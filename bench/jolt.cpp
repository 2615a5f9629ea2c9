// The peer: Jolt's CharacterVirtual, set up and driven as in Jolt's character sample. Only the characters are stepped,
// so Jolt pays for no rigid-body work that Traceur does not do.
#include <Jolt/Jolt.h>  // must come before Jolt's other headers
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>

#include "bench.hpp"
#include "cli/terminal.hpp"

namespace traceur::bench {
namespace {

constexpr JPH::uint scratch_bytes = 10U << 20U;
// Metres a second, as in the sample. A character that rises more slowly is still on its ground.
constexpr float leaving_speed = 0.1F;

JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }

// Jolt's registry is the process's, so it is made once and kept.
void start_jolt() {
  if (JPH::Factory::sInstance != nullptr) return;
  JPH::RegisterDefaultAllocator();
  JPH::Factory::sInstance = new JPH::Factory;
  JPH::RegisterTypes();
}

JPH::ShapeSettings::ShapeResult level_shape(const Mesh& mesh, Point origin) {
  JPH::TriangleList triangles;
  for (const auto& corners : mesh.triangles) {
    const auto corner = [&](std::size_t i) { return to_jolt(Vec3(mesh.vertices[corners[i]] - origin)); };
    triangles.emplace_back(corner(0), corner(1), corner(2));
  }
  // This welds the vertices, so Jolt knows which edges are inside a surface and does not catch on them.
  return JPH::MeshShapeSettings(triangles).Create();
}

class JoltCrowd final : public Crowd {
 public:
  JoltCrowd(const BenchSetup& setup, Point origin, const JPH::Shape* level) : setup_(setup), origin_(origin) {
    layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
    system_.Init(1, 0, 16, 16, layers_, every_layer_, every_pair_);
    system_.GetBodyInterface().CreateAndAddBody(
        {level, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
        JPH::EActivation::DontActivate);
    system_.OptimizeBroadPhase();

    const ControllerSettings& body = setup.body;
    update_.mWalkStairsStepUp = to_jolt(world_up * body.step_height);
    update_.mStickToFloorStepDown = to_jolt(-world_up * body.step_height);
    JPH::CharacterVirtualSettings settings;
    settings.mMaxSlopeAngle = JPH::DegreesToRadians(body.max_slope);
    settings.mShape =
        new JPH::RotatedTranslatedShape(to_jolt(world_up * (body.height / 2)), JPH::Quat::sIdentity(),
                                        new JPH::CapsuleShape(body.height / 2 - body.radius, body.radius));
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -body.radius);
    for (std::size_t character = 0; character < setup.starts.size(); ++character) {
      runners_.push_back({new JPH::CharacterVirtual(&settings, start_of(character), JPH::Quat::sIdentity(), &system_)});
    }
  }

  void steer(std::size_t character, Vec2 heading) override {
    runners_[character].wanted = on_ground(heading) * setup_.body.run_speed;
  }

  double timed_step() override {
    const double start = cli::thread_seconds();
    for (Runner& runner : runners_) step(runner, 1 / setup_.tick_rate);
    return cli::thread_seconds() - start;
  }

  Point feet(std::size_t character) const override {
    const JPH::RVec3 feet = runners_[character].body->GetPosition();
    return origin_ + Point(feet.GetX(), feet.GetY(), feet.GetZ());
  }

  void put_back(std::size_t character) override {
    Runner& runner = runners_[character];
    runner.running = Vec3(0.0F);
    runner.body->SetPosition(start_of(character));
    runner.body->SetLinearVelocity(JPH::Vec3::sZero());
    runner.body->RefreshContacts({}, {}, {}, {}, scratch_);
  }

 private:
  struct Runner {
    JPH::Ref<JPH::CharacterVirtual> body;
    /// Metres a second, along the ground.
    Vec3 wanted{0.0F};
    Vec3 running{0.0F};
  };

  JPH::RVec3 start_of(std::size_t character) const {
    return JPH::RVec3(to_jolt(Vec3(setup_.starts[character] - origin_)));
  }

  void step(Runner& runner, float seconds) {
    const ControllerSettings& body = setup_.body;
    // Jolt leaves inertia to the game. With the same as Traceur's, the two crowds take much the same routes.
    const Vec3 change = runner.wanted - runner.running;
    runner.running +=
        at_most(change, (glm::dot(change, runner.running) < 0 ? body.braking : body.acceleration) * seconds);
    float rising = runner.body->GetLinearVelocity().GetY();
    const bool grounded = runner.body->GetGroundState() == JPH::CharacterVirtual::EGroundState::OnGround;
    if (grounded && rising < leaving_speed) rising = 0;
    rising = std::max(rising - body.gravity * seconds, -body.max_fall_speed);
    runner.body->SetLinearVelocity(to_jolt(runner.running + world_up * rising));
    runner.body->ExtendedUpdate(seconds, to_jolt(-world_up * body.gravity), update_, {}, {}, {}, {}, scratch_);
  }

  BenchSetup setup_;
  /// Jolt works in floats, so it gets the level about its own centre.
  Point origin_;
  JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
  JPH::ObjectVsBroadPhaseLayerFilter every_layer_;
  JPH::ObjectLayerPairFilter every_pair_;
  JPH::TempAllocatorImpl scratch_{scratch_bytes};
  JPH::PhysicsSystem system_;
  JPH::CharacterVirtual::ExtendedUpdateSettings update_;
  std::vector<Runner> runners_;
};

}  // namespace

Result<std::unique_ptr<Crowd>> jolt_crowd(const BenchSetup& setup) {
  if (!JPH::VerifyJoltVersionID())
    return fail("this program was compiled with other JPH_ definitions than Jolt itself");
  start_jolt();
  const Point origin = (setup.scene.bounds().low + setup.scene.bounds().high) / 2.0;
  const JPH::ShapeSettings::ShapeResult level = level_shape(setup.mesh, origin);
  if (level.HasError()) return fail(std::string("Jolt cannot use the level: ") + level.GetError().c_str());
  return std::make_unique<JoltCrowd>(setup, origin, level.Get());
}

}  // namespace traceur::bench
