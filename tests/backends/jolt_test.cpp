#include <Jolt/Jolt.h>  // must come before Jolt's other headers
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/RegisterTypes.h>
#include <gmock/gmock.h>

#include "backends/expect.hpp"
#include "traceur/backends/jolt_scene.hpp"

namespace traceur::testing {
namespace {

using ShapeRef = JPH::RefConst<JPH::Shape>;

JPH::Vec3 jolt(Vec3 v) { return {v.x, v.y, v.z}; }
JPH::RVec3 jolt_place(Point p) { return JPH::RVec3(jolt(Vec3(p))); }
JPH::Quat jolt(Quat q) { return JPH::Quat(q.x, q.y, q.z, q.w).Normalized(); }

struct Registration {
  Registration() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
  }
  ~Registration() {
    JPH::UnregisterTypes();
    delete std::exchange(JPH::Factory::sInstance, nullptr);
  }
};

ShapeRef shape_of(const TestPart& part) {
  switch (part.kind) {
    case TestPart::Kind::box:
      return new JPH::BoxShape(jolt(part.half_size));
    case TestPart::Kind::sphere:
      return new JPH::SphereShape(part.half_size.x);
    case TestPart::Kind::capsule:
      return new JPH::CapsuleShape(part.half_size.y, part.half_size.x);
    case TestPart::Kind::cylinder:
      return new JPH::CylinderShape(part.half_size.y, part.half_size.x);
    case TestPart::Kind::hull: {
      JPH::ConvexHullShapeSettings hull;
      for (const Vec3 point : part.points) hull.mPoints.push_back(jolt(point));
      return hull.Create().Get();
    }
    case TestPart::Kind::mesh: {
      JPH::TriangleList triangles;
      for (const auto& [a, b, c] : part.triangles) triangles.emplace_back(jolt(a), jolt(b), jolt(c));
      return JPH::MeshShapeSettings(triangles).Create().Get();
    }
    default:
      return JPH::HeightFieldShapeSettings(part.heights.data(), {-7.5F, 0, -7.5F}, {1, 1, 1}, TestPart::field_size)
          .Create()
          .Get();
  }
}

class JoltStage final : public TestStage {
 public:
  /// Layers 0 and 1 meet everything. Characters are in 2, which does not meet 3.
  JoltStage() {
    for (JPH::ObjectLayer layer = 0; layer < 4; ++layer) {
      broad_layers_.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(0));
      pairs_.EnableCollision(0, layer);
      pairs_.EnableCollision(1, layer);
    }
    system.Init(1024, 0, 1024, 1024, broad_layers_, every_layer_, pairs_);
  }

  JPH::BodyID put(const JPH::Shape* shape, Point position = {}, JPH::ObjectLayer layer = 0) {
    return bodies().CreateAndAddBody(
        {shape, jolt_place(position), JPH::Quat::sIdentity(), JPH::EMotionType::Static, layer},
        JPH::EActivation::DontActivate);
  }
  JPH::BodyInterface& bodies() { return system.GetBodyInterface(); }

  const Scene& scene() const override { return jolt_scene; }

  Result<BodyId> add(const TestBody& def) override {
    JPH::StaticCompoundShapeSettings compound;
    for (const TestPart& part : def.parts) {
      ShapeRef shape = shape_of(part);
      if (part.scale != Vec3(1.0F)) shape = new JPH::ScaledShape(shape, jolt(part.scale));
      compound.AddShape(jolt(part.offset), jolt(part.rotation), shape);
    }
    const JPH::EMotionType motion = def.mass > 0 ? JPH::EMotionType::Dynamic : JPH::EMotionType::Kinematic;
    JPH::BodyCreationSettings body(compound.Create().Get(), jolt_place(def.placement.position),
                                   jolt(def.placement.rotation), def.movable ? motion : JPH::EMotionType::Static,
                                   static_cast<JPH::ObjectLayer>(def.layers - 1));
    body.mIsSensor = def.sensor;
    body.mFriction = 0.5F;
    body.mUserData = def.surface * 2U + (def.climbable ? 0 : 1);
    if (def.mass > 0) body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = def.mass;
    const JPH::BodyID id = bodies().CreateAndAddBody(body, JPH::EActivation::Activate);
    return jolt_scene.sync().map([&] { return JoltScene::id_of(id); });
  }
  void remove(BodyId body) override {
    bodies().RemoveBody(JoltScene::jolt_id_of(body));
    bodies().DestroyBody(JoltScene::jolt_id_of(body));
    EXPECT_TRUE(jolt_scene.sync());
  }
  void move(BodyId body, const BodyPlacement& placement) override {
    bodies().SetPositionAndRotation(JoltScene::jolt_id_of(body), jolt_place(placement.position),
                                    jolt(placement.rotation), JPH::EActivation::DontActivate);
    jolt_scene.sync_motion();
  }
  bool simulate(std::span<const Push> pushes, float seconds) override {
    jolt_scene.apply(pushes);
    system.Update(seconds, 1, &memory_, &jobs_);
    return jolt_scene.sync().has_value();
  }

 private:
  static void describe(const JPH::Body& body, BodyTraits& traits) {
    traits.surface = static_cast<SurfaceTag>(body.GetUserData() / 2);
    traits.climbable = body.GetUserData() % 2 == 0;
  }

