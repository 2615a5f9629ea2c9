// Measures a rig in its bind pose, as if it stood with its arms and legs straight down.
#include <algorithm>

#include "animation/retarget/rig_binding.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// A person's measures, in lengths of the leg, for what a rig does not show.
constexpr float pelvis_above_hips = 0.0465F;
constexpr float ankle_height = 0.093F;
constexpr float ball_height = 0.023F;
constexpr float heel_behind = 0.07F;
constexpr float toe_ahead = 0.22F;
constexpr float crown_above_head = 0.22F;

Vec3 place_of(const RigDefinition& rig, int joint) { return rig.joints[joint].bind.position; }

// A bone that is missing starts where the next one does, so that the rig's joint takes the turn of both.
PerBone<Vec3> origins_of(const RigDefinition& rig) {
  PerBone<Vec3> origins{};
  for (std::size_t i = 0; i < bone_count; ++i) {
    if (rig.map[i] != no_joint) origins[i] = place_of(rig, rig.map[i]);
  }
  const Vec3 hips = 0.5F * (origins[Bone::thigh_l] + origins[Bone::thigh_r]);
  const float leg = glm::distance(origins[Bone::thigh_l], origins[Bone::shin_l]) +
                    glm::distance(origins[Bone::shin_l], origins[Bone::foot_l]);
  // Riggers put the pelvis anywhere from the crotch to the navel, and clips need it in one place.
  origins[Bone::pelvis] = hips + world_up * (pelvis_above_hips * leg);
  const bool has_spine = rig.map[Bone::spine] != no_joint;
  for (const auto& [bone, next] :
       {std::pair{Bone::neck, Bone::head}, std::pair{Bone::chest, has_spine ? Bone::spine : Bone::pelvis},
        std::pair{Bone::spine, Bone::chest}, std::pair{Bone::clavicle_l, Bone::upper_arm_l},
        std::pair{Bone::clavicle_r, Bone::upper_arm_r}, std::pair{Bone::toes_l, Bone::foot_l},
        std::pair{Bone::toes_r, Bone::foot_r}}) {
    if (rig.map[bone] == no_joint) origins[bone] = origins[next];
  }
  return origins;
}

void straighten_limb(Limb limb, RigBinding& binding) {
  const Chain chain = chain_of(limb);
  const Vec3 upper = unit_or(binding.origins[chain.middle] - binding.origins[chain.root], -world_up);
  const Vec3 lower = unit_or(binding.origins[chain.end] - binding.origins[chain.middle], upper);
  // A limb that is nearly straight was raised by the shortest way. One that is clearly bent shows its own hinge.
  const Vec3 assumed = between(-world_up, upper, forward_axis) * left_axis;
  const Vec3 shown = glm::cross(lower, upper) * (is_leg(limb) ? -1.0F : 1.0F);
  const float trust =
      ramp(glm::length(shown), 0.25F, 0.45F) * ramp(glm::dot(unit_or(shown, assumed), assumed), -0.3F, 0);
  const Vec3 hinge = glm::mix(assumed, unit_or(shown, assumed), trust);
  for (const auto& [bone, along] : {std::pair{chain.root, upper}, std::pair{chain.middle, lower}}) {
    binding.to_rest[bone] = glm::conjugate(from_axes(unit_or(square_to(hinge, along), assumed), -along));
  }
  binding.to_rest[chain.end] = binding.to_rest[chain.middle];
}

// Some rigs are bound with their palms to the front or the back. The line of the knuckles shows it.
void turn_palm(const RigDefinition& rig, std::size_t side, RigBinding& binding) {
  const Bone hand = chain_of(arm(side)).end;
  const Digits digits = digits_of(rig, rig.map[hand]);
  if (digits.thumb.empty() || digits.fingers.size() < 2) return;
  const auto knuckle = [&](const Digit& digit) { return flat(binding.to_rest[hand] * place_of(rig, digit[1])); };
  const auto [index, little] = std::ranges::minmax(
      digits.fingers, {}, [&](const Digit& digit) { return glm::distance(knuckle(digit), knuckle(digits.thumb)); });
  const float yaw = yaw_of(knuckle(index) - knuckle(little));
  if (std::abs(yaw) > 40) binding.to_rest[hand] = about(world_up, -yaw) * binding.to_rest[hand];
}

void level_foot(const RigDefinition& rig, std::size_t side, RigBinding& binding) {
  const Chain chain = chain_of(leg(side));
  const Vec3 line = binding.origins[chain.end] - binding.origins[chain.root];
  // A mesh stands flat on its feet. A bare skeleton with its legs wide apart has swung them out whole.
  const float splay = atan2_degrees(line.x, -line.y);
  Quat turn = rig.skin.empty() && std::abs(splay) > 12 ? about(forward_axis, -splay) : no_rotation;
  const Vec3 along = turn * (binding.origins[toes_of(side)] - binding.origins[chain.end]);
  if (along.z > std::abs(along.x)) turn = about(world_up, -yaw_of(along)) * turn;
  binding.to_rest[chain.end] = binding.to_rest[toes_of(side)] = turn;
}

