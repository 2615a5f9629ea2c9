#include "animation/ik/foot.hpp"

#include <algorithm>
#include <utility>

#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// Lengths are metres, for a body 1.8 m tall.
// A standing foot this far from where the clips have it, or turned this many degrees from them, takes a step.
constexpr float untidy_distance = 0.07F;
constexpr float untidy_yaw = 16;
// Degrees between a planted foot and the hips at which it steps at once, even if the other foot is in the air.
constexpr float wrung = 68;
// The same, for spinning on its toes.
constexpr float pivots_at = 42;
// Seconds for a step that tidies a stance, and for one that cannot wait.
constexpr float easy_step = 0.26F;
constexpr float quick_step = 0.16F;
// The share of the leg's length that a planted ankle may lie to the side of its hip; and while it brakes.
constexpr float widest_stance = 0.64F;
constexpr float widest_brace = 0.76F;
// A landing further off than this is guessed at, which keeps the casts among the triangles that the capsule uses.
constexpr float horizon = 1.15F;
// Degrees that the toes bend.
constexpr float highest_heel = 64;
// Metres a second, relative to the character, and degrees a second, that a standing character's foot never
// passes. Both grow with its speed.
constexpr float fastest_foot = 4;
constexpr float fastest_turn = 850;
// The same speed for one that is thrown out to brake.
constexpr float thrown_foot = 12;

bool is_stair(const Footprint& print, Vec3 slope) { return print.normal.y > 0.98F && glm::length(slope) > 0.2F; }

// A foot comes down flat on a stair that it climbs, and toes first on one that it descends.
float landing_pitch(const FootContext& context, const Footprint& print, float pitch) {
  if (is_stair(print, context.slope) && context.stepping) {
    const float grade = glm::dot(context.slope, heading_of(print.yaw));
    pitch = glm::mix(pitch, grade < 0 ? 24.0F : 6.0F, ramp(std::abs(grade), 0.2F, 0.35F));
  }
  return glm::clamp(pitch, print.heel || !print.toe ? -30.0F : 0.0F, print.toe || !print.heel ? highest_heel : 0.0F);
}

// What moves a foot outward until it is clear of the other, which lies at `-apart` from it.
Vec3 step_aside(const FootContext& context, Vec3 apart) {
  const float across = glm::dot(apart, context.outward) / (0.12F * context.frame.size);
  const float along = glm::length(square_to(flat(apart), context.outward)) / (0.3F * context.frame.size);
  // A foot that has crossed right over is clear again.
  const float overlap = glm::clamp(1 - across, 0.0F, 2.0F) * (1 - ramp(-across, 1, 2)) * ease(1.5F * (1 - along));
  return context.outward * (overlap * 0.12F * context.frame.size);
}

}  // namespace

void Foot::place(const FootContext& context) {
  *this = {};
  aim(context, context.cue.now);
  plant();
  planted_for_ = easy_step;
  pose_.pitch = landing_pitch(context, print_, context.cue.now.pitch);
  last_cue_ = context.cue.now;
}

void Foot::take_over(const FootContext& context, const Transform& ankle, bool bears) {
  const PoseFrame& frame = context.frame;
  *this = {};
  pose_ = foot_pose_of(frame.skeleton, ankle);
  pose_.place.y -= frame.feet.sole_offset * frame.size;
  last_cue_ = context.cue.now;
  const std::optional<Footprint> print = bears ? footprint_at(frame, pose_) : std::nullopt;
  if (print && print->heel && print->toe && print->normal.y > 0.999F &&
      std::abs(print->place.y - pose_.place.y) < 0.012F && pose_.pitch > -30 && pose_.pitch < highest_heel) {
    print_ = *print;
    asked_ = pose_;
    aimed_ = true;
    plant();
    planted_for_ = frame.seconds;
    return;
  }
  floor_ = std::min(frame.floor, pose_.place.y);
  lift_ = pose_.place.y - floor_;
  pose_.place.y = floor_;
  last_place_ = pose_.place;
  mode_ = Mode::stepping;
  // About as fast as a foot falls.
  time_left_ = glm::clamp(lift_ / 3, 0.04F, quick_step);
}

void Foot::stay_behind(Vec3 moved) {
  for (Vec3* point : {&pose_.place, &print_.place, &last_place_, &asked_from_}) *point -= moved;
  asked_.place -= flat(moved);
  last_cue_.place -= flat(moved);
  floor_ -= moved.y;
}

