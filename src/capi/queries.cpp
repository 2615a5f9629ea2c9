// Raycasts, sweeps and overlaps against a scene.
#include "capi/objects.hpp"
#include "traceur/collision/long_ray.hpp"

using namespace traceur;
using namespace traceur::capi;

traceur_hit capi::hit_out(const SceneObject& scene, const Surroundings& level, const std::optional<Hit>& hit) {
  if (!hit) return {};
  return {.hit = 1,
          .fraction = hit->fraction,
          .point = out(level.to_world(hit->point)),
          .body = scene.out(hit->source.body),
          .normal = out(hit->normal),
          .face_normal = out(hit->face_normal),
          .depth = hit->depth,
          .surface = hit->source.surface,
          .climbable = out(hit->source.climbable)};
}

Capsule capi::local_capsule(const Surroundings& level, const WorldCapsule& capsule) {
  return {level.to_local(capsule.a), level.to_local(capsule.b), capsule.radius};
}

traceur_status traceur_scene_cast_ray(traceur_scene_id scene, traceur_point from, traceur_point to, uint32_t layers,
                                      traceur_ray_hit* hit, uint32_t size) {
  return guarded([&] {
    const Output output(hit, size, "hit");
    use_scene(scene, [&](const SceneObject& object) {
      const std::optional<RayHit> met = first_hit(*object.scene, {layers}, in(from, "from"), in(to, "to"));
      if (!met) return output.put({});
      output.put(
          {1, met->fraction, out(met->point), object.out(met->source.body), out(met->normal), met->source.surface});
    });
  });
}

traceur_status traceur_scene_sweep(traceur_scene_id scene, const traceur_capsule* capsule, traceur_vec3 displacement,
                                   uint32_t layers, traceur_hit* hit, uint32_t size) {
  return guarded([&] {
    const Output output(hit, size, "hit");
    const WorldCapsule shape = in(needed(capsule, "capsule"), "capsule");
    const Vec3 way = offset_in(in(displacement, "displacement"), "displacement");
    use_level(scene, {layers}, shape.a, [&](const SceneObject& object, Surroundings& level) {
      output.put(hit_out(object, level, level.sweep(local_capsule(level, shape), way)));
    });
  });
}

traceur_status traceur_scene_overlap(traceur_scene_id scene, const traceur_capsule* capsule, uint32_t layers,
                                     traceur_hit* hit, uint32_t size) {
  return guarded([&] {
    const Output output(hit, size, "hit");
    const WorldCapsule shape = in(needed(capsule, "capsule"), "capsule");
    use_level(scene, {layers}, shape.a, [&](const SceneObject& object, Surroundings& level) {
      output.put(hit_out(object, level, level.deepest(local_capsule(level, shape))));
    });
  });
}
