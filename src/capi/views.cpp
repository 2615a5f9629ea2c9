// What a game does on each frame: the clock, interpolation and the camera.
#include "capi/rigs.hpp"
#include "traceur/view/follow_camera.hpp"
#include "traceur/view/tick_clock.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

/// An interpolator, and whom it follows.
struct Shown {
  traceur_character_id character;
  Interpolator ticks;
  std::shared_ptr<const BoundRig> rig;
  std::vector<Transform> joints;

  bool take() {
    bool jumped = false;
    use_world(character.world, [&](const WorldObject& home) {
      const CharacterId id{character.index, character.generation};
      const std::optional<CharacterView> view = home.world->character(id);
      if (!view) refuse_stale("character");
      rig = rig_of(home, id, *view);
      jumped = ticks.take(*home.world, id);
    });
    return jumped;
  }
};

traceur_status with_appearance(traceur_interpolator_id id, float blend, Borrowed<Shown&, const Appearance&> work) {
  return with_instance<Shown>(id.bits, "interpolator",
                              [&](Shown& it) { work(it, it.ticks.at(within(blend, 0, 1, "blend"))); });
}

const Pose& pose_in(const Appearance& appearance) {
  if (!appearance.pose) refuse(TRACEUR_REFUSED, "the character was not posed when its last tick was taken");
  return *appearance.pose;
}

traceur_transform transform_out(const Transform& transform) { return out(transform); }

void appearance_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(yaw), TRACEUR_FIELD(position), TRACEUR_FIELD(capsule), TRACEUR_FIELD(height),
       TRACEUR_FIELD(hold_camera));
}

traceur_appearance appearance_out(const Appearance& ours) {
  traceur_appearance c{};
  appearance_fields(writing, c, ours);
  return c;
}

traceur_appearance default_appearance() {
  const Capsule upright = upright_capsule({}, false);
  return appearance_out({.capsule = {Point(upright.a), Point(upright.b), upright.radius}});
}

void camera_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(distance), TRACEUR_FIELD(min_distance), TRACEUR_FIELD(max_distance), TRACEUR_FIELD(pitch),
       TRACEUR_FIELD(min_pitch), TRACEUR_FIELD(max_pitch), TRACEUR_FIELD(lift), TRACEUR_FIELD(radius),
       TRACEUR_FIELD(lag), TRACEUR_FIELD(height_lag), TRACEUR_FIELD(return_lag), TRACEUR_FIELD(patience),
       TRACEUR_FIELD(longest_hold), TRACEUR_FIELD(shoulder), TRACEUR_FIELD(first_person), TRACEUR_FIELD(eye_depth));
}

traceur_camera_def default_camera() {
  const CameraSettings ours;
  traceur_camera_def c{.layers = ours.filter.layers};
  camera_fields(writing, c, ours);
  return c;
}

CameraSettings camera_in(const traceur_camera_def* given) {
  const traceur_camera_def c = completed(given, default_camera(), "def");
  CameraSettings ours{.filter = {c.layers}};
  camera_fields(reading, c, ours);
  taken(validate(ours));
  return ours;
}

traceur_status with_camera(traceur_camera_id id, Borrowed<FollowCamera&> work) {
  return with_instance<FollowCamera>(id.bits, "camera", work);
}

}  // namespace

traceur_status traceur_clock_create(double tick_seconds, double longest_frame, traceur_clock_id* clock) {
  return guarded([&] {
    needed(clock, "clock");
    within(static_cast<float>(tick_seconds), 0.001F, 1, "tick_seconds", "s");
    within(static_cast<float>(longest_frame), 0.001F, 3600, "longest_frame", "s");
    *clock = {instantiate("clock", TickClock(tick_seconds, longest_frame))};
  });
}

traceur_status traceur_clock_destroy(traceur_clock_id clock) {
  return destroy<Instance<TickClock>>(clock.bits, "clock");
}

traceur_status traceur_clock_advance(traceur_clock_id clock, double seconds, uint32_t* ticks, float* blend) {
  return with_instance<TickClock>(clock.bits, "clock", [&](TickClock& it) {
    needed(ticks, "ticks");
    needed(blend, "blend");
    within(static_cast<float>(seconds), 0, unlimited, "seconds", "s");
    *ticks = it.advance(seconds);
    *blend = it.blend();
  });
}

traceur_status traceur_appearance_init(traceur_appearance* appearance, uint32_t size) {
  return initialise(appearance, size, default_appearance);
}

traceur_status traceur_interpolator_create(traceur_character_id character, traceur_interpolator_id* interpolator) {
  return guarded([&] {
    needed(interpolator, "interpolator");
    Shown shown{character};
    shown.take();
    *interpolator = {instantiate("interpolator", std::move(shown))};
  });
}

