#include "movement/parkour/planner/route.hpp"

#include <algorithm>

#include "traceur/timeline/root_motion.hpp"
#include "traceur/timeline/warp.hpp"

namespace traceur {
namespace {

// A move is made at no less and no more than these shares of its montage's pace: even from rest it needs some spring.
constexpr float slowest_pace = 0.55F;
constexpr float fastest_pace = 3.0F;
// How much longer than authored a take-off from rest stays on the ground.
constexpr float longest_gather = 1.4F;
// Seconds of montage between waypoints, unless the montage is too long for that.
constexpr float waypoint_interval = 0.025F;
constexpr int most_run_up_waypoints = 14;
// In body radii: how far the level may hold the body off its authored path, on the way and at the end.
constexpr float most_deflection = 1.4F;
constexpr float most_final_error = 0.2F;
// A hanging body may rest against a moulding or a lower ledge.
constexpr float most_stand_off = 0.55F;
// Metres a second for a 1.8 m body. A faster stretch, such as a long drop, is given more time.
constexpr float top_speed = 10.0F;

float target_forward(const MontageFit& fit, const WarpWindow& window) {
  return root_at(fit.montage, window.end).position.z * fit.stride - window.offset.z * fit.size;
}

class RouteSweeper {
 public:
  RouteSweeper(const RouteRequest& request, Surroundings& level, Plan& plan)
      : request_(request),
        body_(request.body),
        fit_(request.fit),
        montage_(request.fit.montage),
        level_(level),
        plan_(plan),
        mover_(body_, level, request.state, upright_capsule(body_, false)),
        origin_(mover_.feet) {}

  std::optional<Refusal> sweep() {
    plan_.origin = request_.state.position;
    plan_.path.clear();
    plan_.path.push_back({0, fit_.start, Vec3(0.0F), request_.state.yaw});
    if (!run_up()) return refusal(glm::distance(mover_.feet, request_.take_off));
    plan_.run_up = plan_.path.back().time;

    take_off_ = mover_.feet;
    const Vec3 scale{fit_.size, fit_.size, fit_.stride};
    warped_ = {montage_,
               {fit_.start, level_.to_world(take_off_), plan_.path.back().yaw, scale, fit_.size, montage_.pace > 0},
               {plan_.targets.begin(), plan_.targets.end()}};
    const std::span<const WarpedRoot::Stretch> stretches = warped_.stretches();
    const auto moves_to_target = [&](const auto& s) { return s.window >= 0 && montage_.warps[s.window].translation; };
    for (auto stretch = stretches.begin(); stretch != stretches.end(); ++stretch) {
      const bool in_tail = std::none_of(stretch, stretches.end(), moves_to_target);
      const bool arrives = !in_tail && std::none_of(stretch + 1, stretches.end(), moves_to_target);
      if (!sweep_stretch(*stretch, in_tail, arrives)) {
        return refusal(glm::distance(mover_.feet, goal_at(stretches.back().end).goal));
      }
    }
    if (plan_.grip) return std::nullopt;
    MotionState after;
    if (!unfold(body_, mover_, after) || after.crouched || !mover_.settle(body_.step_height + skin))
      return refusal(body_.radius);
    plan_.exit_velocity = exit_velocity();
    return std::nullopt;
  }

 private:
  bool run_up() {
    const float distance = glm::length(flat(request_.take_off - mover_.feet));
    if (distance < 0.1F * body_.radius) return true;
    const Vec3 direction = flat(request_.take_off - mover_.feet) / distance;
    const int strides = std::min(1 + static_cast<int>(distance / (0.4F * body_.radius)), most_run_up_waypoints);
    float speed = std::max(glm::dot(request_.state.velocity, direction), 0.0F);
    for (int left = strides; left > 0; --left) {
      const Vec3 stride = flat(request_.take_off - mover_.feet) / static_cast<float>(left);
      mover_.walk(stride);
      if (!mover_.footing) return false;
      const float length = glm::length(stride);
      const float next_speed = std::min(std::sqrt(speed * speed + 2 * body_.acceleration * length), request_.speed);
      const float seconds = 2 * length / (speed + next_speed);
      const float yaw = plan_.path.back().yaw;
      const float most_turn = body_.turn_rate * seconds;
      record(seconds, fit_.start, yaw + glm::clamp(wrap_degrees(yaw_of(direction) - yaw), -most_turn, most_turn));
      speed = next_speed;
    }
    return glm::length(flat(request_.take_off - mover_.feet)) <= most_deflection * body_.radius;
  }