struct Extent {
  Vec3 low{unlimited};
  Vec3 high{-unlimited};

  void add(Vec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  bool empty() const { return low.x > high.x; }
};

class Tailor {
 public:
  Tailor(const RigDefinition& rig, const RigBinding& binding, const Carriers& carriers)
      : rig_(rig), binding_(binding), carriers_(carriers) {}

  Skeleton measure() {
    // With the pelvis at the origin until the soles are known.
    for (std::size_t i = 1; i < bone_count; ++i) {
      skeleton_.rest[i] = skeleton_.rest[bone_parents[i]] + even_offset(static_cast<Bone>(i));
    }
    leg_ = length_of(skeleton_, leg(0));
    measure_soles();
    const float floor = skeleton_.rest[Bone::foot_l].y + skeleton_.heel.y;
    for (Vec3& joint : skeleton_.rest) joint.y -= floor;
    measure_head();
    measure_girth();
    return skeleton_;
  }

 private:
  Vec3 at_rest(Bone bone, Vec3 point) const { return binding_.to_rest[bone] * (point - binding_.origins[bone]); }

  // From its parent. Clips are mirrored, so both sides get the mean of the two.
  Vec3 even_offset(Bone bone) const {
    const auto offset = [&](Bone of) { return at_rest(static_cast<Bone>(bone_parents[of]), binding_.origins[of]); };
    const int limb_size = 4;
    const int number = static_cast<int>(bone);
    if (is_axial(bone)) return offset(bone) * Vec3(0, 1, 1);
    const bool left = (number - static_cast<int>(Bone::clavicle_l)) / limb_size % 2 == 0;
    const Vec3 mean =
        0.5F * (offset(bone) + offset(static_cast<Bone>(number + (left ? limb_size : -limb_size))) * Vec3(-1, 1, 1));
    const bool hangs = std::ranges::any_of(
        all_limbs, [&](Limb limb) { return bone == chain_of(limb).middle || bone == chain_of(limb).end; });
    return hangs ? -world_up * glm::length(mean) : mean;
  }

  // The points of the skin that `bones` move, relative to the first of them at rest.
  std::vector<Vec3> skin_of(std::initializer_list<Bone> bones) const {
    std::vector<Vec3> points;
    for (const RigDefinition::SkinPoint& point : rig_.skin) {
      const std::optional<Bone> carrier = carriers_[point.joint];
      if (carrier && std::ranges::count(bones, *carrier) > 0) points.push_back(at_rest(*bones.begin(), point.position));
    }
    return points;
  }

  // Relative to the ankle.
  Extent sole_from_joints(Vec3 ball) const {
    const bool has_toes = rig_.map[Bone::toes_l] != no_joint && ball.z > 0.02F * leg_;
    const float guess = has_toes ? std::min(ball.y, 0.0F) - ball_height * leg_ : -ankle_height * leg_;
    // Most skeletons are made standing on the plane of their origin.
    const float origin = -binding_.origins[Bone::foot_l].y;
    const bool stands = origin < std::min(ball.y + 0.01F * leg_, -0.01F * leg_) && origin > 1.8F * guess;
    const float floor = stands ? origin : guess;
    return {{0, floor, has_toes ? -0.45F * ball.z : -heel_behind * leg_},
            {0, floor, has_toes ? 1.45F * ball.z : toe_ahead * leg_}};
  }

  void measure_soles() {
    Vec3 ball = skeleton_.rest[Bone::toes_l] - skeleton_.rest[Bone::foot_l];
    std::vector<Vec3> points = skin_of({Bone::foot_l, Bone::toes_l});
    for (const Vec3 point : skin_of({Bone::foot_r, Bone::toes_r})) points.push_back(point);
    Extent foot;
    for (const Vec3 point : points) foot.add(point);
    Extent sole;
    // Soles curve up at both ends, and an ankle's cuff is no part of them.
    const float thickness = 0.16F * (foot.high.z - foot.low.z);
    for (const Vec3 point : points) {
      if (point.y <= foot.low.y + thickness) sole.add(point);
    }
    if (sole.empty() || sole.high.z - sole.low.z < 0.03F * leg_) sole = sole_from_joints(ball);
    const float floor = std::min(sole.low.y, -0.01F * leg_);
    const float tip = std::max(sole.high.z, 0.04F * leg_);
    // A foot that cannot bend rolls over its very end.
    if (rig_.map[Bone::toes_l] == no_joint || ball.z < 0.2F * tip || ball.z > tip) ball = {0, floor, 0.92F * tip};
    skeleton_.heel = {0, floor, std::min(sole.low.z, -0.01F * leg_)};
    skeleton_.toe = {0, floor - ball.y, tip - ball.z};
    for (const std::size_t side : sides) {
      skeleton_.rest[toes_of(side)] = skeleton_.rest[chain_of(leg(side)).end] + Vec3(0, ball.y, ball.z);
    }
  }