void Foot::advance(const FootContext& context, const Foot& other) {
  const bool pivoted = planted() && pivot(context);
  if (context.restarted) last_cue_ = context.cue.now;
  if (context.cue.due > 0) {
    if (planted()) lift(context, Mode::stepping, 0);
    aimed_ = aimed_ && mode_ == Mode::stepping;
    mode_ = Mode::stepping;
    time_left_ = context.cue.due;
  }
  if (planted()) stand(context, other);
  if (planted()) {
    roll(context, pivoted);
  } else {
    swing(context, other);
  }
  last_cue_ = context.cue.now;
}

void Foot::stand(const FootContext& context, const Foot& other) {
  const FootCue& cue = context.cue;
  const float size = context.frame.size;
  planted_for_ += context.frame.seconds;
  if (cue.swinging && cue.time_to_land > 0.1F && planted_for_ > 0.05F) return lift(context, Mode::striding, 0);
  const bool twisted = std::abs(wrap_degrees(pose_.yaw - context.hips_yaw)) > wrung &&
                       std::abs(wrap_degrees(pose_.yaw - cue.now.yaw)) > 0.5F * wrung;
  const Vec3 ankle_at = pose_.place + heading_of(pose_.yaw) * (pose_.pitch * 0.0018F * size);
  if (twisted || is_carried_into_level(context) ||
      glm::length(flat(ankle_at - context.hip)) > (context.braking ? widest_brace : widest_stance) * context.reach)
    return break_away(context);
  if (context.stepping || context.braking || !other.planted() || other.planted_for_ < 0.03F) return;
  const auto untidiness = [size](const FootPose& asked, const FootPose& wanted) {
    return std::max(glm::length(flat(asked.place - wanted.place)) / (untidy_distance * size),
                    std::abs(wrap_degrees(asked.yaw - wanted.yaw)) / untidy_yaw);
  };
  const float untidy = untidiness(asked_, cue.landing);
  // The foot that has stood longer goes first, so that they take turns.
  if (untidy > 1 && (planted_for_ >= other.planted_for_ || planted_for_ > 0.1F)) {
    lift(context, Mode::stepping, glm::mix(easy_step, quick_step + 0.04F, ramp(untidy, 2, 5)) * std::sqrt(size));
  }
}

// As by a belt that runs under a wall, which holds the capsule back.
bool Foot::is_carried_into_level(const FootContext& context) {
  if (!std::exchange(carried_, false)) return false;
  const float ahead = sole_ahead(context.frame.skeleton);
  const float behind = context.frame.skeleton.heel.z;
  const Vec3 middle =
      pose_.place + sole_rotation(normal_, pose_.yaw) * Vec3(0, 0.07F * context.frame.size, (ahead + behind) / 2);
  const Vec3 half = sole_rotation(normal_, pose_.yaw) * Vec3(0, 0, (ahead - behind) / 2 - 0.03F * context.frame.size);
  return context.frame.level.deepest({middle - half, middle + half, 0.03F * context.frame.size}).has_value();
}

// A foot that the hips have turned away from spins on its toes, where the ground is level and clear.
bool Foot::pivot(const FootContext& context) {
  const float twist = wrap_degrees(context.hips_yaw - pose_.yaw);
  const float excess = twist - glm::clamp(twist, -pivots_at, pivots_at);
  if (excess == 0 || pose_.pitch < 0 || normal_.y < 0.9999F || !print_.toe) return false;
  if (excess * wrap_degrees(context.cue.now.yaw - pose_.yaw) < excess * excess) return false;
  const float toe = sole_ahead(context.frame.skeleton);
  const float yaw = pose_.yaw + glm::clamp(excess, -900 * context.frame.seconds, 900 * context.frame.seconds);
  const Vec3 place = pose_.place + (heading_of(pose_.yaw) - heading_of(yaw)) * toe;
  const std::optional<Footprint> print = footprint_at(context.frame, {place, yaw});
  if (!print || !print->heel || !print->toe || glm::distance(print->place, place) > 0.001F) return false;
  pose_.place = print_.place = place;
  pose_.yaw = print_.yaw = yaw;
  return true;
}

void Foot::break_away(const FootContext& context) {
  const PoseFrame& frame = context.frame;
  const bool left_behind = context.stepping && glm::dot(flat(pose_.place - context.hip), frame.velocity) < 0;
  const bool strides = left_behind && context.cue.time_to_land > 0.1F;
  lift(context, strides ? Mode::striding : Mode::stepping, quick_step * std::sqrt(frame.size));
}

