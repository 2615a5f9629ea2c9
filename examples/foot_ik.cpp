// Foot IK alone, on a game's own skeleton.
#include <cstdio>
#include <traceur/backends/mesh_scene.hpp>
#include <traceur/pose/foot_placer.hpp>

namespace {

// Your animation gives these, on a level floor.
traceur::Leg animated_leg(float x) {
  return {.hip = {{x, 0.92F, 0}},
          .knee = {{x, 0.5F, 0.04F}},
          .ankle = {{x, 0.08F, 0}},
          .heel = {x, 0, -0.06F},
          .toe = {x, 0, 0.2F}};
}

}  // namespace

int main() {
  traceur::Mesh level;
  level.add_box({{-5, -1, -5}, {5, 0, 5}});
  level.add_box({{0, 0, -5}, {5, 0.2, 5}});  // a kerb, under the left foot
  traceur::MeshScene scene;
  if (!scene.add_body(level)) return 1;

  const traceur::Point feet{0, 0.2, 0};  // where your controller stands
  traceur::TriangleCache cache;
  traceur::FootPlacer placer;  // one for each character, kept from frame to frame

  std::array legs{animated_leg(0.1F), animated_leg(-0.1F)};
  traceur::Surroundings nearby(scene, {}, feet, cache, cache);
  const traceur::FootIk fit = placer.place({}, feet, true, 1.0F / 60, nearby, legs);
  std::printf("the pelvis moves %.2f m, and the soles are %.2f m apart in height\n", fit.pelvis_offset.y,
              legs[0].heel.y - legs[1].heel.y);
}