  void measure_head() {
    const float joint = skeleton_.rest[Bone::head].y;
    Extent whole;
    Extent skull;
    for (const RigDefinition::SkinPoint& point : rig_.skin) {
      if (carriers_[point.joint] == Bone::head) whole.add(at_rest(Bone::head, point.position));
      if (point.joint == rig_.map[Bone::head]) skull.add(at_rest(Bone::head, point.position));
    }
    if (skull.empty()) skull = whole;
    if (skull.empty() || skull.high.y <= 0) {
      const float crown = std::max(crown_above_head * leg_, 0.118F * joint);
      skeleton_.height = joint + crown;
      skeleton_.head_centre = Vec3(0, 0.4F, 0.08F) * crown;
      return;
    }
    skeleton_.height = joint + whole.high.y;
    // Long hair hangs below the head, and is no part of it.
    skull.low.y = std::max(skull.low.y, -0.3F * skull.high.y);
    skeleton_.head_centre = 0.5F * (skull.low + skull.high) * Vec3(0, 1, 1);
    const Vec3 size = skull.high - skull.low;
    skeleton_.head_bulk =
        std::max(0.5F * std::min({size.x, size.y, size.z}) - usual_head_radius * skeleton_.height, 0.0F);
  }

  // How far the arms must be spread for the forearms to pass the trunk.
  void measure_girth() {
    const Vec3 shoulder = skeleton_.rest[Bone::upper_arm_l] - skeleton_.rest[Bone::pelvis];
    const float reach = length_of(skeleton_, arm(0));
    for (const Vec3 point : skin_of({Bone::pelvis, Bone::spine, Bone::chest})) {
      const float below = shoulder.y - point.y;
      if (below < 0.5F * reach || below > reach || std::abs(point.z - shoulder.z) > 0.3F * reach) continue;
      const float spread = atan2_degrees(std::abs(point.x) + 0.06F * reach - shoulder.x, below);
      skeleton_.arm_spread = glm::clamp(spread, skeleton_.arm_spread, 45.0F);
    }
  }

  const RigDefinition& rig_;
  const RigBinding& binding_;
  const Carriers& carriers_;
  Skeleton skeleton_;
  float leg_ = 0;
};

// From `joint` on, by the first child that has one of its own, or failing that by the first.
Digit digit_from(const std::vector<std::vector<int>>& children, int joint) {
  Digit digit{joint};
  while (!children[digit.back()].empty()) {
    const std::vector<int>& next = children[digit.back()];
    const auto goes_on = std::ranges::find_if(next, [&](int child) { return !children[child].empty(); });
    digit.push_back(goes_on != next.end() ? *goes_on : next.front());
  }
  return digit;
}

}  // namespace

Digits digits_of(const RigDefinition& rig, int hand) {
  std::vector<std::vector<int>> children(rig.joints.size());
  for (int joint = 0; joint < std::ssize(rig.joints); ++joint) {
    if (rig.joints[joint].parent != no_joint) children[rig.joints[joint].parent].push_back(joint);
  }
  std::vector<bool> skinned(rig.joints.size(), rig.skin.empty());
  for (const RigDefinition::SkinPoint& point : rig.skin) skinned[point.joint] = true;

  Digits digits;
  std::vector<int> starts = children[hand];
  while (!starts.empty()) {
    const int start = starts.back();
    starts.pop_back();
    // A palm's bone may bear several digits.
    if (std::ranges::count_if(children[start], [&](int child) { return !children[child].empty(); }) > 1) {
      starts.insert(starts.end(), children[start].begin(), children[start].end());
      continue;
    }
    Digit digit = digit_from(children, start);
    // What holds a prop has no skin of its own.
    const auto moved = std::ranges::count_if(digit, [&](int joint) { return skinned[joint]; });
    if (digit.size() > 1 && (skinned[start] || moved > 1)) digits.fingers.push_back(std::move(digit));
  }
  if (digits.fingers.size() < 2) return digits;
  // The thumb ends furthest from the others.
  const auto thumb = std::ranges::max_element(digits.fingers, {}, [&](const Digit& digit) {
    float apart = 0;
    for (const Digit& other : digits.fingers) {
      apart += glm::distance(place_of(rig, digit.back()), place_of(rig, other.back()));
    }
    return apart - 0.5F * glm::distance(place_of(rig, digit.back()), place_of(rig, hand));
  });
  digits.thumb = std::move(*thumb);
  digits.fingers.erase(thumb);
  return digits;
}

void straighten(const RigDefinition& rig, RigBinding& binding) {
  binding.origins = origins_of(rig);
  binding.to_rest.fill(no_rotation);
  for (const Limb limb : all_limbs) straighten_limb(limb, binding);
  for (const std::size_t side : sides) {
    turn_palm(rig, side, binding);
    level_foot(rig, side, binding);
  }
}

Skeleton measure_skeleton(const RigDefinition& rig, const RigBinding& binding, const Carriers& carriers) {
  return Tailor(rig, binding, carriers).measure();
}

}  // namespace traceur