traceur_status traceur_interpolator_destroy(traceur_interpolator_id interpolator) {
  return destroy<Instance<Shown>>(interpolator.bits, "interpolator");
}

traceur_status traceur_interpolator_take(traceur_interpolator_id interpolator, traceur_bool* jumped) {
  return with_instance<Shown>(interpolator.bits, "interpolator", [&](Shown& it) {
    needed(jumped, "jumped");
    *jumped = out(it.take());
  });
}

traceur_status traceur_interpolator_get(traceur_interpolator_id interpolator, float blend,
                                        traceur_appearance* appearance, uint32_t size) {
  return with_appearance(interpolator, blend, [&](const Shown&, const Appearance& now) {
    Output(appearance, size, "appearance").put(appearance_out(now));
  });
}

traceur_status traceur_interpolator_get_pose(traceur_interpolator_id interpolator, float blend, traceur_pose* pose,
                                             uint32_t size) {
  return with_appearance(interpolator, blend, [&](const Shown&, const Appearance& now) {
    Output(pose, size, "pose").put(pose_out(pose_in(now)));
  });
}

traceur_status traceur_interpolator_get_joints(traceur_interpolator_id interpolator, float blend,
                                               traceur_transform* items, uint32_t item_size, uint32_t capacity,
                                               uint32_t* count) {
  return with_appearance(interpolator, blend, [&](Shown& it, const Appearance& now) {
    ListOutput{items, item_size, capacity, count}.put(joints_of(it.rig.get(), pose_in(now), now.yaw, it.joints),
                                                      transform_out);
  });
}

traceur_status traceur_interpolator_get_weapons(traceur_interpolator_id interpolator, float blend,
                                                traceur_transform* items, uint32_t item_size, uint32_t capacity,
                                                uint32_t* count) {
  return with_appearance(interpolator, blend, [&](const Shown&, const Appearance& now) {
    ListOutput{items, item_size, capacity, count}.put(pose_in(now).weapons, transform_out);
  });
}

traceur_status traceur_camera_def_init(traceur_camera_def* def, uint32_t size) {
  return initialise(def, size, default_camera);
}

traceur_status traceur_camera_create(const traceur_camera_def* def, traceur_camera_id* camera) {
  return guarded([&] {
    needed(camera, "camera");
    *camera = {instantiate("camera", FollowCamera(camera_in(def)))};
  });
}

traceur_status traceur_camera_destroy(traceur_camera_id camera) {
  return destroy<Instance<FollowCamera>>(camera.bits, "camera");
}

traceur_status traceur_camera_configure(traceur_camera_id camera, const traceur_camera_def* def) {
  return with_camera(camera, [&](FollowCamera& it) { it.configure(camera_in(def)); });
}

traceur_status traceur_camera_orbit(traceur_camera_id camera, float yaw, float pitch) {
  return with_camera(camera, [&](FollowCamera& it) { it.orbit(in(yaw, "yaw"), in(pitch, "pitch")); });
}

traceur_status traceur_camera_zoom(traceur_camera_id camera, float factor) {
  return with_camera(camera, [&](FollowCamera& it) { it.zoom(within(factor, 0.001F, 1000, "factor")); });
}

traceur_status traceur_camera_cut(traceur_camera_id camera, float yaw) {
  return with_camera(camera, [&](FollowCamera& it) { it.cut(wrap_degrees(in(yaw, "yaw"))); });
}

traceur_status traceur_camera_update(traceur_camera_id camera, traceur_scene_id scene,
                                     const traceur_appearance* subject, float seconds, traceur_viewpoint* viewpoint,
                                     uint32_t size) {
  return with_camera(camera, [&](FollowCamera& it) {
    const Output output(viewpoint, size, "viewpoint");
    const traceur_appearance c = completed(subject, default_appearance(), "subject");
    Appearance ours;
    appearance_fields(reading, c, ours);
    within(ours.height, 0.2F, 20, "height", "m");
    within(seconds, 0, unlimited, "seconds", "s");
    use_scene(scene, [&](const SceneObject& object) {
      const Viewpoint view = it.update(*object.scene, ours, seconds);
      output.put({out(view.eye), out(view.target), it.yaw(), it.pitch(), out(it.holding())});
    });
  });
}

traceur_status traceur_camera_to_world(traceur_camera_id camera, float right, float ahead, traceur_vec2* move) {
  return with_camera(camera, [&](const FollowCamera& it) {
    needed(move, "move") = out(it.to_world({in(right, "right"), in(ahead, "ahead")}));
  });
}
