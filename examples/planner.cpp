// The probe and the planner alone, for a game that keeps its own controller and its own animation.
#include <cstdio>
#include <string>
#include <traceur/backends/mesh_scene.hpp>
#include <traceur/traversal/planner.hpp>

int main() {
  traceur::Mesh level;
  level.add_box({{-10, -1, -10}, {10, 0, 20}});
  level.add_box({{-1, 0, 4}, {1, 1, 5}});  // a box
  level.add_box({{3, 0, 4}, {6, 4, 5}});   // a high wall
  traceur::MeshScene scene;
  if (!scene.add_body(level)) return 1;

  const traceur::ControllerSettings body;  // your capsule's size
  const traceur::MoveTable moves = traceur::default_move_table();
  traceur::TriangleCache cache;
  for (const traceur::Point feet : {traceur::Point(0, 0, 2.5), traceur::Point(4.5, 0, 2.5)}) {
    traceur::Surroundings nearby(scene, {}, feet, cache, cache);
    const traceur::MotionState state{.position = feet, .velocity = {0, 0, 4}, .grounded = true};
    const traceur::Decision decision = traceur::plan_move(body, moves, state, {.move = {0, 1}}, nearby);
    if (!decision.plan) {
      std::puts(traceur::describe(decision.refusals[0]).c_str());
      continue;
    }
    const traceur::Plan& plan = *decision.plan;
    const traceur::Point end = plan.origin + traceur::Point(plan.path.back().position);
    std::printf("%s over %.2f m, to z = %.0f\n", std::string(name_of(plan.kind)).c_str(),
                decision.obstacle->top->height, end.z);
  }
}
