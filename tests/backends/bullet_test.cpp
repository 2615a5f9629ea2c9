#include <BulletCollision/CollisionShapes/btBox2dShape.h>
#include <BulletCollision/CollisionShapes/btConvex2dShape.h>
#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btMinkowskiSumShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <btBulletDynamicsCommon.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "backends/expect.hpp"
#include "traceur/backends/bullet_scene.hpp"
#include "traceur/world/world.hpp"

namespace traceur::testing {
namespace {

btVector3 bt(Vec3 v) { return {v.x, v.y, v.z}; }
btTransform bt(Vec3 position, Quat turn) { return btTransform({turn.x, turn.y, turn.z, turn.w}, bt(position)); }

class BulletStage final : public TestStage {
 public:
  explicit BulletStage(BulletSceneDef def = {.thread_safe = true}) : bullet(world, described(std::move(def))) {}
  ~BulletStage() override {
    while (world.getNumCollisionObjects() > 0) world.removeCollisionObject(world.getCollisionObjectArray()[0]);
  }

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    const std::shared_ptr<T> made(new T(std::forward<Arguments>(arguments)...));
    owned_.push_back(made);
    return made.get();
  }

  btRigidBody* put(btCollisionShape* shape, Vec3 position = {}, float mass = 0, int group = 1, int mask = -1) {
    btVector3 inertia(0, 0, 0);
    if (mass > 0) shape->calculateLocalInertia(mass, inertia);
    auto* body = make<btRigidBody>(mass, nullptr, shape, inertia);
    body->setCenterOfMassTransform(bt(position, {1, 0, 0, 0}));
    body->setFriction(0.7F);
    body->setUserIndex(0);
    world.addRigidBody(body, group, mask);
    return body;
  }

  btTriangleMesh* mesh_of(std::span<const std::array<Vec3, 3>> triangles) {
    auto* mesh = make<btTriangleMesh>();
    for (const auto& [a, b, c] : triangles) mesh->addTriangle(bt(a), bt(b), bt(c));
    return mesh;
  }

  const Scene& scene() const override { return bullet; }

  Result<BodyId> add(const TestBody& def) override {
    btCollisionShape* shape = nullptr;
    auto* compound = make<btCompoundShape>();
    for (const TestPart& part : def.parts) {
      Vec3 centre(0.0F);
      shape = shape_of(part, centre);
      compound->addChildShape(bt(part.offset + part.rotation * (part.scale * centre), part.rotation), shape);
    }
    if (def.parts.size() > 1 || !(compound->getChildTransform(0) == btTransform::getIdentity())) shape = compound;
    btRigidBody* body = put(shape, {}, def.mass, static_cast<int>(def.layers));
    body->setCenterOfMassTransform(bt(def.placement.position, def.placement.rotation));
    body->setUserIndex(def.surface * 2 + (def.climbable ? 0 : 1));
    body->setCollisionFlags(body->getCollisionFlags() | (def.sensor ? btCollisionObject::CF_NO_CONTACT_RESPONSE : 0) |
                            (def.movable && def.mass == 0 ? btCollisionObject::CF_KINEMATIC_OBJECT : 0));
    return bullet.sync().map([&] { return bullet.id_of(*body); });
  }
  std::optional<Result<BodyId>> add_other_shape(std::size_t number) override {
    const std::array<std::array<Vec3, 3>, 2> wedge{
        {{{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}}, {{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}}}}};
    auto* line = make<btBU_Simplex1to4>(btVector3(0, 0, 0), btVector3(1, 0, 0));
    line->setMargin(0);
    const std::array<btCollisionShape*, 8> shapes{
        make<btConvexTriangleMeshShape>(mesh_of(wedge)),
        make<btConvexPointCloudShape>(make<std::vector<btVector3>>(1, btVector3(1, 0, 0))->data(), 1,
                                      btVector3(1, 1, 1)),
        make<btBox2dShape>(btVector3(1, 1, 0)),
        make<btConvex2dShape>(make<btConeShape>(1.0F, 1.0F)),
        make<btConvexHullShape>(),
        make<btSphereShape>(0.0F),
        make<btGImpactMeshShape>(mesh_of(wedge)),
        line};
    if (number >= shapes.size()) return std::nullopt;
    btRigidBody* body = put(shapes[number]);
    const Result<> synced = bullet.sync();
    EXPECT_TRUE(synced || number >= 4) << number;
    if (!synced) world.removeCollisionObject(body);
    return synced.map([&] { return bullet.id_of(*body); });
  }
  void remove(BodyId body) override {
    world.removeCollisionObject(bullet.object_of(body));
    EXPECT_TRUE(bullet.sync());
  }
  void move(BodyId body, const BodyPlacement& placement) override {
    bullet.object_of(body)->setWorldTransform(bt(placement.position, placement.rotation));
    bullet.sync_motion();
  }
  bool simulate(std::span<const Push> pushes, float seconds) override {
    bullet.apply(pushes);
    world.stepSimulation(seconds, 0);
    return bullet.sync().has_value();
  }

