// Works out how each joint of a rig is to follow the pose.
#include <algorithm>
#include <utility>

#include "animation/retarget/rig_binding.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

using Kind = RigLink::Kind;

// The share of a hand's twist that a forearm with no twist joints takes, so that the wrist's skin is not wrung.
constexpr float forearm_twist = 0.45F;

Result<> check(const RigDefinition& rig) {
  const auto count = std::ssize(rig.joints);
  for (int i = 0; i < count; ++i) {
    const auto& [parent, bind] = rig.joints[i];
    if (parent < no_joint || parent >= i) return fail("joint " + std::to_string(i) + " must come after its parent");
    if (!is_finite(bind.position) || !(std::abs(glm::dot(bind.rotation, bind.rotation) - 1) < 0.01F)) {
      return fail("joint " + std::to_string(i) + " needs a finite place and a unit rotation");
    }
  }
  for (const RigDefinition::SkinPoint& point : rig.skin) {
    if (point.joint < 0 || point.joint >= count || !is_finite(point.position)) {
      return fail("each point of the skin needs a finite place and a joint of the rig");
    }
  }
  std::string missing;
  for (std::size_t i = 0; i < bone_count; ++i) {
    const std::string name(name_of(static_cast<Bone>(i)));
    if (rig.map[i] < no_joint || rig.map[i] >= count) return fail(name + " is mapped to a joint that the rig lacks");
    if (rig.map[i] == no_joint) {
      if (is_required(static_cast<Bone>(i))) missing += (missing.empty() ? "" : ", ") + name;
    } else if (const auto* other = std::find(rig.map.data(), &rig.map[i], rig.map[i]); other != &rig.map[i]) {
      return fail(name + " and " + std::string(name_of(static_cast<Bone>(other - rig.map.data()))) +
                  " are mapped to the same joint");
    }
  }
  if (!missing.empty()) return fail("it has no bone for " + missing);
  return {};
}

// The bone that goes on from the end of each. One that ends the body names itself.
constexpr PerBone<std::uint8_t> next_bones{{1, 2, 3, 4, 4, 6, 7, 8, 8, 10, 11, 12, 12, 14, 15, 16, 16, 18, 19, 20, 20}};

// From 0 to 1: how far along a bone `point` lies.
float share_along(const RigBinding& binding, Bone bone, Vec3 point) {
  const Vec3 span = binding.origins[next_bones[bone]] - binding.origins[bone];
  return glm::clamp(glm::dot(point - binding.origins[bone], span) / std::max(glm::dot(span, span), 1e-12F), 0.0F, 1.0F);
}

Bone nearest_bone(const RigBinding& binding, Vec3 point) {
  Bone nearest = Bone::pelvis;
  float least = unlimited;
  for (std::size_t i = 0; i < bone_count; ++i) {
    const auto bone = static_cast<Bone>(i);
    const Vec3 foot = glm::mix(binding.origins[i], binding.origins[next_bones[i]], share_along(binding, bone, point));
    // Where one bone ends and the next starts, the next has it.
    if (binding.map[i] == no_joint || glm::distance(point, foot) > least + 1e-5F) continue;
    least = glm::distance(point, foot);
    nearest = bone;
  }
  return nearest;
}

class Linker {
 public:
  Linker(const RigDefinition& rig, RigBinding& binding)
      : rig_(rig), binding_(binding), carriers_(rig.joints.size()), skinned_(rig.joints.size()) {
    for (const RigDefinition::SkinPoint& point : rig.skin) skinned_[point.joint] = true;
  }

  void link() {
    binding_.links.resize(rig_.joints.size());
    find_carriers();
    binding_.skeleton = measure_skeleton(rig_, binding_, carriers_);
    for (int joint = 0; joint < std::ssize(rig_.joints); ++joint) link_joint(joint);
    bend_back();
    for (const std::size_t side : sides) {
      twist_forearm(side);
      curl_digits(side);
    }
  }

