// The calls that need no scene, world or definition.
#include <array>

#include "capi/fields.hpp"
#include "traceur/core/axes.hpp"
#include "traceur/pose/rig.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

template <typename Enum>
std::string_view word_for(std::uint32_t value) {
  return name_of(enum_in<Enum>(value, "the value"));
}

const Axes& axes_in(traceur_axes value) {
  static constexpr std::array all{Axes{}, unreal_axes, unity_axes, godot_axes};
  if (value >= all.size()) refuse_unknown(value, TRACEUR_AXES_GODOT, "the axes' number");
  return all[value];
}

template <typename T, typename Ours>
traceur_status convert(traceur_axes from, traceur_axes to, T* value, Ours (Axes::*bring)(Ours) const,
                       Ours (Axes::*send)(Ours) const) {
  return guarded(
      [&] { *value = out((axes_in(to).*send)((axes_in(from).*bring)(in(needed(value, "the value"), "the value")))); });
}

}  // namespace

traceur_status traceur_name_of(traceur_words words, uint32_t value, traceur_name* name) {
  static constexpr std::array lists{word_for<State>,  word_for<EventKind>,  word_for<MoveKind>,   word_for<Check>,
                                    word_for<Action>, word_for<GoalStatus>, word_for<NodeStatus>, word_for<Bone>,
                                    word_for<Limb>,   word_for<WeaponKind>};
  return guarded([&] {
    if (words >= lists.size()) refuse_unknown(words, TRACEUR_WORDS_WEAPON, "words");
    needed(name, "name") = out(Name(lists[words](value)));
  });
}

traceur_status traceur_convert_point(traceur_axes from, traceur_axes to, traceur_point* point) {
  return guarded([&] {
    // It may be in centimetres, so it has no limit.
    const Point given(needed(point, "the point").x, point->y, point->z);
    if (!is_finite(given)) refuse(TRACEUR_INVALID, "the point is not finite");
    *point = out(axes_in(to).point_to(axes_in(from).point_from(given)));
  });
}

traceur_status traceur_convert_vector(traceur_axes from, traceur_axes to, traceur_vec3* vector) {
  return convert(from, to, vector, &Axes::vector_from, &Axes::vector_to);
}

traceur_status traceur_convert_direction(traceur_axes from, traceur_axes to, traceur_vec3* direction) {
  return convert(from, to, direction, &Axes::direction_from, &Axes::direction_to);
}

traceur_status traceur_convert_rotation(traceur_axes from, traceur_axes to, traceur_quat* rotation) {
  return convert(from, to, rotation, &Axes::rotation_from, &Axes::rotation_to);
}

traceur_status traceur_convert_yaw(traceur_axes from, traceur_axes to, float* yaw) {
  return convert(from, to, yaw, &Axes::yaw_from, &Axes::yaw_to);
}

traceur_status traceur_refusal_describe(const traceur_refusal* refusal, traceur_text* text) {
  return guarded([&] {
    const Refusal ours = in(needed(refusal, "the refusal"), "place");
    needed(text, "text") = text_out(describe(ours));
  });
}

traceur_status traceur_lead_target(traceur_point from, traceur_point target, traceur_vec3 velocity, float speed,
                                   float gravity, float delay, traceur_point* aim) {
  return guarded([&] {
    taken(check_range("speed", in(speed, "speed"), 0.01F, 10000, "m/s"));
    taken(check_range("gravity", in(gravity, "gravity"), 0, 10000, "m/s²"));
    taken(check_range("delay", in(delay, "delay"), 0, 10000, "s"));
    taken(check_range("the target's speed", glm::length(in(velocity, "velocity")), 0, 10000, "m/s"));
    needed(aim, "aim") =
        out(lead_target(in(from, "from"), in(target, "target"), in(velocity, "velocity"), speed, gravity, delay));
  });
}

traceur_status traceur_blend_joints(const traceur_transform* from, const traceur_transform* to,
                                    traceur_transform* between, uint32_t count, float blend) {
  return guarded([&] {
    taken(check_range("blend", in(blend, "blend"), 0, 1, ""));
    for (const traceur_transform& joint : listed(from, count, count, "from")) in(joint, "from");
    for (const traceur_transform& joint : listed(to, count, count, "to")) in(joint, "to");
    check_list(between, count, count, "between");
    for (std::size_t i = 0; i < count; ++i) {
      const Transform a = in(from[i], "from");
      const Transform b = in(to[i], "to");
      between[i] = out(Transform{glm::mix(a.position, b.position, blend), glm::slerp(a.rotation, b.rotation, blend)});
    }
  });
}