 private:
  static BulletSceneDef described(BulletSceneDef def) {
    def.describe = [](const btCollisionObject& object, BodyTraits& traits) {
      traits.surface = static_cast<SurfaceTag>(object.getUserIndex() / 2);
      traits.climbable = object.getUserIndex() % 2 == 0;
    };
    return def;
  }

  btCollisionShape* shape_of(const TestPart& part, Vec3& centre) {
    btCollisionShape* shape = nullptr;
    switch (part.kind) {
      case TestPart::Kind::box:
        shape = make<btBoxShape>(bt(part.half_size));
        break;
      case TestPart::Kind::sphere:
        shape = make<btSphereShape>(part.half_size.x);
        break;
      case TestPart::Kind::capsule:
        shape = make<btCapsuleShape>(part.half_size.x, 2 * part.half_size.y);
        break;
      case TestPart::Kind::cylinder:
        shape = make<btCylinderShape>(bt(part.half_size));
        break;
      case TestPart::Kind::hull:
        shape = make<btConvexHullShape>(&part.points[0].x, static_cast<int>(part.points.size()), int{sizeof(Vec3)});
        shape->setMargin(0);
        break;
      case TestPart::Kind::mesh:
        shape = make<btBvhTriangleMeshShape>(mesh_of(part.triangles), true);
        if (part.scale == Vec3(1.0F)) return shape;
        return make<btScaledBvhTriangleMeshShape>(static_cast<btBvhTriangleMeshShape*>(shape), bt(part.scale));
      case TestPart::Kind::height_field: {
        const auto [low, high] = std::ranges::minmax(part.heights);
        centre.y = (low + high) / 2;
        shape = make<btHeightfieldTerrainShape>(TestPart::field_size, TestPart::field_size,
                                                make<std::vector<float>>(part.heights)->data(), low, high, 1, false);
      }
    }
    shape->setLocalScaling(bt(part.scale));
    return shape;
  }

  std::vector<std::shared_ptr<void>> owned_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;

 public:
  btDiscreteDynamicsWorld world{&dispatcher_, &broad_phase_, &solver_, &configuration_};
  BulletScene bullet;
};

const std::array<std::array<Vec3, 3>, 2> square{
    {{{{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}}}, {{{-9, 0, -9}, {9, 0, 9}, {9, 0, -9}}}}};

TEST(Bullet, Conforms) {
  EXPECT_EQ(expect_conformance([] { return std::make_unique<BulletStage>(); }), 0);
}

TEST(Bullet, EveryConvexShapeIsAsLargeAsBulletMakesIt) {
  BulletStage stage;
  const std::array<btVector3, 4> points{{{-1, 0, 0}, {1, 0.2F, 0}, {0, 1, 0.3F}, {0, 0, 1}}};
  const std::array radii{0.3F, 0.5F, 0.2F};
  auto* hull = stage.make<btConvexHullShape>(&points[0].x(), 4);
  auto* stretched = stage.make<btConvexHullShape>(&points[0].x(), 4);
  stretched->setLocalScaling({-2, 1, 0.5F});
  auto* egg = stage.make<btMultiSphereShape>(points.data(), radii.data(), 1);
  egg->setLocalScaling({3, 1, 2});
  const std::array<std::array<Vec3, 3>, 2> corners{
      {{{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}}, {{{0, 0, 0}, {0, 2, 0}, {1, 0, 1}}}}};
  const std::vector<btConvexShape*> shapes{hull,
                                           stage.make<btConvexTriangleMeshShape>(stage.mesh_of(corners)),
                                           stretched,
                                           egg,
                                           stage.make<btCapsuleShapeX>(0.4F, 2.0F),
                                           stage.make<btCapsuleShapeZ>(0.4F, 2.0F),
                                           stage.make<btCylinderShapeX>(btVector3(2, 0.5F, 0.5F)),
                                           stage.make<btCylinderShapeZ>(btVector3(3, 3, 0.5F)),
                                           stage.make<btConeShape>(1.0F, 2.0F),
                                           stage.make<btConeShapeZ>(0.5F, 1.0F),
                                           stage.make<btMultiSphereShape>(points.data(), radii.data(), 3),
                                           stage.make<btUniformScalingShape>(hull, 3.0F),
                                           stage.make<btUniformScalingShape>(stage.make<btSphereShape>(1.0F), 2.0F),
                                           stage.make<btBU_Simplex1to4>(points[0], points[1], points[2], points[3]),
                                           stage.make<btTriangleShape>(points[0], points[1], points[2]),
                                           stage.make<btMinkowskiSumShape>(hull, stage.make<btSphereShape>(0.3F))};
  for (btConvexShape* shape : shapes) {
    SCOPED_TRACE(shape->getName());
    btRigidBody* body = stage.put(shape);
    ASSERT_TRUE(stage.bullet.sync());
    // A cylinder's margin lies inside it, and rounds only its rims.
    if (shape->getShapeType() == CYLINDER_SHAPE_PROXYTYPE) shape->setMargin(0);
    expect_convex(stage.bullet, [&](Vec3 way) {
      // Bullet's answer for a stretched sphere is on its surface, but is not the furthest point.
      if (shape == egg) return -3 * way.x + radii[0] * glm::length(way * Vec3(3, 1, 2));
      return shape->localGetSupportingVertexWithoutMargin(bt(way)).dot(bt(way)) + shape->getMargin();
    });
    stage.world.removeCollisionObject(body);
  }
}