void Foot::roll(const FootContext& context, bool pivoted) {
  const PoseFrame& frame = context.frame;
  const Vec3 heading = heading_of(pose_.yaw);
  float goal = context.stepping ? context.cue.now.pitch : context.cue.landing.pitch;
  if (pivoted) goal = std::max(goal, 12.0F);
  if (!print_.heel || (is_stair(print_, context.slope) && pose_.pitch >= 0)) goal = std::max(goal, 0.0F);
  if (normal_.y < 0.999F) {
    // Facing up a slope that is steeper than the ankle gives, the heel stays off it.
    const float excess = 90 - acos_degrees(-glm::dot(normal_, heading)) - frame.feet.ankle_limit;
    if (excess > 0) goal = std::max(goal, excess);
  }
  const float behind = ramp(glm::dot(context.hip - pose_.place, heading), 0.05F * frame.size, 0.3F * frame.size);
  if (behind > 0 && goal >= 0) {
    // A trailing leg that is too short raises its heel before it pulls the pelvis down.
    const Quat sole = sole_rotation(normal_, pose_.yaw);
    const auto shortfall = [&](float pitch) {
      return glm::distance(pose_.place + sole * rolled_ankle(frame.skeleton, pitch), context.hip) - context.reach;
    };
    const float highest = std::max(goal, highest_heel * behind);
    if (const float now = shortfall(goal); now > 0) {
      const float gain = now - shortfall(highest);
      if (gain > 0) goal = glm::mix(goal, highest, std::min(now / gain, 1.0F));
    }
  }
  goal = std::min(goal, print_.toe ? highest_heel : 0.0F);
  const float rate = (goal > pose_.pitch ? 420.0F : 160.0F) + 120 * frame.speed;
  const float pitch = toward(pose_.pitch, goal, rate * frame.seconds);
  // The sole lies flat for a tick between heel and ball, so that one end of it is always still.
  pose_.pitch = pitch * pose_.pitch < 0 ? 0.0F : pitch;
}

void Foot::lift(const FootContext& context, Mode mode, float seconds) {
  mode_ = mode;
  time_left_ = seconds;
  progress_ = 0;
  aimed_ = false;
  arc_height_ = (mode == Mode::striding ? 0.025F : 0.05F) * context.frame.size;
}

FootPose Foot::choose_landing(const FootContext& context, const Foot& other) const {
  const PoseFrame& frame = context.frame;
  const FootCue& cue = context.cue;
  const bool striding = mode_ == Mode::striding;
  // A foot that the clips have on the ground stays still in the world, so where they have it now is its place.
  FootPose wanted = context.stepping && (!striding || cue.lands) ? cue.now : cue.landing;
  if (context.stepping && !striding) {
    wanted.place = context.hip +
                   at_most(flat(wanted.place - context.hip) + frame.velocity * -time_left_, 0.3F * frame.size) +
                   frame.velocity * time_left_;
  }
  wanted.place.y = 0;
  if (other.planted()) wanted.place += step_aside(context, wanted.place - other.pose_.place);
  return wanted;
}

void Foot::swing(const FootContext& context, const Foot& other) {
  const PoseFrame& frame = context.frame;
  const FootCue& cue = context.cue;
  if (mode_ == Mode::stepping && cue.swinging && cue.time_to_land > 0.08F) {
    mode_ = Mode::striding;
    last_cue_ = cue.now;
    progress_ = std::min(progress_, 0.5F);
  }
  if (mode_ == Mode::striding && !context.stepping) {
    mode_ = Mode::stepping;
    time_left_ = glm::clamp(0.6F * time_left_, 0.1F, easy_step);
  }
  const bool striding = mode_ == Mode::striding;
  time_left_ = striding ? (cue.lands ? 0.0F : cue.time_to_land) : std::max(time_left_ - frame.seconds, 0.0F);
  const FootPose wanted = choose_landing(context, other);
  aim(context, wanted);

  const float before = progress_;
  const float even_share = frame.seconds / (time_left_ + frame.seconds);
  progress_ += (1 - progress_) * even_share;
  const auto share_of = [even_share](float done, float now) {
    return done < 0.9999F ? (now - done) / (1 - done) : even_share;
  };
  const auto early = [](float progress) { return ease(progress * (2 - progress)); };
  const float share = share_of(ease(before), ease(progress_));
  const FootPose from{pose_.place + world_up * height(), pose_.yaw, pose_.pitch};
  travel(context, wanted, share, striding ? share_of(early(before), early(progress_)) : share);
  floor_ += (print_.place.y - floor_) * even_share;
  arc_ = std::max(arc_height_ * 4 * progress_ * (1 - progress_) - std::max(lift_, 0.0F), 0.0F);
  if (way_is_open_) {
    clearance_ = damp(clearance_, 0, 30, frame.seconds);
  } else if (time_left_ > 0) {
    clear_ground(context);
  }

  if (time_left_ == 0) {
    pose_ = {print_.place, print_.yaw, landing_pitch(context, print_, wanted.pitch)};
    mode_ = Mode::stepping;
    lift_ = arc_ = clearance_ = 0;
  }
  // The quickest step is still off the ground for a tick.
  if (!hold_back(context, from) && time_left_ == 0 && before > 0) plant();
}

