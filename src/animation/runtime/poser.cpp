#include "animation/runtime/poser.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "animation/ik/clearance.hpp"
#include "animation/ik/limb_speed.hpp"
#include "animation/ik/ragdoll_pose.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/sockets.hpp"

namespace traceur {
namespace {

static_assert(std::is_trivially_copyable_v<Poser>);

constexpr float reference_height = 1.8F;
// Seconds of inertial blending. A jump and a move must show at once; a fall may turn out to be only a step down.
constexpr float blend_to_jump = 0.14F;
constexpr float blend_to_montage = 0.14F;
constexpr float blend_to_ground = 0.2F;
constexpr float blend_to_fall = 0.28F;
// Seconds, and metres for a body 1.8 m tall, by which a gather may leave the body behind its capsule.
constexpr float longest_gather = 0.085F;
constexpr float deepest_gather = 0.45F;
// Seconds in which every correction to a ragdoll at rest has settled.
constexpr float corpse_settles_in = 0.6F;
// Metres a second of fall that give the whole of the landing layer.
constexpr float full_impact = 7;
// A character that is moved faster than this, in m/s, has been put somewhere else.
constexpr float fastest_travel = 150;

PoseFrame frame_of(const PoseInput& input, Surroundings& level) {
  const Skeleton& skeleton = input.animations.skeleton;
  const float scale = input.body.height / skeleton.height;
  return {input, LevelView(level, input.motion.position), scale == 1 ? skeleton : scaled(skeleton, scale), scale,
          input.body.height / reference_height};
}

void measure_travel(const Pose* last, PoseFrame& frame) {
  frame.last = last;
  if (last != nullptr) frame.moved = Vec3(frame.motion.position - last->origin);
  frame.velocity = flat(last != nullptr ? frame.moved / frame.seconds : frame.motion.velocity);
  frame.speed = glm::length(frame.velocity);
  frame.forward = heading_of(frame.motion.yaw);
}

// From 1 for a body that stands, to 0 for one that is already crouched.
float room_to_sink(const PoseFrame& frame, const LocalPose& pose) {
  const float rest = frame.animations.skeleton.rest[Bone::pelvis].y;
  return ramp(pose.pelvis.y, 0.5F * rest, 0.95F * rest);
}

// With the second clip that a mode has asked for, if any.
LocalPose sample_blend(const PoseFrame& frame, const Clip& clip) {
  const bool blends = frame.mode != nullptr && frame.mode->blend > 0;
  const Clip* second = blends ? find_clip(frame.animations, frame.mode->blend_clip) : nullptr;
  if (second == nullptr) return sample(clip, frame.montage_time);
  const float share = std::min(frame.mode->blend, 1.0F);
  PoseMix mix;
  mix.add(clip, frame.montage_time, 1 - share);
  mix.add(*second, frame.montage_time, share);
  return mix.mean();
}

// Draws the feet toward the line that the body goes along.
void narrow_stance(const PoseFrame& frame, Stride& stride) {
  if (frame.mode == nullptr || frame.mode->stance_width == 1) return;
  const Vec3 left = glm::cross(world_up, frame.forward);
  for (FootCue& cue : stride.feet) {
    // A swinging foot still goes round the other.
    for (FootPose* foot : {&cue.now, &cue.landing}) {
      if (foot == &cue.landing || !cue.swinging)
        foot->place -= left * (glm::dot(foot->place, left) * (1 - frame.mode->stance_width));
    }
    if (stride.stepping) continue;
    // At rest, one foot stands before the other.
    const Vec3 stagger =
        frame.forward * ((&cue == stride.feet.data() ? 0.16F : -0.16F) * frame.size * (1 - frame.mode->stance_width));
    cue.now.place += stagger;
    cue.landing.place += stagger;
  }
}

// A move that ends under a low ceiling never straightens up.
void keep_down(const PoseFrame& frame, LocalPose& pose) {
  const std::vector<WarpWindow>& warps = frame.montage->warps;
  if (!frame.plan->crouches || warps.empty()) return;
  const LocalPose& crouch = frame.animations.crouching.idle->frames[0];
  const float share = ease(ramp(frame.montage_time, warps.back().begin - 0.05F, warps.back().end));
  pose.pelvis.y = glm::mix(pose.pelvis.y, std::min(pose.pelvis.y, crouch.pelvis.y), std::min(3 * share, 1.0F));
  pose_kernels().blend(pose.rotations, crouch.rotations, share, pose.rotations);
}

}  // namespace

PoseJob::PoseJob(Poser& own, const PoseInput& input, Surroundings& level)
    : poser(own), before(own.pose()), frame(frame_of(input, level)) {}

bool Poser::animate(PoseJob& job) {
  PoseFrame& frame = job.frame;
  if (glm::distance(frame.motion.position, pose_.origin) > fastest_travel * frame.seconds) *this = {};
  const bool lies_still =
      frame.is_limp() && frame.mode->at_rest && frame.controls == nullptr && motion_ == Motion::limp;
  resting_ = lies_still && frame.motion.position == pose_.origin ? std::min(resting_ + frame.seconds, corpse_settles_in)
                                                                 : 0.0F;
  if (resting_ == corpse_settles_in) return false;
  measure_travel(motion_ == Motion::none ? nullptr : &job.before, frame);
  const bool plays_mode = frame.montage == nullptr && frame.mode != nullptr && !frame.mode->clip.empty();
  if (plays_mode) frame.montage_time = frame.mode->time;
  const Clip* clip = frame.montage != nullptr ? find_clip(frame.animations, frame.montage->name)
                     : plays_mode             ? find_clip(frame.animations, frame.mode->clip)
                                              : nullptr;
  const Name lacking = clip != nullptr            ? Name()
                       : frame.montage != nullptr ? frame.montage->name
                       : plays_mode               ? frame.mode->clip
                                                  : Name();
  if (std::exchange(missing_, lacking) != lacking) job.missing = lacking;
  const Motion motion = choose_motion(frame, clip);
  if (frame.motion.grounded || gathering_ > 0) {
    frame.floor = std::min(frame.to_pose_space(frame.motion.ground.point).y, frame.body.radius);
    if (frame.motion.grounded) frame.floor = std::max(frame.floor, 0.0F);
  }
  const bool on_path = motion == Motion::montage && frame.path != nullptr;
  const bool in_move = motion == Motion::montage && frame.plan != nullptr;
  if (in_move && (motion_ != Motion::montage || frame.plan->origin != move_origin_)) {
    holds_.begin(frame, frame.last, locomotion_.leading_leg());
    move_origin_ = frame.plan->origin;
  }
  // A jump in the moment after running off an edge starts the air's clips again.
  const bool jumps_in_air = motion == Motion::air && fall_speed_ > 0 && frame.motion.velocity.y > 1;
  if (motion != motion_ || jumps_in_air) change_to(motion, frame);
  follow_montage(frame, clip);
  time_ = std::min(time_ + frame.seconds, 1000.0F);

  Stride& stride = job.stride;
  LocalPose& local = job.local;
  local = motion == Motion::ground    ? locomotion_.advance(frame, ground_.terrain(frame), stride)
          : motion == Motion::air     ? play_air(frame)
          : motion == Motion::montage ? sample_blend(frame, *clip)
          : motion == Motion::limp    ? pose_along(frame, *frame.mode->ragdoll)
                                      : sample(*frame.animations.dead, time_);
  if (in_move && holds_.mirrored()) local = mirrored(local);
  if (in_move) keep_down(frame, local);
  const bool has_arms = motion == Motion::ground || motion == Motion::air || plays_mode ||
                        (frame.plan != nullptr && frees_hands(*frame.plan));
  if (const float seconds = layers_.apply(frame, has_arms, local, job.missing); seconds > 0) blend_.begin(seconds);
  if (clip != nullptr && motion != Motion::montage && !frame.dead)
    replace_upper_body(sample_blend(frame, *clip), local);
  if (gathering_ > 0 && frame.animations.gather != nullptr) {
    add_layer(frame.animations.skeleton, *frame.animations.gather, gathering_,
              room_to_sink(frame, local) * ramp(locomotion_.pace(), 8, 0), local);
  }
  if (on_path) path_holds_.breathe(frame, time_, local);
  job.freedom = {motion == Motion::ground, has_arms && !mode_ik_.has_hands(frame.weapon)};
  const float action_blend = actions_.apply(frame, job.freedom, local, stride);
  if (action_blend > 0 || stride.restarted) blend_.begin(action_blend > 0 ? action_blend : blend_to_jump);
  narrow_stance(frame, stride);
  blend_.apply(local, frame.seconds);
  if (!frame.is_limp()) leave_ragdoll(frame, local);
  give(frame, local);
  local.pelvis *= frame.scale;
  job.clip = clip;
  job.has_arms = has_arms;
  job.facing = about(world_up, frame.motion.yaw);
  fall_speed_ = -frame.motion.velocity.y;
  return true;
}

void Poser::fit(std::span<PoseJob* const> jobs) {
  const PoseKernels& kernels = pose_kernels();
  InlineList<JointsJob, pose_batch> bodies;
  for (PoseJob* job : jobs)
    bodies.push_back({&job->frame.skeleton.rest, &job->local, &job->facing, &job->poser.pose_.joints});
  kernels.to_joints(bodies);

  InlineList<ReachJob, 2 * pose_batch> limbs;
  for (PoseJob* job : jobs) {
    job->poser.fit_body(*job);
    if (job->poser.motion_ != Motion::ground) continue;
    for (const std::size_t side : sides)
      limbs.push_back(reach_job(job->frame.skeleton, leg(side), job->legs[side].ankle, job->poser.pose_.joints));
  }
  kernels.reach(limbs);

  limbs.clear();
  for (PoseJob* job : jobs) {
    job->poser.fit_limbs(*job);
    for (const std::size_t side : sides) {
      if (const std::optional<ReachGoal>& wrist = job->room.wrists[side])
        limbs.push_back(reach_job(job->frame.skeleton, arm(side), *wrist, job->poser.pose_.joints));
    }
  }
  kernels.reach(limbs);
  for (PoseJob* job : jobs) job->poser.finish(*job);
}

// The yaw may have turned under a body that is getting up, so the inertial blend cannot do this.
void Poser::leave_ragdoll(const PoseFrame& frame, LocalPose& pose) {
  if (frame.mode == nullptr || frame.mode->ragdoll == nullptr || !(frame.mode->ragdoll_weight > 0)) return;
  const float weight = std::min(frame.mode->ragdoll_weight, 1.0F);
  const LocalPose lying = pose_along(frame, *frame.mode->ragdoll);
  pose.pelvis = glm::mix(pose.pelvis, lying.pelvis, weight);
  pose_kernels().blend(pose.rotations, lying.rotations, weight, pose.rotations);
  blend_.amend(pose);
}

// The IK before the legs are bent, in order.
void Poser::fit_body(PoseJob& job) {
  const PoseFrame& frame = job.frame;
  const bool on_path = is_on_path(frame);
  const bool in_move = is_in_move(frame);
  pose_.origin = frame.motion.position;
  pose_.scale = frame.scale;
  pose_.contacts = {};
  pose_.weapons.clear();
  pose_.nock.reset();
  pose_.grips = {};
  look_.apply(frame, job.has_arms && is_any_of(frame.action.kind, Action::none, Action::equip), pose_.joints);
  corpse_fit_.apply(frame, pose_.joints);
  mode_ik_.move_body(frame, motion_ == Motion::ground, pose_.joints);
  if (!in_move) holds_.fade(frame, motion_ != Motion::ground, pose_.joints);
  limb_collision_.make_room_for_head(frame, !in_move && !on_path, pose_.joints);
  if (motion_ == Motion::ground) {
    if (layers_.has_legs()) job.animated = pose_.joints;
    job.legs = ground_.stand(frame, job.stride, pose_.joints);
  } else {
    ground_.let_go(frame, !in_move && !on_path && (frame.mode == nullptr || frame.mode->ragdoll == nullptr), pose_);
  }
}

// Between the legs and the arms.
void Poser::fit_limbs(PoseJob& job) {
  const PoseFrame& frame = job.frame;
  if (motion_ == Motion::ground) ground_.set_down(frame, job.legs, pose_);
  if (job.animated) layers_.free_legs(frame, *job.animated, pose_);
  if (!is_in_move(frame)) holds_.fade_bends(frame, pose_.joints);
  weapon_ik_.guide_arms(frame, job.freedom, pose_.joints);
  mode_ik_.fit_limbs(frame, pose_);
  job.room = limb_collision_.feel_for_limbs(frame, pose_);
}

// After the arms.
void Poser::finish(const PoseJob& job) {
  const PoseFrame& frame = job.frame;
  const Pose* last = frame.last;
  const bool on_path = is_on_path(frame);
  const bool in_move = is_in_move(frame);
  limb_collision_.make_room_for_middles(frame, job.room, pose_);
  if (in_move) holds_.fit(frame, *job.clip, pose_);
  if (on_path) {
    path_holds_.fit(frame, last, pose_);
    blend_.amend(to_local_pose(pose_.joints, job.facing, frame.scale));
  } else {
    path_holds_.let_go();
  }
  for (const std::size_t side : sides) {
    if (motion_ == Motion::ground ? ground_.may_stub(frame, side, pose_.joints)
                                  : !on_path && !pose_.contact(leg(side)).planted)
      keep_sole_out(frame, side, pose_.joints);
  }
  for (const Limb limb : all_limbs) {
    // A blow may be as fast as it is made.
    if (last != nullptr && (is_leg(limb) || frame.action.kind == Action::none))
      limit_limb_speed(frame, limb, pose_.contact(limb).planted, pose_.joints);
  }
  apply_override(frame, pose_);
  weapon_ik_.place_weapons(frame, (in_move || on_path || mode_ik_.has_hands(frame.weapon)) && !job.freedom.arms, pose_);

  for (const Limb limb : all_limbs) {
    Contact& contact = pose_.contact(limb);
    const bool takes_hold = motion_ == Motion::montage || !is_leg(limb);
    contact.began =
        last != nullptr && (contact.began || (contact.planted && takes_hold && !last->contact(limb).planted));
  }
}

Poser::Motion Poser::choose_motion(const PoseFrame& frame, const Clip* clip) {
  const float gathered = std::exchange(gathering_, 0.0F) + frame.seconds;
  if (frame.is_limp()) return Motion::limp;
  if (frame.dead) return Motion::dead;
  if (clip != nullptr && !clip->upper_body && !is_on_foot(frame)) return Motion::montage;
  if (frame.motion.grounded) return Motion::ground;
  // A jump answers the button at once, so there is no time before it for a gather. The body stays down for a moment
  // while the capsule leaves, and then catches up.
  const bool leaving = motion_ == Motion::ground && frame.motion.jumping && frame.motion.velocity.y > 0;
  const float risen = -frame.to_pose_space(frame.motion.ground.point).y;
  if (!leaving || gathered > longest_gather || risen > deepest_gather * frame.size) return Motion::air;
  gathering_ = gathered;
  return Motion::ground;
}

void Poser::change_to(Motion motion, const PoseFrame& frame) {
  const bool jumps = motion == Motion::air && frame.motion.jumping && frame.motion.velocity.y > 0;
  if (motion == Motion::ground && motion_ == Motion::air) {
    locomotion_.resume_on(frame, leading_leg_);
    // A running character takes a landing in its stride.
    const float weight =
        ramp(fall_speed_ / std::sqrt(frame.size), 1, full_impact) * (1 - 0.4F * ramp(frame.speed, 1, 4));
    if (give_ == 0 || frame.landed_hard || give_time_ > 0.3F) {
      give_ = frame.landed_hard ? 1.0F : weight;
      give_is_hard_ = frame.landed_hard;
      give_time_ = 0;
    }
  } else if (motion == Motion::ground) {
    locomotion_.resume(frame, pose_.joints);
    if (frame.path != nullptr && fall_speed_ > 2 * std::sqrt(frame.size)) {
      // The end of a slide down a ladder.
      give_ = ramp(fall_speed_ / std::sqrt(frame.size), 1, full_impact);
      give_is_hard_ = false;
      give_time_ = 0;
    }
  } else if (motion == Motion::air) {
    const auto ahead = [&](Bone bone) { return glm::dot(pose_.joints[bone].position, frame.forward); };
    leading_leg_ = motion_ == Motion::ground                   ? locomotion_.leading_leg()
                   : ahead(Bone::shin_l) > ahead(Bone::shin_r) ? 0
                                                               : 1;
    run_share_ = ramp(glm::dot(frame.velocity, frame.forward) / std::sqrt(frame.size), 0.5F, 2.5F);
    // A fall starts where a jump is on its way down.
    jump_time_ = jumps ? 0.0F : 0.7F * frame.animations.jump->length;
  }
  if (motion_ == Motion::limp && frame.mode != nullptr && frame.mode->ragdoll != nullptr) {
    blend_ = {};
  } else {
    blend_.begin(motion == Motion::ground || motion == Motion::limp ? blend_to_ground
                 : motion == Motion::montage                        ? blend_to_montage
                 : jumps                                            ? blend_to_jump
                                                                    : blend_to_fall);
  }
  motion_ = motion;
  time_ = 0;
}

// Blends when one montage gives way to another or to itself, and when one comes or goes on the upper body.
void Poser::follow_montage(const PoseFrame& frame, const Clip* clip) {
  const Name name = clip != nullptr ? clip->name : Name();
  const bool changed = name != montage_ || (clip != nullptr && !clip->loops && frame.montage_time < montage_time_);
  if (changed && time_ > 0) blend_.begin(clip != nullptr ? blend_to_montage : blend_to_ground);
  montage_ = name;
  montage_time_ = frame.montage_time;
}

LocalPose Poser::play_air(const PoseFrame& frame) {
  const AnimationSet& set = frame.animations;
  jump_time_ += frame.seconds / std::sqrt(frame.size);
  // The jump ends ready to land. Only a fall that goes on well past that looks like one.
  const float falling = ease(ramp(jump_time_ - set.jump->length, 0.1F, 0.45F));
  PoseMix mix;
  if (falling < 1 && run_share_ < 1) mix.add(*set.jump, jump_time_, (1 - falling) * (1 - run_share_));
  if (falling < 1 && run_share_ > 0) mix.add(*set.running_jump[leading_leg_], jump_time_, (1 - falling) * run_share_);
  if (falling > 0) mix.add(*set.fall, jump_time_, falling);
  return mix.mean();
}

// The give of a landing is added after the blend, which would otherwise soften it away.
void Poser::give(const PoseFrame& frame, LocalPose& pose) {
  const Clip* layer = give_is_hard_ ? frame.animations.hard_land : frame.animations.land;
  if (give_ == 0 || layer == nullptr) return;
  // A character that runs on gets up sooner.
  give_time_ += frame.seconds * (give_time_ > 0.1F ? 1 + 0.3F * std::min(frame.speed, 6.0F) : 1.0F);
  if (motion_ != Motion::ground) give_ = damp(give_, 0, 16, frame.seconds);
  if (give_time_ >= layer->length) give_ = 0;

  add_layer(frame.animations.skeleton, *layer, give_time_, give_ * room_to_sink(frame, pose), pose);
}

void Poser::rearm(std::span<const WeaponRef> before, std::span<const WeaponRef> now) {
  const auto held = std::exchange(weapon_ik_.held, {});
  const auto grips = std::exchange(pose_.weapons, {});
  const std::size_t stance = std::exchange(actions_.weapon, std::uint8_t{Weapon::max_carried});
  for (std::size_t i = 0; i < now.size(); ++i) {
    const auto was = static_cast<std::size_t>(std::ranges::find(before, now[i]->name, &Weapon::name) - before.begin());
    const bool is_kept = was < std::min(before.size(), grips.size());
    weapon_ik_.held[i] = is_kept ? held[was] : 0.0F;
    pose_.weapons.push_back(is_kept ? grips[was] : socket_on(pose_.joints, now[i]->stowed, pose_.scale));
    if (is_kept && was == stance) actions_.weapon = static_cast<std::uint8_t>(i);
  }
}

void Poser::draw_debug(DebugDraw& out) const {
  constexpr Colour planted = 0x40E070;
  constexpr Colour aimed = 0xFFB020;
  constexpr Colour correction = 0xFF50D0;
  const auto at = [this](Vec3 point) { return pose_.origin + Point(point); };
  for (const std::size_t side : sides) {
    const Vec3 ankle = pose_.joints[chain_of(leg(side)).end].position;
    out.line(at(ankle - pose_.foot_ik.feet[side].offset), at(ankle), correction);
    const Foot& foot = ground_.foot(side);
    if (!ground_.holding() || !foot.aimed()) continue;
    const Footprint& print = foot.print();
    out.cross(at(print.place), 0.08F, foot.planted() ? planted : aimed);
    out.arrow(at(print.place), at(print.place + print.normal * 0.25F), foot.planted() ? planted : aimed);
    if (!foot.planted()) out.line(at(ankle), at(print.place), aimed);
  }
  const Vec3 pelvis = pose_.joints[Bone::pelvis].position;
  out.line(at(pelvis - pose_.foot_ik.pelvis_offset), at(pelvis), correction);
}

}  // namespace traceur