TEST(Bullet, ACharacterVaultsAHullWithAMarginOnAPlane) {
  BulletStage stage;
  stage.put(stage.make<btStaticPlaneShape>(btVector3(0, 1, 0), 2.0F));
  auto* hull = stage.make<btConvexHullShape>();
  for (int i = 0; i < 8; ++i) hull->addPoint({i % 2 == 0 ? -2.0F : 2.0F, i / 2 % 2 == 0 ? 0 : 1.0F, i < 4 ? 0 : 1.0F});
  stage.put(hull, {1500, 2, 4});
  ASSERT_TRUE(stage.bullet.sync());
  EXPECT_NEAR(height_at(stage.bullet, 1500, 4.5), 3.04, 1e-4);
  EXPECT_TRUE(check_scene(stage.bullet));
  World world = World::create(stage.bullet).value();
  const CharacterId hero = world.spawn({.position = {1500, 3, 0}}).value();
  ASSERT_TRUE(world.set_input(hero, {.move = {0, 1}, .traverse = true}));
  bool vaulted = false;
  for (int tick = 0; tick < 180; ++tick) {
    world.step();
    vaulted = vaulted || world.character(hero)->state == State::vault;
  }
  EXPECT_TRUE(vaulted);
  EXPECT_GT(world.character(hero)->motion.position.z, 10);
  EXPECT_NEAR(world.character(hero)->motion.position.y, 2, 0.003);
}

TEST(Bullet, ReadsGImpactMeshesAndNamesWhatItCannotRead) {
  BulletStage stage;
  auto* mesh = stage.make<btGImpactMeshShape>(stage.mesh_of(square));
  mesh->setLocalScaling({2, 1, 1});
  mesh->updateBound();
  stage.put(mesh, {0, 1, 0});
  stage.put(stage.make<btEmptyShape>());
  ASSERT_TRUE(stage.bullet.sync());
  EXPECT_NEAR(height_at(stage.bullet, 17, 3), 1, 1e-6);

  struct Fog final : btEmptyShape {
    Fog() { m_shapeType = CUSTOM_CONCAVE_SHAPE_TYPE; }
    const char* getName() const override { return "Fog"; }
  };
  btRigidBody* fog = stage.put(stage.make<Fog>(), {1, 2, 3});
  for (int again = 0; again < 2; ++again) {
    const Result<> synced = stage.bullet.sync();
    ASSERT_FALSE(synced);
    EXPECT_THAT(synced.error().message,
                ::testing::HasSubstr("(1.00, 2.00, 3.00) was left out, because its shape, Fog"));
  }
  EXPECT_NEAR(height_at(stage.bullet, 17, 3), 1, 1e-6);
  fog->getBroadphaseHandle()->m_collisionFilterMask = 0;
  EXPECT_TRUE(stage.bullet.sync());
}

TEST(Bullet, AMirroredMeshStillFacesOutward) {
  BulletStage stage;
  auto* mesh = stage.make<btBvhTriangleMeshShape>(stage.mesh_of(square), true);
  stage.put(stage.make<btScaledBvhTriangleMeshShape>(mesh, btVector3(-1, 1, 1)));
  ASSERT_TRUE(stage.bullet.sync());
  TriangleCache cache;
  EXPECT_FALSE(Surroundings(stage.bullet, {}, Point(0.0), cache, cache).ray({1, 1, 2}, {0, -2, 0}).value().from_behind);
}

