// A character in a game's own Bullet world. It pushes a light crate, and vaults a heavy one.
#include <btBulletDynamicsCommon.h>

#include <cstdio>
#include <deque>
#include <string>

#include <traceur/backends/bullet_scene.hpp>
#include <traceur/world/world.hpp>

namespace {
int report(const traceur::Error& error) {
  std::fprintf(stderr, "%s\n", error.message.c_str());
  return 1;
}
}  // namespace

int main() {
  // What the game has already.
  btStaticPlaneShape ground({0, 1, 0}, 0);
  btBoxShape box({0.5F, 0.5F, 0.5F});
  std::deque<btRigidBody> bodies;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broad_phase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld physics(&dispatcher, &broad_phase, &solver, &configuration);
  const auto add = [&](btCollisionShape& shape, float mass, const btVector3& position) -> btRigidBody& {
    btVector3 inertia(0, 0, 0);
    shape.calculateLocalInertia(mass, inertia);
    btRigidBody& body = bodies.emplace_back(mass, nullptr, &shape, inertia);
    body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), position));
    physics.addRigidBody(&body);
    return body;
  };
  add(ground, 0, {0, 0, 0});
  const btRigidBody& light = add(box, 20, {0, 0.5F, 2});
  add(box, 200, {5, 0.5F, 4});

  traceur::BulletScene scene(physics);
  if (const auto synced = scene.sync(); !synced) return report(synced.error());
  auto world = traceur::World::create(scene);
  if (!world) return report(world.error());
  for (const bool traverse : {false, true}) {
    const auto set = world->spawn({.position = {traverse ? 5 : 0, 0, 0}}).and_then([&](traceur::CharacterId id) {
      return world->set_input(id, {.move = {0, 1}, .traverse = traverse});
    });
    if (!set) return report(set.error());
  }

  for (int tick = 0; tick < 180; ++tick) {
    physics.stepSimulation(world->tick_seconds(), 0);
    if (const auto synced = scene.sync(); !synced) return report(synced.error());
    world->step();
    scene.apply(world->pushes());

    for (const traceur::Event& event : world->events()) {
      if (event.kind == traceur::EventKind::move_start) std::puts(std::string(event.name.view()).c_str());
    }
  }
  std::printf("the light crate went to z = %.0f\n", light.getCenterOfMassPosition().z());
  return 0;
}
