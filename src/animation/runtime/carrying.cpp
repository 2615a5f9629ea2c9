// What each stage of the pose does when a moving body takes the character along. To them, it has then not moved.
#include "animation/runtime/poser.hpp"

namespace traceur {

void Poser::carry(const Shift& shift, const MovementWorld* world) {
  ground_.carry(shift, world, pose_.origin);
  locomotion_.carry(shift);
  if (world != nullptr) holds_.carry(shift, world->bodies);
  pose_.origin = shift(pose_.origin);
  if (shift.yaw == 0) return;
  const Quat turn = about(world_up, shift.yaw);
  for (Transform& joint : pose_.joints) joint = {turn * joint.position, turn * joint.rotation};
}

void Poser::skid(const PoseInput& input, float friction) {
  // At this friction or less, the legs do only what is wanted of them.
  constexpr float sheet_ice = 0.2F;
  const Vec3 velocity = flat(input.motion.velocity);
  if (friction >= 1) {
    traction_ = velocity;
    return;
  }
  const Vec3 goal = glm::mix(input.wanted, velocity, ramp(friction, sheet_ice, 1));
  traction_ += at_most(goal - traction_, input.body.braking * input.seconds);
  carry({pose_.origin, Point(square_to(velocity - traction_, input.motion.ground.normal) * input.seconds)}, nullptr);
}

void GroundIk::carry(const Shift& shift, const MovementWorld* world, Point origin) {
  for (Foot& foot : feet_) {
    const bool stands = world != nullptr && holding_ && foot.planted() && foot.print().found();
    foot.carry(stands ? world->shift_of(foot.print().source, foot.print().normal) : shift, origin, shift(origin));
  }
  slope_ = shift.turned(slope_);
  found_slope_ = shift.turned(found_slope_);
  if (flight_) flight_->uphill = shift.turned(flight_->uphill);
  flight_height_ += shift.travel_of(origin).y;
}

void Foot::carry(const Shift& shift, Point from, Point to) {
  if (!shift.any() && from == to) return;
  carried_ = shift.any();
  const auto carried = [&](Vec3 point) { return Vec3(shift(from + Point(point)) - to); };
  floor_ += carried(pose_.place).y - pose_.place.y;
  for (Vec3* point : {&pose_.place, &print_.place, &last_place_, &asked_from_}) *point = carried(*point);
  for (FootPose* level : {&asked_, &last_cue_}) level->place = flat(carried(level->place)) + world_up * level->place.y;
  for (float* yaw : {&pose_.yaw, &print_.yaw, &asked_.yaw, &last_cue_.yaw}) *yaw = wrap_degrees(*yaw + shift.yaw);
  for (Vec3* normal : {&normal_, &print_.normal}) *normal = glm::normalize(shift.rotated(*normal));
}

void Locomotion::carry(const Shift& shift) {
  hips_yaw_.value += shift.yaw;
  last_velocity_ = shift.turned(last_velocity_);
  braking_.carry(shift);
}

void MoveHolds::carry(const Shift& shift, const BodyMotions& bodies) {
  for (LimbState& limb : limbs_) {
    limb.end_offset = shift.turned(limb.end_offset);
    limb.span = shift.turned(limb.span);
  }
  if (!take_off_) return;
  const Shift& floor = bodies.shift_of(take_off_->source.body);
  take_off_->point = floor(take_off_->point);
  take_off_->forward = floor.turned(take_off_->forward);
}

}  // namespace traceur