// Whatever the level or the input has done to its plan, the foot travels there and does not jump.
bool Foot::hold_back(const FootContext& context, const FootPose& from) {
  const PoseFrame& frame = context.frame;
  const Vec3 move = pose_.place + world_up * height() - from.place - flat(frame.moved);
  const float yaw = wrap_degrees(pose_.yaw - from.yaw);
  const float pitch = pose_.pitch - from.pitch;
  const Vec3 allowed = at_most(move, (context.braking ? thrown_foot * std::sqrt(frame.size)
                                                      : fastest_foot * std::sqrt(frame.size) + frame.speed) *
                                         frame.seconds);
  const float turn = (fastest_turn + 80 * (context.braking ? 6 : frame.speed)) * frame.seconds;
  if (allowed == move && std::abs(yaw) <= turn && std::abs(pitch) <= turn) return false;
  pose_ = {pose_.place + allowed - move, from.yaw + glm::clamp(yaw, -turn, turn),
           toward(from.pitch, pose_.pitch, turn)};
  return true;
}

void Foot::aim(const FootContext& context, const FootPose& wanted) {
  const PoseFrame& frame = context.frame;
  const float distance = glm::length(flat(wanted.place));
  if (distance > horizon * frame.size && time_left_ > 0.1F) {
    const float rise = glm::dot(context.slope, wanted.place) * (horizon * frame.size / distance);
    print_ = {.place = flat(wanted.place) + world_up * (frame.floor + rise), .yaw = wanted.yaw};
    if (aimed_ || progress_ == 0) look_ahead(context, flat(context.hip) + world_up * frame.floor);
    aimed_ = false;
    return;
  }
  if (aimed_) {
    // Close to landing, only a great change is worth a change of tread.
    const bool committed = time_left_ < 0.06F && print_.found();
    const float slack = (committed ? 0.25F : 0.02F + 0.25F * time_left_) * frame.size;
    const bool moved = glm::length(flat(wanted.place - asked_.place)) > slack;
    const bool turned = std::abs(wrap_degrees(wanted.yaw - asked_.yaw)) > (committed ? 45 : 8 + 60 * time_left_);
    const bool may_do_better = !print_.as_asked && !committed && glm::length(asked_from_) > 0.15F * frame.size;
    if (!moved && !turned && !may_do_better) return;
  }
  print_ = find_footprint(frame, wanted, context.slope, context.hip);
  print_.normal = within_ankle_limit(print_.normal, print_.yaw, frame.feet.ankle_limit);
  asked_ = wanted;
  asked_from_ = Vec3(0.0F);
  aimed_ = true;
  way_is_open_ = false;
  if (print_.as_asked && print_.heel && print_.toe) look_ahead(context, print_.place);
}

void Foot::look_ahead(const FootContext& context, Vec3 goal) {
  const float size = context.frame.size;
  const Vec3 way = goal - pose_.place;
  // It looks on past the goal by the length of the foot.
  way_is_open_ =
      std::abs(glm::dot(way, normal_)) < 0.04F * size &&
      !context.frame.level.ray(pose_.place + world_up * (0.03F * size), way + unit_or(way, world_up) * (0.2F * size));
}

