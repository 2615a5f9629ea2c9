#include "movement/parkour/planner/trajectory.hpp"

#include <algorithm>

#include "movement/parkour/follower.hpp"

namespace traceur {
namespace {

// Seconds of montage between nodes, unless it is too long for this many.
constexpr float node_interval = 0.025F;
constexpr float most_intervals = 52;

// What an athlete 1.8 m tall can do. Metres a second: upward from a foot and from the hands, and gained forward.
constexpr float strongest_spring = 5.7F;
constexpr float strongest_press = 2.5F;
constexpr float strongest_lunge = 2.5F;
// Metres a second squared of a push: from a standstill, and with a run's bounce in the legs.
constexpr float standing_push = 30;
constexpr float running_push = 55;
// Metres by which the body can be further from a hold than its clip has it: from a hand, and up or down from a foot.
constexpr float spare_reach = 0.6F;
constexpr float spare_step = 0.2F;

bool has_hand_down(const Montage& montage, float begin, float end) {
  return std::ranges::any_of(montage.holds, [&](const HoldWindow& hold) {
    return is_any_of(hold.limb, Limb::hand_l, Limb::hand_r) && hold.begin < end && hold.end > begin;
  });
}

// The next moment after `time` at which the root leaves the ground or returns to it.
float next_change(const Montage& montage, float time, float limit) {
  for (const NotifyWindow& window : montage.windows) {
    if (window.name != airborne_window) continue;
    for (const float edge : {window.begin, window.end}) {
      if (edge > time) limit = std::min(limit, edge);
    }
  }
  return limit;
}

// When the flight to the first target begins; or below 0 if it has none.
float first_lift_off(const Montage& montage, float start) {
  for (float time = start; time < montage.warps.front().end; time = phase_at(montage, time).end) {
    if (phase_at(montage, time).support == Support::flight) return time;
  }
  return -1;
}

float seconds_of(std::span<const Trajectory::Node> phase) {
  float seconds = 0;
  for (const Trajectory::Node& node : phase.subspan(1)) seconds += node.seconds;
  return seconds;
}

}  // namespace

template <typename Visit>
void Trajectory::for_each_phase(const Visit& visit) {
  for (Node* first = nodes_.begin(); first + 1 < nodes_.end();) {
    Node* after = std::find_if(first + 1, nodes_.end(), [&](const Node& n) { return n.support != first[1].support; });
    visit(std::span(first, after));
    first = after - 1;
  }
}

Trajectory::Trajectory(const RouteRequest& request, const Plan& plan, const Surroundings& level, const RootStep& from,
                       Vec3 velocity)
    : request_(request),
      plan_(plan),
      fit_(request.fit),
      montage_(fit_.montage),
      vigour_(std::sqrt(request.body.height / 1.8F)),
      take_off_(from.goal),
      warped_(montage_,
              {fit_.start,
               level.to_world(from.goal),
               from.yaw,
               {fit_.size, fit_.size, fit_.stride},
               fit_.size,
               montage_.pace > 0},
              {plan.targets.begin(), plan.targets.end()}),
      forward_(direction_of_yaw(plan.targets.front().yaw)),
      near_edge_(level.to_local(plan.targets.front().position)),
      landing_(level.to_local(plan.targets.back().position)) {
  nodes_.push_back({warped_at(fit_.start)});
  const std::span<const WarpedRoot::Stretch> stretches = warped_.stretches();
  const auto moves_to_target = [&](const auto& s) { return s.window >= 0 && montage_.warps[s.window].translation; };
  for (auto stretch = stretches.begin(); stretch != stretches.end(); ++stretch) {
    if (sample(*stretch, std::none_of(stretch, stretches.end(), moves_to_target))) continue;
    nodes_.clear();
    return;
  }
  for_each_phase([&](std::span<Node> phase) {
    // A catch begins in a flight that was none of its making.
    const bool is_caught = phase.data() == nodes_.begin() && !request.state.grounded;
    if (phase[1].support == Support::skid) return skid(phase);
    if (phase[1].support == Support::flight && !is_caught) return fly(phase);
    for (Node& node : phase.subspan(1)) node.seconds /= speed_kept_;
  });
  for_each_phase([&](std::span<Node> phase) {
    if (phase[1].support == Support::contact) push(phase, velocity);
    velocity = (centre_of(phase.back().step) - centre_of(phase[phase.size() - 2].step)) / phase.back().seconds;
  });
}

// The warped root, laid on the slope of the top and then eased off it. It never goes past its landing and back.
RootStep Trajectory::warped_at(float time) const {
  const RootPose pose = warped_.at(montage_, time);
  RootStep step{take_off_ + pose.position, pose.yaw, time, false, crouches_at(plan_, montage_, time)};
  if (const float lean = lean_at(plan_, montage_, time); lean > 0) {
    // As authored: on the way up to the face, the warp has the body further out than it will hang.
    const WarpWindow& first = montage_.warps.front();
    const Vec3 held = time < first.end ? first.offset * fit_.size + fit_.centre_at(first.end)
                                       : into_frame(forward_, centre_of(step) - near_edge_);
    step.goal += from_frame(forward_, tipped(held, lean) - held);
  }
  if (plan_.lean > 0 && time <= first_lift_off(montage_, fit_.start)) {
    // The jump covers the way to an edge that lies far back. The feet cannot, since the face is in their way.
    step.goal -= forward_ * std::max(glm::dot(step.goal - take_off_, forward_) - request_.body.radius, 0.0F);
  }
  const auto last = std::find_if(montage_.warps.rbegin(), montage_.warps.rend(),
                                 [](const WarpWindow& window) { return window.target == end_target; });
  if (last == montage_.warps.rend() || montage_.pace == 0) return step;
  const Vec3 arrival = time > last->end ? take_off_ + warped_.at(montage_, last->end).position : step.goal;
  step.goal -= forward_ * std::max(glm::dot(arrival - landing_, forward_) - last->offset.z * fit_.size, 0.0F);

  const float margin = 0.15F * fit_.size;
  const float share =
      glm::clamp((glm::dot(step.goal - near_edge_, forward_) + margin) / (request_.top_depth + 2 * margin), 0.0F, 1.0F);
  const float left = glm::clamp((time - last->begin) / (last->end - last->begin), 0.0F, 1.0F);
  step.goal.y += share * (request_.top_rise + 4 * (1 - share) * request_.top_hump) * (1 - left * left);
  return step;
}

Vec3 Trajectory::centre_of(const RootStep& step) const {
  return step.goal + from_frame(direction_of_yaw(step.yaw), fit_.centre_at(step.time));
}

// Real seconds for each second of montage. Distances differ from the authored ones; this keeps the speed.
float Trajectory::tempo_of(const WarpedRoot::Stretch& stretch) const {
  const float authored = stretch.travel.z * fit_.stride;
  if (stretch.window < 0 || montage_.pace == 0 || authored < 0.01F) return 1 / fit_.rate;
  const Vec3 moved = warped_at(stretch.end).goal - warped_at(stretch.begin).goal;
  const float longer = glm::length(flat(moved)) / authored;
  const float authored_rise = stretch.travel.y * fit_.size;
  if (authored_rise < 0.01F) return glm::clamp(longer, briefest, 6.0F) / fit_.rate;
  // A climb has a pace of its own, whatever the speed of the run-up.
  const bool is_steep = authored_rise > stretch.travel.z * fit_.size;
  const float higher = std::min(std::sqrt(std::abs(moved.y) / authored_rise), moved.y < 0 ? 3.0F : 1.25F);
  return (is_steep ? std::max(higher, 0.85F) : glm::clamp(longer, briefest, 2.0F)) / fit_.rate;
}

bool Trajectory::sample(const WarpedRoot::Stretch& stretch, bool in_tail) {
  const float tempo = tempo_of(stretch);
  const float interval = std::max(node_interval, (warped_.stretches().back().end - fit_.start) / most_intervals);
  bool is_borne = stretch.window >= 0 && !montage_.holds.empty();
  for (float time = stretch.begin; time < stretch.end;) {
    const Phase phase = phase_at(montage_, time);
    const float until = next_change(montage_, time, std::min(phase.end, stretch.end));
    const float count = std::ceil((until - time) / interval - 0.01F);
    const float next = count <= 1 ? until : time + (until - time) / count;
    Node node{warped_at(next), (next - time) * tempo, phase.support, next == stretch.end && stretch.window >= 0,
              in_tail};
    node.step.airborne = airborne_at(montage_, (time + next) / 2);
    if (!nodes_.push_back(node)) return false;
    is_borne = is_borne && phase.support == Support::contact && node.step.airborne;
    time = next;
  }
  if (!is_borne) return true;
  // No flight or skid takes up what the warp adds, so the limbs must.
  const Vec3 added = stretch.correction + Vec3(0, 0, stretch.travel.z * (fit_.stride - fit_.size));
  const float highest = has_hand_down(montage_, stretch.begin, stretch.end) ? spare_reach : spare_step;
  strain_ = std::max({strain_, added.z / (spare_reach * fit_.size), std::abs(added.y) / (highest * fit_.size)});
  return true;
}

// The least time that clears what it must, and that keeps the speed as far as an athlete's spring allows.
float Trajectory::flight_time(std::span<const Node> phase, std::span<const float> shares) {
  const float gravity = fit_.gravity;
  const Vec3 from = centre_of(phase.front().step);
  const Vec3 way = centre_of(phase.back().step) - from;
  const float distance = glm::length(flat(way));
  const float begin = phase.front().step.time;
  const float end = phase.back().step.time;
  const float authored = (end - begin) * std::sqrt(fit_.size);

  // It meets or leaves its higher end about as steeply as authored, but nothing throws it down.
  const float authored_rise = fit_.centre_height(end) - fit_.centre_height(begin);
  const float over = glm::clamp(authored_gravity * authored / 2 - std::abs(authored_rise) / authored,
                                way.y < 0 ? 0.0F : -strongest_spring, 1.5F * vigour_) *
                     std::sqrt(gravity / authored_gravity);
  float seconds =
      std::max((over + std::sqrt(over * over + 2 * gravity * std::abs(way.y))) / gravity, briefest * authored);
  for (std::size_t i = 1; i + 1 < phase.size(); ++i) {
    if (!phase[i].pinned) continue;
    // From close up no jump would do. The capsule then slides up over the edge.
    const float share = glm::clamp(shares[i], 0.25F, 0.75F);
    const float above = centre_of(phase[i].step).y - from.y - way.y * share;
    seconds = std::max(seconds, std::sqrt(2 * std::max(above, 0.0F) / (gravity * share * (1 - share))));
  }

  const float spring = strongest_spring * vigour_;
  const float lunge = strongest_lunge * vigour_;
  const float speed = std::max(fit_.speed_over(begin, end), lunge) * speed_kept_;
  // Only a leg has the spring to stay up longer for the sake of distance.
  const float lift = phase.front().support == Support::skid                  ? 0.0F
                     : has_hand_down(montage_, begin - node_interval, begin) ? strongest_press * vigour_
                                                                             : spring;
  const float longest = (lift + std::sqrt(std::max(lift * lift - 2 * gravity * way.y, 0.0F))) / gravity;
  seconds = std::max({seconds, std::min(distance / speed, longest), distance / (speed + 2 * lunge)});
  strain_ = std::max(
      {strain_, (way.y / seconds + gravity * seconds / 2) / (1.1F * spring), (distance / seconds - speed) / lunge});
  return seconds;
}

void Trajectory::fly(std::span<Node> phase) {
  const Vec3 from = centre_of(phase.front().step);
  const Vec3 way = centre_of(phase.back().step) - from;
  const float squared = glm::dot(flat(way), flat(way));
  const float begin = phase.front().step.time;
  // The clip goes by the ground covered, so that it is over the obstacle when the body is.
  const float by_distance = 0.9F * ease(std::sqrt(squared) / fit_.size);
  std::array<float, decltype(nodes_)::capacity> shares{};
  float covered = 0;
  for (std::size_t i = 1; i < phase.size(); ++i) {
    covered =
        glm::clamp(glm::dot(centre_of(phase[i].step) - from, flat(way)) / std::max(squared, 1e-6F), covered, 1.0F);
    shares[i] = glm::mix((phase[i].step.time - begin) / (phase.back().step.time - begin), covered, by_distance);
  }
  const float seconds = flight_time(phase, shares);
  for (std::size_t i = 1; i < phase.size(); ++i) {
    const float arc = fit_.gravity * seconds * seconds * shares[i] * (1 - shares[i]) / 2;
    phase[i].step.goal += from + way * shares[i] + world_up * arc - centre_of(phase[i].step);
    phase[i].seconds = seconds * (shares[i] - shares[i - 1]);
  }
}

void Trajectory::skid(std::span<Node> phase) {
  const float length = std::max(glm::length(flat(phase.back().step.goal - phase.front().step.goal)), 0.01F);
  const float speed = std::max(fit_.speed_over(phase.front().step.time, phase.back().step.time) * speed_kept_, 0.1F);
  const auto [entry, exit] = fit_.skid(speed, length);
  strain_ = std::max(strain_, (entry - speed) / (0.3F * strongest_lunge * vigour_));
  float now = entry;
  for (std::size_t i = 1; i < phase.size(); ++i) {
    const float step = glm::length(flat(phase[i].step.goal - phase[i - 1].step.goal));
    const float next = std::sqrt(std::max(now * now - (entry * entry - exit * exit) * step / length, exit * exit));
    // A short skid may be all but left out, except where the body gets up from it.
    const float begin = phase[i - 1].step.time;
    const bool gets_up = fit_.centre_at(phase[i].step.time).y > fit_.centre_at(begin).y;
    const float least = (gets_up ? briefest : 0.25F) * (phase[i].step.time - begin);
    phase[i].seconds = std::max(2 * step / (now + next), least / fit_.rate);
    now = next;
  }
  speed_kept_ = glm::clamp(speed_kept_ * exit / speed, briefest, 1.0F);
}

// Draws a contact out until it has the time to turn the velocity that it takes in into the one that it gives.
void Trajectory::push(std::span<Node> phase, Vec3 entering) {
  const Node* next = phase.data() + phase.size();
  const Vec3 leaving =
      next == nodes_.end() ? flat(entering) : (centre_of(next->step) - centre_of(phase.back().step)) / next->seconds;
  const float hardest = glm::mix(standing_push, running_push, std::min(glm::length(entering) / (4 * vigour_), 1.0F));
  const float longer = glm::distance(entering, leaving) / hardest / seconds_of(phase);
  for (Node& node : phase.subspan(1)) node.seconds *= std::max(longer, 1.0F);
}

}  // namespace traceur
