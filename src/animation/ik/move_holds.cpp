#include "animation/ik/move_holds.hpp"

#include <algorithm>

#include "animation/ik/clearance.hpp"
#include "animation/ik/limb_placement.hpp"
#include "movement/parkour/follower.hpp"
#include "traceur/timeline/phases.hpp"
#include "traceur/timeline/warp.hpp"

namespace traceur {
namespace {

// Seconds of montage in which a limb leaves the clip for its hold.
constexpr float reaching_time = 0.11F;
// Seconds of montage.
constexpr float longest_hop = 0.35F;
// Per second: how fast a correction dies away once it is not needed.
constexpr float relaxing = 13;
// Metres a second at which the level may push a limb, and the trunk. Any faster reads as a pop.
constexpr float limb_push_speed = 9;
constexpr float trunk_push_speed = 5;
// The same for a limb that follows its clip.
constexpr float fastest_free_limb = 11;
// Degrees a second, and degrees, by which it may turn an elbow or a knee aside.
constexpr float swivel_speed = 900;
constexpr float most_swivel = 75;
// Degrees a second of a free hand or foot.
constexpr float fastest_end_turn = 1100;
// Metres, for a body 1.8 m tall.
// That the ball of a foot may end up behind the root, and that a hold may draw the body from where its clip has it.
constexpr float longest_trail = 0.68F;
constexpr float longest_draw = 0.2F;
// That a bearing knee may be pushed, which is about its own radius.
constexpr float deepest_knee = 0.07F;
constexpr float swept_head_radius = 0.12F;
constexpr float chest_radius = 0.12F;
constexpr float pelvis_radius = 0.11F;

// A plan puts footholds where a person's feet would meet the wall. A shorter body takes one higher up, if there is one.
Hold suited_to_body(const PoseFrame& frame, Hold hold) {
  // Metres from the hands down to the feet of a body that is braced on a wall.
  constexpr float usual_drop = 1.46F;
  if (!is_leg(hold.limb) || hold.normal.y > 0.5F) return hold;
  const Skeleton& skeleton = frame.skeleton;
  const float drop = 0.8F * length_of(skeleton, arm(0)) + skeleton.rest[Bone::upper_arm_l].y -
                     skeleton.rest[Bone::thigh_l].y + 0.55F * length_of(skeleton, leg(0));
  const float rise = usual_drop * frame.size - drop;
  if (rise < 0.05F * frame.size) return hold;
  const Vec3 depth = hold.normal * (0.15F * frame.size);
  const std::optional<Hit> wall =
      frame.level.ray(frame.to_pose_space(hold.point) + world_up * rise + depth, -2.0F * depth);
  if (!wall || glm::dot(wall->normal, hold.normal) < 0.9F) return hold;
  hold.point = frame.to_world(wall->point);
  hold.normal = wall->normal;
  hold.source = wall->source;
  return hold;
}

bool sole_is_clear(const PoseFrame& frame, const Joints& joints, std::size_t side, Vec3 normal) {
  const Vec3 ankle = joints[chain_of(leg(side)).end].position;
  return std::ranges::none_of(
      std::array{heel_of(frame.skeleton, joints, side), toe_of(frame.skeleton, joints, side)},
      [&](Vec3 end) { return frame.level.ray(ankle, end + normal * (0.01F * frame.size) - ankle).has_value(); });
}

// Turns an elbow or a knee about the line from the limb's root to its end, by less than a right angle.
void swivel(const Skeleton& skeleton, Limb limb, float degrees, Joints& joints) {
  if (degrees == 0) return;
  const Vec3 end = joints[chain_of(limb).end].position;
  const Vec3 line = unit_or(end - joints[chain_of(limb).root].position, -world_up);
  reach(skeleton, limb, end, joints, about(line, degrees) * bend_of(joints, limb));
}

// Degrees of swivel that move an elbow or a knee as near as can be by `push`.
float swivel_for(const Joints& joints, Limb limb, Vec3 push, float least_lever) {
  const Chain chain = chain_of(limb);
  const Vec3 root = joints[chain.root].position;
  const Vec3 line = unit_or(joints[chain.end].position - root, -world_up);
  const Vec3 bend = bend_of(joints, limb);
  const float lever = std::max(glm::dot(joints[chain.middle].position - root, bend), least_lever);
  return glm::dot(push, glm::cross(line, bend)) / lever / radians_per_degree;
}

// The span from a free limb's root to its end, as near to `wanted` as it can get in a tick from `last`. One that is
// nearly straight folds slowly, since its middle joint goes several times as far.
Vec3 unhurried(const PoseFrame& frame, Limb limb, Vec3 last, Vec3 wanted) {
  const float step = fastest_free_limb * std::sqrt(frame.size) * frame.seconds;
  const float length = length_of(frame.skeleton, limb);
  const Vec3 span = last + at_most(wanted - last, step);
  const float bow = std::sqrt(std::max(length * length - glm::dot(last, last), 0.0F)) + 1.4F * step;
  const float tightest = std::min(glm::length(last) + 0.2F * step, 0.35F * length);
  const float shortest = std::sqrt(std::max(length * length - bow * bow, tightest * tightest));
  return glm::length(span) < shortest ? unit_or(span, -world_up) * shortest : span;
}

// A clip is made for a level top. Over a sloping one, the whole body tips with it.
void tip_with_top(const PoseFrame& frame, Joints& joints) {
  const std::span<const WarpTarget> targets(frame.plan->targets.begin(), frame.plan->targets.end());
  const WarpTarget* nearer = find_target(targets, start_target);
  const WarpTarget* further = find_target(targets, middle_target);
  if (nearer == nullptr || further == nullptr || frame.plan->grip) return;
  const Vec3 forward = direction_of_yaw(nearer->yaw);
  const Vec3 top(further->position - nearer->position);
  const float depth = glm::dot(top, forward);
  const float gone = -glm::dot(frame.to_pose_space(nearer->position), forward);
  // A thin top's slope hardly matters, and is measured badly.
  const float share = ease(ramp(depth / frame.size, 0.3F, 0.8F)) * ease(ramp(gone / frame.size, -0.8F, -0.1F)) *
                      ease(ramp((gone - depth) / frame.size, 0.4F, -0.4F)) *
                      ease(ramp(frame.montage_time, 0, 2 * reaching_time));
  if (share == 0 || std::abs(top.y) < 0.01F) return;
  const Quat tip = about(glm::cross(forward, world_up), share * atan2_degrees(top.y, depth));
  const Vec3 pelvis = joints[Bone::pelvis].position;
  for (Transform& joint : joints) joint = {pelvis + tip * (joint.position - pelvis), tip * joint.rotation};
}

// The planner has swung the capsule out from a leaning face, and the body turns about the middle of that.
void lean_on_face(const PoseFrame& frame, Joints& joints) {
  const float lean = lean_at(*frame.plan, *frame.montage, frame.montage_time);
  if (lean == 0) return;
  const Quat tip = about(glm::cross(world_up, frame.forward), lean);
  const Vec3 middle = (frame.capsule.a + frame.capsule.b) / 2.0F;
  for (Transform& joint : joints) joint = {middle + tip * (joint.position - middle), tip * joint.rotation};
}

// A clip expects a run-up. From close against an obstacle the body sinks back first, which is both its gather and room
// for its knees.
void gather(const PoseFrame& frame, Joints& joints) {
  const Plan& plan = *frame.plan;
  if (!is_about(plan.kind, MoveTraits::Subject::top)) return;
  const Vec3 forward = direction_of_yaw(plan.targets.front().yaw);
  const float distance = glm::dot(Vec3(plan.targets.front().position - plan.origin), forward) / frame.size;
  const float time = frame.montage_time - plan.path.front().montage_time;
  const float share = ramp(distance, 0.9F, 0.35F) * ease(ramp(time, 0, 0.05F));
  // A clip that stays longer on the floor bends its own knees.
  const float depth = airborne_at(*frame.montage, plan.path.front().montage_time + 0.12F) ? 0.13F : 0.0F;
  const Vec3 sink =
      forward * (0.15F * ease(ramp(time, 0.29F, 0.14F))) + world_up * (depth * ease(ramp(time, 0.12F, 0.05F)));
  for (Transform& joint : joints) joint.position -= sink * (share * frame.size);
}

bool is_take_off(const PoseFrame& frame, const Hold& hold) {
  return is_leg(hold.limb) && hold.normal.y > 0.5F &&
         hold.begin < frame.plan->path.front().montage_time + reaching_time / 2;
}

}  // namespace

void MoveHolds::begin(const PoseFrame& frame, const Pose* last, std::size_t swinging_leg) {
  const auto& holds = frame.plan->holds;
  spent_ = 0;
  arc_ = {};
  take_off_.reset();
  for (const Limb limb : all_limbs) {
    LimbState& state = limbs_[static_cast<std::size_t>(limb)];
    state.bearing = false;
    if (last == nullptr) continue;
    state.span = last->joints[chain_of(limb).end].position - last->joints[chain_of(limb).root].position;
    state.rotation = last->joints[chain_of(limb).end].rotation;
  }

  // It pushes off from the foremost foot that is down, or else from the one that is about to be.
  std::optional<std::size_t> standing;
  const auto ahead = [&](std::size_t side) { return glm::dot(last->joints[toes_of(side)].position, frame.forward); };
  for (const std::size_t side : sides) {
    if (last != nullptr && last->contact(leg(side)).planted && (!standing || ahead(side) > ahead(*standing)))
      standing = side;
  }
  // One that would be left too far behind only bears it until the other is down.
  const Hold* first = std::ranges::find_if(holds, [&](const Hold& hold) { return is_take_off(frame, hold); });
  const bool changes_feet =
      standing && first != holds.end() &&
      glm::dot(at_montage_time(*frame.plan, first->end).position, frame.forward) - ahead(*standing) >
          longest_trail * frame.size;
  const Limb pushing = leg(changes_feet ? 1 - *standing : standing.value_or(swinging_leg));
  const auto hands = [&](bool mirrored) {
    return std::ranges::count_if(holds,
                                 [&](const Hold& hold) { return hold.mirrored == mirrored && !is_leg(hold.limb); });
  };
  const Hold* planned =
      std::ranges::find_if(holds, [&](const Hold& hold) { return hold.limb == pushing && is_take_off(frame, hold); });
  const bool has_take_off = planned != holds.end();
  mirrored_ = hands(true) != hands(false) ? hands(true) > hands(false) : has_take_off && planned->mirrored;
  if (frame.plan->side != Plan::Side::either) mirrored_ = frame.plan->side == Plan::Side::mirrored;

  for (const Hold& hold : holds) {
    const bool replaced = is_take_off(frame, hold) && ((standing && !changes_feet) || hold.limb != pushing);
    if (hold.mirrored != mirrored_ || replaced) spend(hold, frame);
  }
  if (!standing || !has_take_off) return;
  const Quat toes = last->joints[toes_of(*standing)].rotation;
  const Contact& contact = last->contact(leg(*standing));
  const Vec3 normal = toes * world_up;
  const Point toe = last->origin + Point(toe_of(frame.skeleton, last->joints, *standing));
  // A foot that is still on its heel has no toes down to push from.
  const std::optional<Hit> floor = frame.level.ray(frame.to_pose_space(toe) + normal * 0.01F, normal * -0.02F);
  if (!floor) return;
  take_off_ = {leg(*standing),
               0,
               changes_feet ? std::min(planned->end, planned->begin + 0.04F) : planned->end,
               toe - Point(normal * 0.002F),
               normal,
               {contact.body, 0, contact.surface}};
  take_off_->forward = unit_or(flat(toes * forward_axis), frame.forward);
}

void MoveHolds::spend(const Hold& hold, const PoseFrame& frame) {
  if (take_off_ && &hold == &*take_off_) {
    take_off_.reset();
  } else {
    spent_ |= 1U << static_cast<std::uint32_t>(&hold - frame.plan->holds.begin());
  }
}

MoveHolds::Grasp MoveHolds::grasp_for(const PoseFrame& frame, Limb limb) const {
  if (take_off_ && take_off_->limb == limb && frame.montage_time <= take_off_->end) return {&*take_off_, 1};
  Grasp grasp;
  const float start = frame.plan->path.front().montage_time;
  for (std::size_t i = 0; i < frame.plan->holds.size(); ++i) {
    const Hold& hold = frame.plan->holds[i];
    if (hold.limb != limb || (spent_ >> i & 1U) != 0 || frame.montage_time > hold.end) continue;
    const float weight = ease(
        ramp(frame.montage_time, std::max(hold.begin - reaching_time, start - 0.001F), std::max(hold.begin, start)));
    if (weight > grasp.weight) grasp = {&hold, weight};
  }
  return grasp;
}

void MoveHolds::relax(float seconds) {
  const float left = decay(relaxing, seconds);
  shift_ = damp(shift_, Vec3(0.0F), relaxing, seconds);
  lean_ = blend(no_rotation, lean_, left);
  at_rest_ = shift_ == Vec3(0.0F) && lean_.w == 1;
  for (LimbState& limb : limbs_) {
    limb.end_offset = damp(limb.end_offset, Vec3(0.0F), relaxing, seconds);
    limb.swivel = damp(limb.swivel, 0, relaxing, seconds);
    limb.turn = blend(no_rotation, limb.turn, left);
    at_rest_ = at_rest_ && limb.end_offset == Vec3(0.0F) && limb.swivel == 0;
  }
}

void MoveHolds::move_trunk(Joints& joints) const {
  const Vec3 pelvis = joints[Bone::pelvis].position;
  for (auto i = static_cast<std::size_t>(Bone::spine); i < static_cast<std::size_t>(Bone::thigh_l); ++i) {
    joints[i] = {pelvis + lean_ * (joints[i].position - pelvis), lean_ * joints[i].rotation};
  }
  for (Transform& joint : joints) joint.position += shift_;
}

// A hanging body sways a little once it is still, and is never further from a hand's hold than the arm is long.
void MoveHolds::hang(const PoseFrame& frame, Joints& joints) {
  constexpr float sway_seconds = 2.8F;
  const bool still = frame.montage_time >= frame.plan->path.back().montage_time;
  hanging_ = still ? hanging_ + frame.seconds : 0;
  if (hanging_ > 3 * sway_seconds) hanging_ -= 2 * sway_seconds;
  const float phase = 360 * hanging_ / sway_seconds;
  const Vec3 left = glm::cross(world_up, frame.forward);
  const Quat sway = about(left, 1.6F * ease(hanging_) * sin_degrees(phase)) *
                    about(frame.forward, 1.2F * ease(hanging_) * sin_degrees(phase / 2));
  const Vec3 edge = frame.to_pose_space(frame.plan->grip->edge);
  for (Transform& joint : joints) joint = {edge + sway * (joint.position - edge), sway * joint.rotation};

  for (const std::size_t side : sides) {
    const Grasp grasp = grasp_for(frame, arm(side));
    if (grasp.hold == nullptr) continue;
    const Vec3 span = place_hand(frame, *grasp.hold, side, grasp.hold->forward).end.position -
                      joints[chain_of(arm(side)).root].position - shift_;
    shift_ += at_most((span - at_most(span, 0.98F * length_of(frame.skeleton, arm(side)))) * grasp.weight,
                      trunk_push_speed * frame.seconds);
  }
}

// With nothing under it the body flies, and one that rolls or slides carries its centre of mass evenly.
void MoveHolds::carry_weight(const PoseFrame& frame, const Clip& clip, const Pose& last, Vec3 centre) {
  const Phase phase = phase_at(*frame.montage, frame.montage_time);
  const bool is_borne = std::ranges::any_of(all_limbs, [&](Limb limb) { return grasp_for(frame, limb).weight == 1; });
  if (!arc_.is_under_way(frame) && phase.support == Support::flight && phase.begin > 0) {
    // Not a catch, which is in the air from its start and comes in as it was thrown.
    arc_.begin(frame, clip, mirrored_, last, phase.end);
  } else if (!arc_.is_under_way(frame) && !is_borne && phase.support == Support::contact && !frame.plan->grip &&
             airborne_at(*frame.montage, frame.montage_time)) {
    // A limb that is too short has let go early, so the body hops to the next hold.
    float next = phase.end;
    for (const Hold& hold : frame.plan->holds)
      next = hold.begin > frame.montage_time ? std::min(next, hold.begin) : next;
    if (next < phase.end && next - frame.montage_time < longest_hop) arc_.begin(frame, clip, mirrored_, last, next);
  }
  if (arc_.is_under_way(frame)) {
    shift_ = at_most(arc_.centre(frame) - centre, frame.body.radius);
  } else if (!is_borne &&
             is_any_of(traits_of(frame.plan->kind).subject, MoveTraits::Subject::fall, MoveTraits::Subject::opening)) {
    const Vec3 astray = damp(flat(centre_of_mass(frame.skeleton, last.joints) - centre), Vec3(0.0F), 2, frame.seconds);
    shift_ = world_up * shift_.y + at_most(astray, longest_draw * frame.size);
  }
  if (!is_about(frame.plan->kind, MoveTraits::Subject::opening)) return;
  // One who slides up to a wall hangs back, to leave room for its knees.
  const float knee_room = 0.62F * frame.size;
  if (const std::optional<Hit> wall = frame.level.ray(world_up * frame.body.step_height, frame.forward * knee_room))
    shift_ -= frame.forward * std::max(glm::dot(shift_, frame.forward) + 0.8F * knee_room * (1 - wall->fraction), 0.0F);
}

// In a contact the body stays within reach of each limb that bears it, or is about to.
void MoveHolds::stay_in_reach(const PoseFrame& frame, const Joints& joints) {
  const Vec3 before = shift_;
  for (const Limb limb : all_limbs) {
    const Grasp grasp = grasp_for(frame, limb);
    if (grasp.hold == nullptr || (is_leg(limb) && grasp.hold->normal.y < 0.5F)) continue;
    const Hold& hold = *grasp.hold;
    // A foot that is pushing off lets it go.
    if (is_leg(limb) && hold.end - frame.montage_time < 0.06F) continue;
    const Placement held = is_leg(limb) ? place_foot(frame, hold, side_of(limb), hold.forward, joints)
                                        : place_hand(frame, hold, side_of(limb), hold.forward);
    const Vec3 span = held.end.position - joints[chain_of(limb).root].position - shift_;
    const Vec3 beyond = span - at_most(span, 0.96F * length_of(frame.skeleton, limb));
    const float cramped =
        is_leg(limb) ? 0.0F : std::max(0.45F * length_of(frame.skeleton, limb) - glm::length(span), 0.0F);
    // It sinks sooner than it holds back.
    shift_ +=
        (beyond * Vec3(0.6F, 1.3F, 0.6F) - unit_or(span, frame.forward) * cramped) * (grasp.weight * grasp.weight);
  }
  shift_ = before + at_most(at_most(shift_, std::max(longest_draw * frame.size, glm::length(before))) - before,
                            0.6F * trunk_push_speed * frame.seconds);
}

// The capsule is known to be free, so the body is felt for from there.
void MoveHolds::fit_trunk(const PoseFrame& frame, Joints& joints) {
  const Joints clip = joints;
  const float most = trunk_push_speed * frame.seconds;
  for (int pass = 0; pass < 2; ++pass) {
    move_trunk(joints);
    const Vec3 pelvis = joints[Bone::pelvis].position;
    const Vec3 core = nearest_on_axis(frame.capsule, pelvis);
    Vec3 shift = core + at_most(pelvis - core, frame.capsule.radius) - pelvis;
    shift += sweep_out(frame, core, pelvis + shift, pelvis_radius);
    const Vec3 chest = joints[Bone::chest].position + shift;
    const Vec3 head = head_centre_of(frame.skeleton, joints) + shift;
    Vec3 push = sweep_out(frame, pelvis + shift, chest, chest_radius);
    push += sweep_out(frame, chest + push, head + push, swept_head_radius);
    push += push_bulk_out(frame, head + push);
    if (glm::length(shift) < 1e-5F && push == Vec3(0.0F)) return;

    // The trunk leans away where it can, and the whole body gives for the rest.
    push = at_most(push, most);
    const Vec3 spine = head - pelvis - shift;
    const Vec3 axis = glm::normalize(spine);
    lean_ = unit(between(axis, glm::normalize(spine + square_to(push, axis))) * lean_);
    shift_ += shift + axis * glm::dot(push, axis);
    joints = clip;
  }
  move_trunk(joints);
}

// From 0 to 1, while the clip has a foot on a wall that the plan did not find.
float MoveHolds::dangle_weight(const PoseFrame& frame, Limb limb) const {
  float weight = 0;
  for (const HoldWindow& window : frame.montage->holds) {
    const auto is_it = [&](const Hold& hold) {
      return hold.limb == limb && hold.mirrored == mirrored_ && hold.begin == window.begin;
    };
    const bool is_its_own = is_leg(window.limb) && (window.limb == limb) != mirrored_;
    if (!window.on_wall || !is_its_own || std::ranges::any_of(frame.plan->holds, is_it)) continue;
    const float outside = std::max(window.begin - frame.montage_time, frame.montage_time - window.end);
    weight = std::max(weight, ease(1 - outside / (1.5F * reaching_time)));
  }
  return weight;
}

void MoveHolds::fit_limb(const PoseFrame& frame, Limb limb, Pose& pose) {
  const Skeleton& skeleton = frame.skeleton;
  Joints& joints = pose.joints;
  LimbState& state = limbs_[static_cast<std::size_t>(limb)];
  const Chain chain = chain_of(limb);
  const std::size_t side = side_of(limb);
  const Transform clip = joints[chain.end];
  const Vec3 root = joints[chain.root].position;
  Placement wanted{{clip.position + state.end_offset, state.turn * clip.rotation},
                   is_leg(limb) ? toe_bend_of(joints, side) : 0.0F};

  if (const float dangle = is_leg(limb) ? dangle_weight(frame, limb) : 0.0F; dangle > 0) {
    const Vec3 hanging =
        root + (frame.forward * (side == 0 ? 0.05F : -0.08F) - world_up * 0.94F) * length_of(skeleton, limb);
    wanted.end.position +=
        at_most(glm::mix(clip.position, hanging, dangle) - wanted.end.position, limb_push_speed * frame.seconds);
    wanted.end.rotation = blend(clip.rotation, to_rotation({45, frame.motion.yaw}), dangle);
  }
  const Grasp grasp = grasp_for(frame, limb);
  const Hold hold = grasp.hold != nullptr ? suited_to_body(frame, *grasp.hold) : Hold{};
  bool bearing = false;
  if (grasp.hold != nullptr) {
    const bool taking_off = take_off_ && grasp.hold == &*take_off_;
    const Placement held = is_leg(limb) ? place_foot(frame, hold, side, hold.forward, joints)
                                        : place_hand(frame, hold, side, hold.forward);
    const bool in_reach = glm::distance(held.end.position, root) <= length_of(skeleton, limb);
    const bool is_passed = is_leg(limb) || glm::dot(held.end.position - root, frame.forward) < -0.1F * frame.size;
    if (!in_reach && is_passed && (state.bearing || taking_off) && !frame.plan->grip) {
      // The body has gone on past it. The limb comes away from where it was last.
      wanted.end.position = root + at_most(held.end.position - root, 0.99F * length_of(skeleton, limb));
      spend(*grasp.hold, frame);
    } else {
      // A limb that comes to its hold quite straight would snap at the middle as it takes the weight.
      const float longest = (grasp.weight < 1 ? 0.94F : 1.0F) * length_of(skeleton, limb);
      const Vec3 goal = root + at_most(held.end.position - root, longest);
      const Vec3 from = wanted.end.position;
      const Vec3 step = glm::mix(clip.position, goal, grasp.weight) - from;
      const float most = state.bearing || taking_off ? unlimited : limb_push_speed * frame.seconds;
      wanted = {{from + at_most(step, most), blend(clip.rotation, held.end.rotation, grasp.weight)},
                glm::mix(wanted.toe_bend, held.toe_bend, grasp.weight)};
      bearing = in_reach && grasp.weight == 1 && glm::length(step) <= most;
    }
  }
  if (!bearing && state.span != Vec3(0.0F)) {
    wanted.end.position = root + unhurried(frame, limb, state.span, wanted.end.position - root);
    const float turn = 2 * acos_degrees(std::abs(glm::dot(state.rotation, wanted.end.rotation)));
    if (turn > fastest_end_turn * frame.seconds)
      wanted.end.rotation = blend(state.rotation, wanted.end.rotation, fastest_end_turn * frame.seconds / turn);
  }
  reach(skeleton, limb, wanted.end.position, joints);
  swivel(skeleton, limb, state.swivel, joints);
  turn_end(skeleton, limb, wanted.end.rotation, wanted.toe_bend, joints);

  const LimbPush push = clear_limb(frame, joints, limb, bearing);
  // A foot that would drag its knee through the level is lifted.
  if (bearing && is_leg(limb) && hold.normal.y > 0.5F && glm::length(push.middle) > deepest_knee * frame.size)
    spend(*grasp.hold, frame);
  if (push.middle != Vec3(0.0F) || push.end != Vec3(0.0F)) {
    const float most_turn = swivel_speed * frame.seconds;
    const float turn = glm::clamp(swivel_for(joints, limb, push.middle, 0.15F * frame.size), -most_turn, most_turn);
    const float turned = glm::clamp(state.swivel + turn, -most_swivel, most_swivel);
    swivel(skeleton, limb, turned - state.swivel, joints);
    state.swivel = turned;
    // Being held back by the level is no motion, so the limit is on where the limb goes, and not on the push.
    // One that is folded tight would whip its middle joint round, so it folds no further and moves more slowly.
    const float length = length_of(skeleton, limb);
    const Vec3 span = joints[chain.end].position - root;
    const float most = std::max(limb_push_speed * frame.seconds * ramp(glm::length(span) / length, 0, 0.7F),
                                glm::distance(span, state.span));
    const Vec3 pushed = state.span + at_most(span + push.end - state.span, most);
    const float least = std::min(glm::length(span), 0.4F * length);
    if (!bearing)
      reach(skeleton, limb, root + unit_or(pushed, -world_up) * std::max(glm::length(pushed), least), joints);
  }
  state.span = joints[chain.end].position - root;
  state.rotation = wanted.end.rotation;
  state.end_offset = joints[chain.end].position - clip.position;
  state.turn = unit(wanted.end.rotation * glm::conjugate(clip.rotation));
  state.bearing = bearing;
  if (bearing && (!is_leg(limb) || sole_is_clear(frame, joints, side, hold.normal))) {
    pose.contact(limb) = {true, false, hold.point, hold.source.body, hold.source.surface};
  }
}

void MoveHolds::fit(const PoseFrame& frame, const Clip& clip, Pose& pose) {
  relax(frame.seconds);
  gather(frame, pose.joints);
  tip_with_top(frame, pose.joints);
  lean_on_face(frame, pose.joints);
  if (frame.plan->grip) hang(frame, pose.joints);
  const Vec3 unfitted = centre_of_mass(frame.skeleton, pose.joints);
  if (frame.last != nullptr) carry_weight(frame, clip, *frame.last, unfitted + limbs_share_);
  if (!arc_.is_under_way(frame) && !frame.plan->grip) stay_in_reach(frame, pose.joints);
  fit_trunk(frame, pose.joints);
  // The arms first, since a knee gives way to them.
  for (const Limb limb : {Limb::hand_l, Limb::hand_r, Limb::foot_l, Limb::foot_r}) fit_limb(frame, limb, pose);
  limbs_share_ = centre_of_mass(frame.skeleton, pose.joints) - unfitted - shift_;
  at_rest_ = false;
}

void MoveHolds::fade(const PoseFrame& frame, bool feet, Joints& joints) {
  if (at_rest_) return;
  relax(frame.seconds);
  if (at_rest_) *this = {};
  move_trunk(joints);
  for (const Limb limb : all_limbs) {
    if (is_leg(limb) && !feet) continue;
    const LimbState& state = limbs_[static_cast<std::size_t>(limb)];
    const Chain chain = chain_of(limb);
    const Transform clip = joints[chain.end];
    reach(frame.skeleton, limb, clip.position + state.end_offset, joints);
    turn_end(frame.skeleton, limb, state.turn * clip.rotation, is_leg(limb) ? toe_bend_of(joints, side_of(limb)) : 0.0F,
             joints);
  }
}

void MoveHolds::fade_bends(const PoseFrame& frame, Joints& joints) const {
  if (at_rest_) return;
  for (const Limb limb : all_limbs) swivel(frame.skeleton, limb, limbs_[static_cast<std::size_t>(limb)].swivel, joints);
}

}  // namespace traceur