 private:
  Vec3 place_of(int joint) const { return rig_.joints[joint].bind.position; }

  void find_carriers() {
    std::vector<bool> bears_bone(rig_.joints.size());
    for (std::size_t i = 0; i < bone_count; ++i) {
      if (rig_.map[i] == no_joint) continue;
      carriers_[rig_.map[i]] = static_cast<Bone>(i);
      binding_.links[rig_.map[i]].kind = Kind::carried;
      for (int joint = rig_.map[i]; joint != no_joint; joint = rig_.joints[joint].parent) bears_bone[joint] = true;
    }
    std::vector<bool> on_body(rig_.joints.size());
    for (int joint = 0; joint < std::ssize(rig_.joints); ++joint) {
      const int parent = rig_.joints[joint].parent;
      const bool inherits = parent != no_joint && on_body[parent];
      on_body[joint] = carriers_[joint] || inherits || (skinned_[joint] && !bears_bone[joint]);
      if (carriers_[joint]) continue;
      if (inherits) {
        carriers_[joint] = carriers_[parent];
        binding_.links[joint].kind = bears_bone[joint] ? Kind::carried : Kind::hanging;
      } else if (skinned_[joint] || !bears_bone[joint]) {
        // An IK target, or a joint that only a constraint tied to the body.
        carriers_[joint] = bears_bone[joint] ? Bone::pelvis : nearest_bone(binding_, place_of(joint));
        binding_.links[joint].kind = Kind::carried;
      }
    }
  }

  void carry(int joint, Bone bone, Kind kind, float share = 0) {
    RigLink& link = binding_.links[joint];
    link.kind = kind;
    link.bone = bone;
    link.next = static_cast<Bone>(next_bones[bone]);
    link.share = share;
    link.offset = binding_.to_rest[bone] * (place_of(joint) - binding_.origins[bone]);
  }

  void link_joint(int joint) {
    RigLink& link = binding_.links[joint];
    link.parent = rig_.joints[joint].parent;
    link.bind = rig_.joints[joint].bind.rotation;
    if (link.kind == Kind::hanging) link.offset = place_of(joint) - place_of(link.parent);
    if (link.kind != Kind::carried) return;
    Bone bone = *carriers_[joint];
    // The one joint of a back takes the turn of both its bones.
    if (bone == Bone::spine && rig_.map[Bone::chest] == no_joint) bone = Bone::chest;
    for (const std::size_t side : sides) {
      // Toes that could not be the ball of the foot are left stiff.
      const Bone foot = chain_of(leg(side)).end;
      const Vec3 own = binding_.to_rest[foot] * (binding_.origins[toes_of(side)] - binding_.origins[foot]);
      const Vec3 ball = binding_.skeleton.rest[toes_of(side)] - binding_.skeleton.rest[foot];
      if (bone == toes_of(side) && glm::distance(own, ball) > 0.15F * glm::length(ball)) bone = foot;
    }
    carry(joint, bone, Kind::carried);
  }

  void bend_back() {
    for (int joint = rig_.map[Bone::head]; joint != no_joint; joint = rig_.joints[joint].parent) {
      const RigLink& link = binding_.links[joint];
      if (link.kind != Kind::carried || !is_axial(link.bone) || link.bone == Bone::head ||
          joint == rig_.map[*carriers_[joint]])
        continue;
      // Its place is on a straight bone, so more than half of the bend would shear the skin.
      carry(joint, link.bone, Kind::bending, 0.5F * share_along(binding_, link.bone, place_of(joint)));
    }
  }

  void twist_forearm(std::size_t side) {
    const Chain chain = chain_of(arm(side));
    const Vec3 span = binding_.origins[chain.end] - binding_.origins[chain.middle];
    bool has_twist_joints = false;
    for (int joint = 0; joint < std::ssize(rig_.joints); ++joint) {
      if (carriers_[joint] != chain.middle || joint == rig_.map[chain.middle]) continue;
      const float share = share_along(binding_, chain.middle, place_of(joint));
      const Vec3 aside = place_of(joint) - binding_.origins[chain.middle] - span * share;
      if (share < 0.1F || glm::length(aside) > 0.1F * glm::length(span)) continue;
      carry(joint, chain.middle, Kind::twisting, share);
      has_twist_joints = true;
    }
    if (!has_twist_joints) carry(rig_.map[chain.middle], chain.middle, Kind::twisting, forearm_twist);
  }