// The foot makes the clips' own movement, and `share` of the correction that is still needed to reach its footprint.
// It rejoins the clips' path sooner than it changes its height: by `early_share`.
void Foot::travel(const FootContext& context, const FootPose& wanted, float share, float early_share) {
  FootPose to_come{};
  if (mode_ == Mode::striding) {
    const FootPose& now = context.cue.now;
    pose_.place += flat(now.place - last_cue_.place);
    lift_ += now.place.y - last_cue_.place.y;
    pose_.yaw += wrap_degrees(now.yaw - last_cue_.yaw);
    pose_.pitch += now.pitch - last_cue_.pitch;
    to_come = {wanted.place - now.place, wrap_degrees(wanted.yaw - now.yaw), wanted.pitch - now.pitch};
  }
  const Vec3 error = print_.place - pose_.place - flat(to_come.place);
  pose_.place += error * Vec3(early_share, share, early_share);
  if (mode_ == Mode::striding) {
    // A foot that the body is leaving behind is dragged along.
    const Vec3 from_hip = flat(pose_.place - context.hip);
    const float longest =
        std::max(glm::length(flat(context.cue.now.place - context.hip)), (widest_stance + 0.06F) * context.reach);
    pose_.place += at_most(at_most(from_hip, longest) - from_hip, (1 + context.frame.speed) * context.frame.seconds);
  }
  lift_ = std::max(lift_ - (lift_ + to_come.place.y) * share, 0.0F);
  // The foot turns the way that keeps it in front of the hips, which is not always the shorter way.
  const float turn = wrap_degrees(print_.yaw - context.hips_yaw) - wrap_degrees(pose_.yaw - context.hips_yaw);
  const float yaw = wrap_degrees(pose_.yaw - context.hips_yaw) + (turn - to_come.yaw) * early_share;
  const float widest = glm::mix(wrung + 15, wrung - 10, ramp(progress_, 0, 0.3F));
  pose_.yaw = context.hips_yaw + glm::clamp(yaw, -widest, widest);
  pose_.pitch += (landing_pitch(context, print_, wanted.pitch) - pose_.pitch - to_come.pitch) * share;
  normal_ = glm::normalize(glm::mix(normal_, print_.normal, share));
}

void Foot::clear_ground(const FootContext& context) {
  const PoseFrame& frame = context.frame;
  const Vec3 heading = heading_of(pose_.yaw);
  pose_.place = short_of_walls(frame, pose_.place, heading, std::max(pose_.place.y + clearance_, print_.place.y));

  // A thin capsule lies along the sole, and reaches on toward the footprint to see a step in time.
  const float radius = 0.03F * frame.size;
  const float margin = 0.08F * frame.size * progress_ * (1 - progress_);
  const Vec3 along = heading - world_up * (glm::dot(heading, normal_) / normal_.y);
  const Vec3 base = pose_.place + world_up * (lift_ + arc_ + radius / normal_.y - margin);
  Vec3 heel = base + (along * -0.03F + world_up * (0.003F * glm::clamp(pose_.pitch, 0.0F, 50.0F))) * frame.size;
  Vec3 toe = base + along * (0.15F * frame.size);
  const Vec3 ahead = at_most(flat(print_.place - pose_.place), 0.22F * frame.size);
  (glm::dot(ahead, heading) > 0 ? toe : heel) += ahead - world_up * (0.5F * glm::dot(ahead, normal_) / normal_.y);
  const Vec3 drop = world_up * (frame.feet.cast_above * frame.size);
  const std::optional<Hit> hit = frame.level.sweep({heel + drop, toe + drop, radius}, -drop);
  const float needed = hit && hit->fraction > 0 ? drop.y * (1 - hit->fraction) : 0.0F;

  const float climb = (1.6F + 0.7F * frame.speed) * std::sqrt(frame.size);
  clearance_ = needed > clearance_ ? toward(clearance_, needed, climb * frame.seconds)
                                   : damp(clearance_, needed, 30, frame.seconds);
  clearance_ = std::min(clearance_, 1.5F * climb * time_left_);
}

void Foot::plant() {
  mode_ = Mode::planted;
  pose_.place = last_place_ = print_.place;
  pose_.yaw = print_.yaw;
  normal_ = print_.normal;
  floor_ = print_.place.y;
  lift_ = arc_ = clearance_ = planted_for_ = 0;
}

Transform Foot::ankle(const PoseFrame& frame) const {
  const Quat sole = sole_rotation(normal_, pose_.yaw);
  const Vec3 ankle = rolled_ankle(frame.skeleton, pose_.pitch) + world_up * (frame.feet.sole_offset * frame.size);
  return {pose_.place + sole * ankle + world_up * height(), sole * about(left_axis, pose_.pitch)};
}

float Foot::toe_bend(const PoseFrame& frame) const {
  return glm::clamp(pose_.pitch, 0.0F, highest_heel) * (1 - ease(height() / (0.1F * frame.size)));
}

}  // namespace traceur
