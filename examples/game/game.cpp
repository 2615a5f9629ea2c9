// A game's own loop, with a character who vaults a box. docs/start/getting-started.md goes through it.
#include <cstdio>
#include <string>
#include <traceur/backends/mesh_scene.hpp>
#include <traceur/view/interpolation.hpp>
#include <traceur/view/tick_clock.hpp>
#include <traceur/world/world.hpp>

namespace {

int report(const traceur::Error& error) {
  std::fprintf(stderr, "%s\n", error.message.c_str());
  return 1;
}

void react(const traceur::Event& event) {
  if (event.kind == traceur::EventKind::move_start) std::printf("%s!\n", std::string(event.name.view()).c_str());
  if (event.kind == traceur::EventKind::refusal) std::puts(traceur::describe(event.refusal).c_str());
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
  if (const auto posed = world->set_posing(*hero, traceur::Posing{}); !posed) return report(posed.error());

  traceur::TickClock clock(world->tick_seconds());
  traceur::Interpolator shown;
  shown.take(*world, *hero);
  for (int frame = 1; frame <= 3 * 144; ++frame) {
    const traceur::Input input{.move = {0, 1}, .traverse = true};  // your stick and your button
    if (const auto set = world->set_input(*hero, input); !set) return report(set.error());

    for (int due = clock.advance(1.0 / 144); due > 0; --due) {  // your frame's seconds
      world->step();
      shown.take(*world, *hero);
      for (const traceur::Event& event : world->events()) react(event);
    }

    const traceur::Appearance body = shown.at(clock.blend());  // for your renderer
    if (frame % 144 == 0) std::printf("after %d s, z = %.0f\n", frame / 144, body.position.z);
  }
}