  Registration registration_;
  JPH::BroadPhaseLayerInterfaceTable broad_layers_{4, 1};
  JPH::ObjectVsBroadPhaseLayerFilter every_layer_;
  JPH::ObjectLayerPairFilterTable pairs_{4};
  JPH::TempAllocatorMalloc memory_;
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};

 public:
  JPH::PhysicsSystem system;
  JoltScene jolt_scene{system, {.character_layer = 2, .describe = describe}};
};

TEST(Jolt, Conforms) {
  EXPECT_EQ(expect_conformance([] { return std::make_unique<JoltStage>(); }), 0);
}

TEST(Jolt, EveryConvexShapeIsAsLargeAsJoltMakesIt) {
  JoltStage stage;
  JPH::ConvexHullShapeSettings coin({}, 0);
  for (int i = 0; i < 200; ++i) {
    coin.mPoints.push_back(jolt(direction_of_yaw(1.8F * static_cast<float>(i - i % 2)) * 9.0F + Vec3(0, i % 2, 0)));
  }
  const std::vector<ShapeRef> shapes{
      coin.Create().Get(), JPH::TaperedCapsuleShapeSettings(1, 0.2F, 0.7F).Create().Get(),
      JPH::TaperedCylinderShapeSettings(1, 0.2F, 2, 0).Create().Get(), new JPH::CylinderShape(1, 12, 0)};
  for (const ShapeRef& shape : shapes) {
    for (const JPH::Vec3 scale : {JPH::Vec3(1, 1, 1), JPH::Vec3(2, -2, 2)}) {
      SCOPED_TRACE(JPH::sSubShapeTypeNames[static_cast<int>(shape->GetSubType())]);
      const JPH::BodyID id = stage.put(new JPH::OffsetCenterOfMassShape(new JPH::ScaledShape(shape, scale), {1, 2, 3}));
      ASSERT_TRUE(stage.jolt_scene.sync());
      JPH::ConvexShape::SupportBuffer buffer;
      const auto* support = static_cast<const JPH::ConvexShape&>(*shape).GetSupportFunction(
          JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer, scale);
      expect_convex(stage.jolt_scene, [&](Vec3 way) {
        return (support->GetSupport(jolt(way)) + scale * shape->GetCenterOfMass()).Dot(jolt(way));
      });
      stage.remove(JoltScene::id_of(id));
    }
  }
}

TEST(Jolt, ReadsPlanesObeysThePairFilterAndUsesThreads) {
  JoltStage stage;
  stage.put(new JPH::PlaneShape(JPH::Plane({0, 1, 0}, -1)));
  stage.put(new JPH::EmptyShape);
  stage.put(new JPH::SphereShape(1), {3, 1, 2}, 1);
  stage.put(new JPH::SphereShape(1), {3, 9, 2}, 3);
  ASSERT_TRUE(stage.jolt_scene.sync());
  EXPECT_NEAR(height_at(stage.jolt_scene, 900, -900), 1, 1e-6);
  EXPECT_NEAR(height_at(stage.jolt_scene, 3, 2), 2, 1e-5);
  EXPECT_NEAR(height_at(stage.jolt_scene, 3, 2, {1}), 1, 1e-6);
  EXPECT_TRUE(check_scene(stage.jolt_scene));
  EXPECT_TRUE(expect_same_on_two_threads(stage.jolt_scene));
}

TEST(Jolt, FollowsEditsAndNamesWhatItCannotRead) {
  JoltStage stage;
  JPH::MutableCompoundShapeSettings settings;
  settings.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), new JPH::BoxShape({1, 1, 1}));
  const JPH::Ref<JPH::Shape> compound = settings.Create().Get();
  const JPH::BodyID id = stage.put(compound);
  ASSERT_TRUE(stage.jolt_scene.sync());
  const std::uint64_t revision = stage.jolt_scene.revision();
  ASSERT_TRUE(stage.jolt_scene.sync());
  EXPECT_EQ(stage.jolt_scene.revision(), revision);
  static_cast<JPH::MutableCompoundShape&>(*compound).ModifyShape(0, {0, 2, 0}, JPH::Quat::sIdentity());
  ASSERT_TRUE(stage.jolt_scene.sync());
  EXPECT_NE(stage.jolt_scene.revision(), revision);
  EXPECT_NEAR(height_at(stage.jolt_scene, 0, 0), 3, 1e-6);
  stage.bodies().SetShape(id, new JPH::BoxShape({1, 5, 1}), false, JPH::EActivation::DontActivate);

  const JPH::BodyID soft = stage.bodies().CreateAndAddSoftBody(
      {JPH::SoftBodySharedSettings::sCreateCube(2, 1), {9, 0, 0}, JPH::Quat::sIdentity(), 0},
      JPH::EActivation::Activate);
  const Result<> synced = stage.jolt_scene.sync();
  ASSERT_FALSE(synced);
  EXPECT_THAT(synced.error().message, ::testing::HasSubstr("soft body"));
  EXPECT_NEAR(height_at(stage.jolt_scene, 0, 0), 5, 1e-6);
  stage.bodies().SetObjectLayer(soft, 3);
  stage.bodies().RemoveBody(id);
  EXPECT_TRUE(stage.jolt_scene.sync());
  EXPECT_TRUE(std::isnan(height_at(stage.jolt_scene, 0, 0)));
}

}  // namespace
}  // namespace traceur::testing
