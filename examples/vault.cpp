// Builds a level in code, and runs a character over a box.
#include <cstdio>
#include <string>

#include <traceur/backends/mesh_scene.hpp>
#include <traceur/world/world.hpp>

namespace {
int report(const traceur::Error& error) {
  std::fprintf(stderr, "%s\n", error.message.c_str());
  return 1;
}
}  // namespace

int main() {
  traceur::Mesh level;
  level.add_box({{-10, -1, -10}, {10, 0, 20}});  // the floor
  level.add_box({{-1, 0, 4}, {1, 1, 5}});        // a box, 1 m high and 1 m deep

  traceur::MeshScene scene;
  if (const auto body = scene.add_body(level); !body) return report(body.error());
  auto world = traceur::World::create(scene, {.tick_rate = 60});
  if (!world) return report(world.error());
  const auto hero = world->spawn({.position = {0, 0, 0}});
  if (!hero) return report(hero.error());

  // Run along +Z with the traverse button held. An input holds until it is replaced.
  if (const auto set = world->set_input(*hero, {.move = {0, 1}, .traverse = true}); !set) return report(set.error());
  for (int tick = 0; tick < 180; ++tick) {
    world->step();
    for (const traceur::Event& event : world->events()) {
      if (event.kind == traceur::EventKind::refusal) std::puts(traceur::describe(event.refusal).c_str());
      if (event.kind != traceur::EventKind::move_start) continue;
      std::printf("%s at z = %.1f\n", std::string(event.name.view()).c_str(), event.place.z);
    }
  }
  const traceur::Point feet = world->character(*hero)->motion.position;
  std::printf("ended at z = %.1f\n", feet.z);
  return feet.z > 5 ? 0 : 1;
}