  // The warped root, laid on the slope of the top and then eased off it.
  RootStep goal_at(float time) const {
    const RootPose pose = warped_.at(montage_, time);
    RootStep step{take_off_ + pose.position, pose.yaw, time};
    bool after_top = false;
    for (const WarpedRoot::Stretch& stretch : warped_.stretches()) {
      const bool over_top = stretch.window >= 0 && montage_.warps[stretch.window].ignore_height;
      const float share = (time - stretch.begin) / (stretch.end - stretch.begin);
      if (share > 0 && share <= 1) {
        if (over_top) step.goal.y += share * (request_.top_rise + 4 * (1 - share) * request_.top_hump);
        if (after_top && !over_top) step.goal.y += (1 - share * share) * request_.top_rise;
      }
      after_top = over_top;
    }
    return step;
  }

  // Real seconds for each second of montage. Distances differ from the authored ones; this keeps the speed.
  float tempo_of(const WarpedRoot::Stretch& stretch) const {
    const float authored = stretch.travel.z * fit_.stride;
    if (stretch.window < 0 || montage_.pace == 0 || authored < 0.01F) return 1 / fit_.rate;
    const Vec3 moved = goal_at(stretch.end).goal - goal_at(stretch.begin).goal;
    const float longer = glm::length(flat(moved)) / authored;
    // Over a top any duration looks right. A jump or a landing has its own, which only gravity changes much.
    if (montage_.warps[stretch.window].ignore_height) return glm::clamp(longer, 0.6F, 6.0F) / fit_.rate;
    const float authored_rise = stretch.travel.y * fit_.size;
    const float higher = authored_rise > 0.01F ? std::sqrt(std::abs(moved.y) / authored_rise) : 0.0F;
    return std::max(glm::clamp(longer, 0.85F, 1.25F), std::min(higher, moved.y < 0 ? 3.0F : 1.25F)) / fit_.rate;
  }

  // A jump from a standstill has no stride to spring from, so its time on the ground is drawn out.
  float gathering() const {
    const float end = warped_.stretches().back().end;
    if (plan_.run_up > 0 || next_change(fit_.start, end) == end) return 1;
    return 1 + longest_gather * std::max(1 - glm::length(request_.state.velocity) / request_.speed, 0.0F);
  }

  // The next moment after `time` at which the root leaves the ground or returns to it.
  float next_change(float time, float limit) const {
    for (const NotifyWindow& window : montage_.windows) {
      if (window.name != airborne_window) continue;
      for (const float edge : {window.begin, window.end}) {
        if (edge > time) limit = std::min(limit, edge);
      }
    }
    return limit;
  }

  bool sweep_stretch(const WarpedRoot::Stretch& stretch, bool in_tail, bool arrives) {
    const float tempo = tempo_of(stretch);
    const float gather = gathering();
    constexpr float spare_waypoints = decltype(Plan::path)::capacity - most_run_up_waypoints - 4 * Montage::max_warps;
    const float interval = std::max(waypoint_interval, (warped_.stretches().back().end - fit_.start) / spare_waypoints);
    RootStep last = goal_at(stretch.begin);
    for (float time = stretch.begin; time < stretch.end;) {
      const float until = next_change(time, stretch.end);
      const float count = std::ceil((until - time) / interval - 0.01F);
      const float next = count <= 1 ? until : time + (until - time) / count;
      RootStep authored = goal_at(next);
      authored.airborne = airborne_at(montage_, (time + next) / 2);
      if (plan_.path.full() || !advance(authored, authored.goal - last.goal, in_tail)) return false;
      left_ground_ = left_ground_ || authored.airborne;
      record((next - time) * tempo * (left_ground_ ? 1 : gather), next, authored.yaw);
      last = authored;
      time = next;
    }
    if (!arrives) return true;
    const float stand_off = plan_.grip ? glm::clamp(glm::dot(mover_.feet - last.goal, plan_.grip->normal), 0.0F,
                                                    most_stand_off * body_.radius)
                                       : 0.0F;
    if (plan_.grip) last.goal += plan_.grip->normal * stand_off;
    return shortfall(last, mover_) <= most_final_error * body_.radius;
  }