  // `relaxed` and `gripping` are degrees at each knuckle, from straight.
  void curl(const Digit& digit, std::size_t side, Vec3 axis, float relaxed, float gripping) {
    const Bone hand = chain_of(arm(side)).end;
    const Quat to_rest = binding_.to_rest[hand];
    const float length = glm::distance(place_of(digit.back()), binding_.origins[hand]);
    float before = 0;
    for (std::size_t i = 0; i < digit.size(); ++i) {
      RigLink& link = binding_.links[digit[i]];
      // A bone inside the palm does not curl.
      const bool in_palm = i == 0 && glm::distance(place_of(digit[i]), binding_.origins[hand]) < 0.33F * length;
      if (in_palm || link.kind != Kind::hanging) continue;
      float bound = 0;
      if (i + 1 < digit.size()) {
        const Vec3 along = to_rest * (place_of(digit[i + 1]) - place_of(digit[i]));
        const float angle = atan2_degrees(-outward(side) * along.x, -along.y);
        bound = glm::clamp(angle - std::exchange(before, angle), 0.0F, gripping);
      }
      link.kind = Kind::finger;
      link.bone = hand;
      link.axis = glm::conjugate(to_rest) * axis;
      link.relaxed = std::max(relaxed - bound, 0.0F);
      link.gripping = gripping - bound;
    }
  }

  void curl_digits(std::size_t side) {
    const Digits digits = digits_of(rig_, rig_.map[chain_of(arm(side)).end]);
    const Vec3 knuckles = forward_axis * -outward(side);
    for (const Digit& finger : digits.fingers) curl(finger, side, knuckles, 24, 72);
    if (!digits.thumb.empty()) curl(digits.thumb, side, glm::normalize(knuckles + left_axis), 10, 35);
  }

  const RigDefinition& rig_;
  RigBinding& binding_;
  Carriers carriers_;
  std::vector<bool> skinned_;
};

}  // namespace

std::string_view name_of(Bone bone) { return enum_name(bone); }

bool is_required(Bone bone) {
  using enum Bone;
  constexpr std::array optional{spine, chest, neck, clavicle_l, clavicle_r, toes_l, toes_r};
  return std::ranges::count(optional, bone) == 0;
}

Result<RigBindingRef> bind_rig(const RigDefinition& rig) {
  if (const Result<> checked = check(rig); !checked) return tl::unexpected(checked.error());
  auto binding = std::make_shared<RigBinding>();
  binding->map = rig.map;
  straighten(rig, *binding);
  const float size = glm::distance(binding->origins[Bone::head], binding->origins[Bone::foot_l]);
  for (const Limb limb : all_limbs) {
    for (const Bone bone : {chain_of(limb).middle, chain_of(limb).end}) {
      if (glm::distance(binding->origins[bone], binding->origins[bone_parents[bone]]) > 0.005F * size) continue;
      return fail(std::string(name_of(static_cast<Bone>(bone_parents[bone]))) +
                  " has no length: " + std::string(name_of(bone)) + " starts at the same place");
    }
  }
  if (binding->origins[Bone::head].y <= binding->origins[Bone::pelvis].y) return fail("its head is not above its hips");
  if (binding->origins[Bone::thigh_l].x <= binding->origins[Bone::thigh_r].x) {
    return fail("its left thigh is not on its left, for the way that it faces");
  }
  Linker(rig, *binding).link();
  return binding;
}

const Skeleton& skeleton_of(const RigBinding& binding) { return binding.skeleton; }

}  // namespace traceur