TEST(Bullet, ObeysGroupsAndMasks) {
  BulletStage stage;
  auto* box = stage.make<btBoxShape>(btVector3(1, 1, 1));
  stage.put(box, {0, 0, 0}, 0, btBroadphaseProxy::StaticFilter);
  stage.put(box, {0, 3, 0}, 0, btBroadphaseProxy::DebrisFilter);
  btRigidBody* shy = stage.put(box, {0, 6, 0}, 0, 1, ~btBroadphaseProxy::CharacterFilter);
  ASSERT_TRUE(stage.bullet.sync());
  EXPECT_NEAR(height_at(stage.bullet, 0, 0), 4, 1e-6);
  EXPECT_NEAR(height_at(stage.bullet, 0, 0, {~std::uint32_t{btBroadphaseProxy::DebrisFilter}}), 1, 1e-6);
  EXPECT_FALSE(stage.bullet.id_of(*shy));
}

TEST(Bullet, FollowsEditsAndKeepsItsRevisionWithoutThem) {
  BulletStage stage;
  auto* compound = stage.make<btCompoundShape>();
  auto* box = stage.make<btBoxShape>(btVector3(1, 1, 1));
  for (const float y : {-20.0F, 0.0F, 20.0F}) compound->addChildShape(bt({y, y, 0}, {1, 0, 0, 0}), box);
  btRigidBody* body = stage.put(compound);
  std::vector<float> heights(16, 0.0F);
  btRigidBody* field =
      stage.put(stage.make<btHeightfieldTerrainShape>(4, 4, heights.data(), -5.0F, 5.0F, 1, false), {0, 0, 30});
  stage.put(stage.make<btSphereShape>(1.0F), {50, 0, 0}, 1);
  ASSERT_TRUE(stage.bullet.sync());
  auto has_changed = [&, last = stage.bullet.revision()]() mutable {
    EXPECT_TRUE(stage.simulate({}, 0.01F));
    return std::exchange(last, stage.bullet.revision()) != stage.bullet.revision();
  };
  EXPECT_FALSE(has_changed());
  compound->updateChildTransform(1, bt({0, 2, 0}, {1, 0, 0, 0}));
  EXPECT_TRUE(has_changed());
  EXPECT_NEAR(height_at(stage.bullet, 0, 0), 3, 1e-6);
  body->setWorldTransform(bt({0, 1, 0}, {1, 0, 0, 0}));
  EXPECT_TRUE(has_changed());
  EXPECT_NEAR(height_at(stage.bullet, 0, 0), 4, 1e-6);
  std::ranges::fill(heights, 2.0F);
  stage.bullet.reshaped(*field);
  EXPECT_TRUE(has_changed());
  EXPECT_NEAR(height_at(stage.bullet, 0, 30), 2, 1e-6);
  EXPECT_FALSE(has_changed());
  body->setWorldTransform(bt({NAN, 0, 0}, {1, 0, 0, 0}));
  EXPECT_FALSE(stage.bullet.sync());
  EXPECT_TRUE(check_scene(stage.bullet));
}

TEST(Bullet, PushesInAWorldWithZUp) {
  BulletStage stage({.axes = rotation_about({1, 0, 0}, -90)});
  stage.world.setGravity({0, 0, -10});
  stage.put(stage.make<btStaticPlaneShape>(btVector3(0, 0, 1), 0.0F));
  btRigidBody* crate = stage.put(stage.make<btBoxShape>(btVector3(0.5F, 0.5F, 0.5F)), {0, -2, 0.5F}, 10);
  btRigidBody* ball = stage.put(stage.make<btSphereShape>(0.11F), {5, -2, 0.11F}, 0.4F);
  ASSERT_TRUE(stage.bullet.sync());
  World world = World::create(stage.bullet).value();
  for (const double x : {0, 5}) ASSERT_TRUE(world.set_input(*world.spawn({.position = {x, 0, 0}}), {.move = {0, 1}}));
  for (int tick = 0; tick < 120; ++tick) {
    ASSERT_TRUE(stage.simulate(world.pushes(), world.tick_seconds()));
    world.step();
    ASSERT_LT(ball->getLinearVelocity().length(), 6);
  }
  EXPECT_LT(crate->getCenterOfMassPosition().y(), -6);
  EXPECT_NEAR(crate->getCenterOfMassPosition().z(), 0.5, 0.02);
  EXPECT_GT(ball->getCenterOfMassPosition().distance({5, -2, 0}), 2);
}

TEST(Bullet, UsesThreadsOnlyWhenAllowed) {
  for (const bool allowed : {false, true}) {
    BulletStage stage({.thread_safe = allowed});
    stage.put(stage.make<btBvhTriangleMeshShape>(stage.mesh_of(square), true));
    stage.put(stage.make<btCylinderShape>(btVector3(1, 1, 1)), {3, 0, 2});
    ASSERT_TRUE(stage.bullet.sync());
    EXPECT_EQ(expect_same_on_two_threads(stage.bullet), allowed);
  }
}

}  // namespace
}  // namespace traceur::testing