  // After its last target a move only runs out: a wall or a brink may stop it early.
  bool advance(const RootStep& authored, Vec3 authored_move, bool in_tail) {
    RootStep step = authored;
    if (in_tail) {
      step.goal = mover_.feet + authored_move;
    } else {
      // Ground lost to a graze is made up gradually.
      const Vec3 behind = authored.goal - authored_move - mover_.feet;
      const float catch_up = 0.1F * body_.radius + 0.6F * glm::length(authored_move);
      step.goal = mover_.feet + authored_move + at_most(step.airborne ? behind : flat(behind), catch_up);
    }
    const Mover before = mover_;
    bool fits = take_step(montage_, body_, step, mover_);
    if (in_tail && !step.airborne && (!fits || !has_floor_ahead(authored_move))) {
      mover_ = before;
      step.goal = mover_.feet;
      fits = take_step(montage_, body_, step, mover_);
    }
    if (!fits || (!step.airborne && !mover_.footing)) return false;
    return in_tail || shortfall(authored, mover_) <= most_deflection * body_.radius;
  }

  bool has_floor_ahead(Vec3 direction) const {
    const Vec3 ahead = mover_.feet + unit_or(flat(direction), Vec3(0.0F)) * (0.5F * body_.radius);
    const float reach = body_.step_height + body_.radius;
    return mover_.footing && level_.sweep(sphere(ahead + world_up * reach, body_.radius / 3), -world_up * (2 * reach));
  }

  void record(float seconds, float montage_time, float yaw) {
    const Waypoint& last = plan_.path.back();
    const Vec3 position = mover_.feet - origin_;
    const float moved = glm::distance(position, last.position);
    const float limit = std::max(top_speed * std::sqrt(body_.height / 1.8F), 1.5F * request_.speed);
    length_ += moved;
    plan_.path.push_back({last.time + std::max(seconds, moved / limit), montage_time, position, yaw});
  }

  // The speed at the end, unless stopping from it would carry the character off the floor that it has just reached.
  Vec3 exit_velocity() const {
    const Waypoint& last = plan_.path.back();
    const Waypoint& before = plan_.path[plan_.path.size() - 2];
    const Vec3 velocity = flat(last.position - before.position) / (last.time - before.time);
    Mover stopping = mover_;
    stopping.walk(velocity * (glm::length(velocity) / (2 * body_.braking)));
    return stopping.footing ? velocity : Vec3(0.0F);
  }

  Refusal refusal(float remaining) const {
    const Vec3 middle = mover_.feet + (mover_.shape.a + mover_.shape.b) / 2.0F;
    return {{}, Check::path, length_, length_ + remaining, level_.to_world(middle)};
  }

  const RouteRequest& request_;
  const ControllerSettings& body_;
  const MontageFit& fit_;
  const Montage& montage_;
  Surroundings& level_;
  Plan& plan_;
  Mover mover_;
  Vec3 origin_;
  Vec3 take_off_{0.0F};
  WarpedRoot warped_;
  float length_ = 0;
  bool left_ground_ = false;
};

}  // namespace

MontageFit::MontageFit(const ControllerSettings& body, const Montage& played, const MoveRow& row, float speed)
    : montage(played), start(section_time(played, row.section).value_or(0.0F)), size(body.height / played.body_height) {
  // A larger body does the same things more slowly, as a longer pendulum does.
  const float slowness = std::sqrt(size);
  const float pace =
      montage.pace > 0 ? glm::clamp(speed / (montage.pace * slowness), slowest_pace, fastest_pace) : 1.0F;
  // Gravity sets how long a jump lasts, so most of a change of speed goes into the stride.
  const float haste = std::sqrt(std::sqrt(pace));
  rate = row.rate * haste / slowness;
  stride = size * pace / haste;
}

float MontageFit::length() const {
  return (root_at(montage, end_time(montage, start)).position.z - root_at(montage, start).position.z) * stride;
}

float MontageFit::take_off_distance() const {
  for (const WarpWindow& window : montage.warps) {
    if (window.end > start && window.translation)
      return target_forward(*this, window) - root_at(montage, start).position.z * stride;
  }
  return 0;
}

float MontageFit::landing_distance() const {
  const std::size_t count = montage.warps.size();
  if (count < 2) return 0;
  return target_forward(*this, montage.warps[count - 1]) - target_forward(*this, montage.warps[count - 2]);
}

std::optional<Refusal> sweep_route(const RouteRequest& request, Surroundings& level, Plan& plan) {
  std::optional<Refusal> refusal = RouteSweeper(request, level, plan).sweep();
  if (!refusal) find_holds(request.body, level, request.fit, plan);
  return refusal;
}

}  // namespace traceur
