#include "mannequin/key_poses.hpp"

#include <algorithm>
#include <bit>

#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// Enough that a hand which is keyed in one place wanders by no more than a few millimetres between frames.
constexpr float frames_per_second = 60;

// A limb in both of the forms that a key may give, as plain numbers that curves can pass through.
struct LimbChannels {
  Vec3 at;
  Quat turn_in_root;
  float forward, bend, out;
  Quat turn_in_limb;
  float swivel, toes, shrug, hunch;
};

struct Channels {
  Vec3 pelvis;
  Angles hips, spine, head;
  std::array<LimbChannels, 4> limbs;
};
using Numbers = std::array<float, sizeof(Channels) / sizeof(float)>;
// For each limb, whether it is given by its place.
using Placed = std::array<bool, 4>;

const LimbKey& key_of(const KeyPose& key, std::size_t limb) {
  const std::array keys{&key.leg_l, &key.leg_r, &key.arm_l, &key.arm_r};
  return *keys[limb];
}

Placed placed_in(const KeyPose& a, const KeyPose& b) {
  Placed placed{};
  for (std::size_t i = 0; i < placed.size(); ++i) placed[i] = key_of(a, i).at && key_of(b, i).at;
  return placed;
}

Quat share_of(Angles angles, float share) {
  return to_rotation({angles.pitch * share, angles.yaw * share, angles.roll * share});
}

// One limb of a posed trunk, and the conversions between its two forms.
class LimbSolver {
 public:
  LimbSolver(const Skeleton& skeleton, const Joints& trunk, Limb limb)
      : limb_(limb),
        chain_(chain_of(limb)),
        side_(outward(side_of(limb))),
        fold_(is_leg(limb) ? -1.0F : 1.0F),
        upper_(glm::distance(skeleton.rest[chain_.root], skeleton.rest[chain_.middle])),
        lower_(length_of(skeleton, limb) - upper_),
        root_(trunk[chain_.root].position),
        frame_(trunk[is_leg(limb) ? Bone::pelvis : Bone::chest].rotation) {}

  Vec3 place_from_angles(const LimbChannels& limb) const {
    const float lower_angle = limb.forward + fold_ * limb.bend;
    const Vec3 end{0, -upper_ * cos_degrees(limb.forward) - lower_ * cos_degrees(lower_angle),
                   upper_ * sin_degrees(limb.forward) + lower_ * sin_degrees(lower_angle)};
    return root_ +
           frame_ * (end * cos_degrees(limb.out) + left_axis * (side_ * glm::length(end) * sin_degrees(limb.out)));
  }

  void angles_from_place(LimbChannels& limb) const {
    const Vec3 end = glm::conjugate(frame_) * (limb.at - root_);
    limb.bend = acos_degrees((glm::dot(end, end) - upper_ * upper_ - lower_ * lower_) / (2 * upper_ * lower_));
    limb.out = atan2_degrees(side_ * end.x, std::sqrt(end.y * end.y + end.z * end.z));
    // The angle wraps up and behind, where no limb goes.
    constexpr float middle = 50;
    limb.forward = middle + wrap_degrees(atan2_degrees(end.z, -end.y) - middle) -
                   fold_ * atan2_degrees(lower_ * sin_degrees(limb.bend), upper_ + lower_ * cos_degrees(limb.bend));
  }

  void bend(const Skeleton& skeleton, Vec3 target, float swivel, Joints& joints) const {
    // Starting from the limb straight, and swung forward in the body's own plane, makes the joint's bearing the same
    // for one target whatever came before.
    const Vec3 end = glm::conjugate(frame_) * (target - root_);
    const Vec3 in_plane = Vec3(0, end.y, end.z) + Vec3(0, -0.3F, 0.2F) * std::abs(end.x);
    const Vec3 aim = frame_ * unit_or(in_plane, -world_up);
    const Quat start = from_axes(frame_ * left_axis, -aim);
    joints[chain_.root].rotation = about(aim, fold_ * side_ * swivel) * start;
    joints[chain_.end].position = root_ + aim;
    reach(skeleton, limb_, target, joints);
  }

  Quat sided(Angles turn) const { return to_rotation({turn.pitch, side_ * turn.yaw, side_ * turn.roll}); }
  Quat lying_flat() const { return is_leg(limb_) ? no_rotation : palm_on(side_ > 0 ? 0 : 1, world_up, forward_axis); }

 private:
  Limb limb_;
  Chain chain_;
  float side_;
  // +1 where bending swings the lower bone forward.
  float fold_;
  float upper_;
  float lower_;
  Vec3 root_;
  Quat frame_;
};

LocalPose trunk_of(const Channels& channels) {
  LocalPose pose;
  pose.rotations.fill(no_rotation);
  pose.pelvis = channels.pelvis;
  pose.rotations[Bone::pelvis] = to_rotation(channels.hips);
  pose.rotations[Bone::spine] = pose.rotations[Bone::chest] = share_of(channels.spine, 0.5F);
  pose.rotations[Bone::neck] = pose.rotations[Bone::head] = share_of(channels.head, 0.5F);
  for (const std::size_t side : sides) {
    const LimbChannels& limb = channels.limbs[static_cast<std::size_t>(arm(side))];
    pose.rotations[side == 0 ? Bone::clavicle_l : Bone::clavicle_r] =
        to_rotation({0, -outward(side) * limb.hunch, outward(side) * limb.shrug});
  }
  return pose;
}

LocalPose solve_channels(const Skeleton& skeleton, const Channels& channels, const Placed& placed) {
  LocalPose pose = trunk_of(channels);
  Joints joints = to_joints(skeleton, pose);
  for (std::size_t i = 0; i < all_limbs.size(); ++i) {
    const LimbChannels& limb = channels.limbs[i];
    const Chain chain = chain_of(all_limbs[i]);
    const LimbSolver solver(skeleton, joints, all_limbs[i]);
    solver.bend(skeleton, placed[i] ? limb.at : solver.place_from_angles(limb), limb.swivel, joints);
    joints[chain.end].rotation =
        unit(placed[i] ? limb.turn_in_root : joints[chain.middle].rotation * limb.turn_in_limb);
    for (const Bone bone : {chain.root, chain.middle, chain.end}) {
      pose.rotations[bone] = unit(glm::conjugate(joints[bone_parents[bone]].rotation) * joints[bone].rotation);
    }
    if (is_leg(all_limbs[i])) pose.rotations[toes_of(i)] = about(left_axis, -limb.toes);
  }
  return pose;
}

Channels channels_of(const Skeleton& skeleton, const KeyPose& key) {
  Channels channels{key.pelvis, key.hips, key.spine, key.head, {}};
  for (std::size_t i = 0; i < all_limbs.size(); ++i) {
    const LimbKey& limb = key_of(key, i);
    channels.limbs[i] = {limb.at.value_or(Vec3(0.0F)),
                         no_rotation,
                         limb.forward,
                         limb.bend,
                         limb.out,
                         no_rotation,
                         limb.swivel,
                         limb.toes,
                         limb.shrug,
                         limb.hunch};
  }
  Joints joints = to_joints(skeleton, trunk_of(channels));
  for (std::size_t i = 0; i < all_limbs.size(); ++i) {
    LimbChannels& limb = channels.limbs[i];
    const bool placed = key_of(key, i).at.has_value();
    const LimbSolver solver(skeleton, joints, all_limbs[i]);
    if (placed) {
      solver.angles_from_place(limb);
    } else {
      limb.at = solver.place_from_angles(limb);
    }
    solver.bend(skeleton, limb.at, limb.swivel, joints);
    const Quat lower = joints[chain_of(all_limbs[i]).middle].rotation;
    const Quat turn = solver.sided(key_of(key, i).turn);
    limb.turn_in_root = placed ? key_of(key, i).rotation.value_or(turn * solver.lying_flat()) : lower * turn;
    limb.turn_in_limb = nearest_sign(glm::conjugate(lower) * limb.turn_in_root, no_rotation);
  }
  return channels;
}

std::vector<Numbers> numbers_of(const Skeleton& skeleton, std::span<const KeyPose> keys) {
  std::vector<Numbers> numbers;
  Channels last{};
  for (const KeyPose& key : keys) {
    Channels channels = channels_of(skeleton, key);
    for (std::size_t i = 0; i < all_limbs.size(); ++i) {
      channels.limbs[i].turn_in_root = nearest_sign(channels.limbs[i].turn_in_root, last.limbs[i].turn_in_root);
    }
    numbers.push_back(std::bit_cast<Numbers>(channels));
    last = channels;
  }
  return numbers;
}

// The harmonic mean of the slopes on either side of each key, which is 0 at a peak and so cannot overshoot.
std::vector<Numbers> slopes_of(std::span<const KeyPose> keys, const std::vector<Numbers>& values, bool loops) {
  const std::size_t last = keys.size() - 1;
  std::vector<Numbers> slopes(keys.size());
  for (std::size_t k = 0; k <= last; ++k) {
    if (!loops && (k == 0 || k == last)) continue;
    const std::size_t in = k == 0 ? last - 1 : k - 1;
    const std::size_t out = k == last ? 0 : k;
    for (std::size_t c = 0; c < slopes[k].size(); ++c) {
      const float before = (values[in + 1][c] - values[in][c]) / (keys[in + 1].time - keys[in].time);
      const float after = (values[out + 1][c] - values[out][c]) / (keys[out + 1].time - keys[out].time);
      slopes[k][c] = before * after > 0 ? 2 * before * after / (before + after) : 0.0F;
    }
  }
  return slopes;
}

}  // namespace

LocalPose solve_key(const Skeleton& skeleton, const KeyPose& key) {
  return solve_channels(skeleton, channels_of(skeleton, key), placed_in(key, key));
}

Clip bake_clip(const Skeleton& skeleton, Name name, std::span<const KeyPose> keys, bool loops) {
  Clip clip{.name = name, .length = keys.back().time, .loops = loops};
  if (keys.size() == 1) {
    clip.frames.push_back(solve_key(skeleton, keys[0]));
    return clip;
  }
  const std::vector<Numbers> values = numbers_of(skeleton, keys);
  const std::vector<Numbers> slopes = slopes_of(keys, values, loops);
  const float intervals = std::ceil(clip.length * frames_per_second);
  std::size_t k = 0;
  for (int frame = 0; frame <= static_cast<int>(intervals); ++frame) {
    const float time = clip.length * static_cast<float>(frame) / intervals;
    while (k + 2 < keys.size() && time > keys[k + 1].time) ++k;
    const float span = keys[k + 1].time - keys[k].time;
    Numbers now;
    for (std::size_t c = 0; c < now.size(); ++c) {
      now[c] = hermite(values[k][c], slopes[k][c] * span, values[k + 1][c], slopes[k + 1][c] * span,
                       (time - keys[k].time) / span);
    }
    clip.frames.push_back(solve_channels(skeleton, std::bit_cast<Channels>(now), placed_in(keys[k], keys[k + 1])));
  }
  return clip;
}

}  // namespace traceur
