// A path follower at a link: it waits its turn, lines up, and gives the input with which the link was proven.
#include <algorithm>

#include "navigation/links/open_way.hpp"
#include "navigation/steering/path_follower.hpp"

namespace traceur {
namespace {

using Activity = AgentContext::Activity;
using Phase = Agent::Phase;

// In body radii from the start of a link: where it joins the queue, and where it waits.
constexpr float queue_reach = 7.5F;
constexpr float waiting_room = 4;
// It is lined up within so much to the side, so much short of the start, and so much past it.
constexpr float most_aside = 0.5F;
constexpr float most_short = 1.7F;
constexpr float most_past = 2;
// Past the start, for a link that needs its run-up.
constexpr float most_past_to_run = 0.6F;
// Seconds that it waits before it looks for another link, which is then worth so much of a way round.
constexpr float queue_patience = 0.7F;
constexpr float path_queue_patience = 4;
// Seconds that a link may take longer than it was proven to.
constexpr float link_patience = 1.2F;
// Seconds added to a link that it has failed at. After a second failure it is not used.
constexpr float failure_penalty = 4;

}  // namespace

float PathFollower::holding_distance() const { return waiting_room * body_.radius; }

// Going this fast it drifts half a radius wide. The planner puts that right for most moves, but nothing does in the
// air.
float PathFollower::side_speed(const RoutePoint& link) const {
  const bool is_exact = link.falls || link.moves > 1 ||
                        is_any_of(link.passage, Passage::squeeze, Passage::mode, Passage::lift) ||
                        (link.passage == Passage::move && is_about(link.move, MoveTraits::Subject::chasm));
  return (is_exact ? 0.55F : 1.0F) * std::sqrt(std::min(body_.acceleration, body_.braking) * body_.radius);
}

void PathFollower::queue(float distance) {
  if (distance > queue_reach * body_.radius || std::abs(target().place.y - feet().y) > body_.height / 2 + distance) {
    agent_.phase = Phase::walking;
    agent_.waits = false;
    return;
  }
  const RoutePoint& link = agent_.route[agent_.next + 1U];
  agent_.phase = Phase::queueing;
  if (context_.thinks) {
    const bool waited = agent_.waits;
    agent_.waits = !crowd_.has_turn(context_.number, target().place, link);
    if (waited && !agent_.waits) agent_.nearest = unlimited;
  }
  if (!agent_.waits) return;
  agent_.phase_time += context_.tick_seconds;
  const float patience = link.path ? path_queue_patience : queue_patience;
  if (agent_.phase_time < patience || agent_.wants != SearchReason::none) return;
  note_penalty_place(target().place, patience / 2, true);
  want(SearchReason::off_course);
}

bool PathFollower::enter_link() {
  if (agent_.phase != Phase::queueing || agent_.waits || agent_.wants == SearchReason::refused) return false;
  const RoutePoint& link = agent_.route[agent_.next + 1U];
  const Vec3 place = into_frame(on_ground(link.heading), Vec3(feet() - target().place)) / body_.radius;
  const bool is_from_rest = link.passage == Passage::move && link.run_up == 0;
  if (std::abs(place.x) > most_aside || place.z < -most_short ||
      place.z > (is_from_rest ? most_past : most_past_to_run))
    return false;
  const Vec3 velocity = into_frame(on_ground(link.heading), context_.motion.velocity);
  // Of the speeds that it has been slowing to.
  constexpr float leeway = 1.5F;
  if (std::abs(velocity.x) > leeway * side_speed(link) || velocity.z > leeway * speed_of(link.gait)) return false;
  if (!crowd_.has_turn(context_.number, target().place, link)) {
    agent_.waits = true;
    agent_.dodge = Vec2(0.0F);
    return false;
  }
  go_on_to(agent_.next + 1U);
  agent_.phase = Phase::entering;
  agent_.narrows = {};
  agent_.dodge = {1, 0};
  agent_.moves_made = 0;
  agent_.in_move = agent_.has_fallen = false;
  return true;
}

void PathFollower::cross() {
  const RoutePoint& link = target();
  const Activity activity = context_.activity;
  // A slope or a beam on the way slows it, and is no failure.
  const bool is_slowed = activity == Activity::free && context_.mode != default_mode && link.passage != Passage::mode;
  agent_.phase_time += context_.tick_seconds * (is_slowed ? 0.3F : 1.0F);
  input_.gait = link.gait;
  if (activity != Activity::free || !context_.motion.grounded) agent_.phase = Phase::crossing;
  if (link.passage == Passage::mode) return cross_in_mode();
  if (link.passage == Passage::lift) return ride_lift();
  if (link.shimmies != 0 && activity == Activity::hanging) return shimmy();
  if (activity == Activity::in_mode && !(link.falls && context_.onward != Vec3(0.0F))) return finish_link(false);
  if (activity == Activity::moving && !agent_.in_move) ++agent_.moves_made;
  agent_.in_move = activity == Activity::moving;
  if (agent_.in_move) agent_.has_fallen = false;
  if (is_any_of(activity, Activity::rolling, Activity::in_mode) ||
      (activity == Activity::free && !context_.motion.grounded))
    agent_.has_fallen = true;

  if (activity == Activity::free) return link.winds && agent_.phase == Phase::crossing ? wind() : cross_on_foot();
  if (activity == Activity::on_path || activity == Activity::hanging) return leave_hold();
  // Pulling away would call the move off.
  if (context_.onward != Vec3(0.0F)) return push(context_.onward);
  // What is pushed now is what it sets off with when the move ends.
  const bool goes_on = agent_.moves_made < link.moves || (link.falls && !agent_.has_fallen);
  const Vec3 onward = flat(Vec3(agent_.route[agent_.next + 1U].place - feet()));
  push(goes_on ? on_ground(link.heading) : at_most(onward / body_.height, 1));
}

void PathFollower::cross_in_mode() {
  const RoutePoint& link = target();
  const Vec3 heading = on_ground(link.heading);
  const Vec3 gone = into_frame(heading, Vec3(feet() - agent_.route[agent_.next - 1U].place));
  if (context_.mode == link.mode) agent_.moves_made = 1;
  if (context_.activity == Activity::free && context_.motion.grounded) {
    if (agent_.moves_made > 0 && context_.mode != link.mode && navmesh_.locate(feet(), landing_reach(body_)))
      return finish_link(true);
    if (agent_.phase_time > link.seconds + link_patience) return finish_link(false);
  }
  // Until it is in the mode it aims at the proven line. From there on the mode may go anywhere.
  const float lead = 2.5F * body_.radius;
  const float aside = agent_.moves_made > 0 ? 0.0F : glm::clamp(-gone.x, -lead, lead);
  push(from_frame(heading, glm::normalize(Vec3(aside, 0, lead))));
  input_.traverse = link.traverse;
  input_.jump = link.jumps && agent_.phase == Phase::entering && gone.z >= link.run_up;
  // A mode that has stuck is let go of.
  input_.drop = agent_.phase_time > 2 * link.seconds + 4 * link_patience;
}

void PathFollower::cross_on_foot() {
  const RoutePoint& link = target();
  const Vec3 heading = on_ground(link.heading);
  const Vec3 gone = into_frame(heading, Vec3(feet() - agent_.route[agent_.next - 1U].place));
  const bool grounded = context_.motion.grounded;
  if (link.winds && gone.z >= link.run_up) {
    agent_.phase = Phase::crossing;
    agent_.dodge = link.heading;
    return push(heading);
  }
  if (grounded && !link.winds && is_across(gone.z)) return finish_link(true);
  const bool is_entering = agent_.phase == Phase::entering;
  const float expected =
      is_entering && link.passage == Passage::move ? link.run_up / speed_of(link.gait) : link.seconds;
  // A leap that has not begun by now is refused, and there is just room to stop. Any other move was never needed.
  const bool leaps = is_about(link.move, MoveTraits::Subject::chasm);
  const float furthest =
      leaps ? link.run_up + 1.5F * body_.radius : map_distance(agent_.route[agent_.next - 1U].place, link.place);
  const bool overran = is_entering && link.passage == Passage::move && gone.z > furthest;
  // It has let go, and falls straight down.
  if (link.shimmies != 0 && agent_.moves_made > 0) return;
  const float limit = link.path ? 2 * link_patience : expected + link_patience;
  if (grounded && (overran || agent_.phase_time > limit)) return finish_link(false);

  // It aims at the proven line, from where it is about to be. A turned heading would have the planner look elsewhere.
  const bool awaits_move = link.passage == Passage::move && agent_.moves_made < link.moves;
  const float lead = (awaits_move ? 5.0F : 2.5F) * body_.radius;
  const float drift = into_frame(heading, context_.motion.velocity).x;
  const float aside =
      gone.x + (awaits_move ? 0.0F
                            : drift * std::abs(drift) /
                                  (grounded ? body_.acceleration : std::max(body_.air_acceleration, 1.0F)));
  push(from_frame(heading, glm::normalize(Vec3(glm::clamp(-aside, -lead, lead), 0, lead))));
  if (link.mounts && awaits_move && gone.z >= link.run_up - body_.radius) input_.move *= resting_stick;
  if (link.crouches) input_.crouch = agent_.crouches = true;
  input_.traverse =
      link.passage == Passage::jump ? !grounded && link.moves > 0 : grounded && agent_.moves_made < link.moves;
  input_.jump = link.passage == Passage::jump && is_entering && gone.z >= link.run_up;
}

// Agent::dodge holds the way that it last chose.
void PathFollower::wind() {
  const RoutePoint& link = target();
  const Vec3 left(link.place - feet());
  // It may come out a little to one side of where it was proven to.
  const float tolerance = agent_.phase_time > link.seconds ? body_.height : 2.5F * body_.radius;
  const bool is_across = glm::length(left) < tolerance && std::abs(left.y) < 2 * body_.step_height &&
                         navmesh_.locate(feet(), landing_reach(body_));
  if (is_across || agent_.phase_time > 1.5F * link.seconds + link_patience) {
    agent_.dodge = {1, 0};
    return finish_link(is_across);
  }
  if (context_.thinks && context_.motion.grounded) {
    Surroundings level = navmesh_.surroundings_at(feet());
    const auto rise = static_cast<float>(link.place.y - agent_.route[agent_.next - 1U].place.y);
    const Vec3 way = winding_way(level, body_, context_.motion, on_ground(agent_.dodge),
                                 std::abs(rise) > body_.step_height ? glm::sign(rise) : 0.0F);
    if (way != Vec3(0.0F)) agent_.dodge = {way.x, way.z};
  }
  push(on_ground(agent_.dodge));
}

// On the ground and on its own feet, `along` metres from the start of the link.
bool PathFollower::is_across(float along) const {
  const RoutePoint& link = target();
  if (link.passage == Passage::path || link.passage == Passage::jump) return agent_.phase == Phase::crossing;
  if (agent_.moves_made < link.moves) return false;
  if (link.passage == Passage::move && !link.falls && std::abs(feet().y - link.place.y) < body_.step_height &&
      navmesh_.locate(feet(), landing_reach(body_))) {
    return true;
  }
  if (agent_.has_fallen && feet().y < link.place.y + body_.step_height) return true;
  const float length = glm::dot(Vec3(link.place - agent_.route[agent_.next - 1U].place), on_ground(link.heading));
  return along > length - body_.radius / 2 && (!link.falls || feet().y < link.place.y + body_.height / 2);
}

void PathFollower::finish_link(bool got_there) {
  const Point from = agent_.route[agent_.next - 1U].place;
  const Point to = target().place;
  const double miss = glm::distance(feet(), to);
  if (!got_there || miss > glm::distance(feet(), from)) {
    // Others are often the cause, and they will have gone by the next time.
    const bool was_jostled = crowd_.has_neighbour(context_.number, body_.height);
    const bool is_known = std::ranges::any_of(agent_.penalties, [&](const RoutePenalty& one) {
      return one.link && one.penalty >= failure_penalty && glm::distance(one.place, from) < body_.radius;
    });
    note_penalty_place(from, was_jostled ? failure_penalty / 4 : is_known ? unlimited : failure_penalty, true);
    if (!was_jostled) count_failure();
    want(SearchReason::refused);
    return lose_route(agent_);
  }
  if (agent_.status != GoalStatus::moving || agent_.wants == SearchReason::new_goal) return lose_route(agent_);
  go_on_to(agent_.next + 1U);
  // A faster run lands further on, and a roll goes where there is room.
  if (miss > body_.radius) {
    const std::optional<NavPoint> here = navmesh_.locate_again(feet());
    const bool overshot = map_distance(feet(), target().place) > map_distance(to, target().place) + body_.radius;
    if (overshot || !here || !navmesh_.is_straight(*here, target().place)) want(SearchReason::off_course);
  }
  push(at_most(flat(Vec3(target().place - feet())) / body_.radius, 1));
}

void PathFollower::shimmy() {
  // Seconds. Where it cannot climb up after all, it makes one more reach.
  constexpr float retry_interval = 1;
  const RoutePoint& link = target();
  agent_.moves_made = link.moves;
  const Vec3 along = glm::cross(world_up, context_.onward) * static_cast<float>(link.shimmies);
  const Vec3 left = flat(Vec3(link.place - feet()));
  const bool is_there =
      glm::length(left) < body_.height && glm::dot(left, along) < (link.falls ? 0.5F : 1.0F) * body_.radius;
  const bool retries = std::fmod(agent_.phase_time, retry_interval) < context_.tick_seconds;
  push(is_there && !retries ? context_.onward : along);
  input_.traverse = !link.falls;
  input_.drop = (is_there && link.falls) || agent_.phase_time > 1.5F * link.seconds + 3 * link_patience;
}

// On along a path, or up from a hang. If that takes too long, the way is blocked, and it goes back or lets go.
void PathFollower::leave_hold() {
  if (context_.activity == Activity::hanging) {
    push(context_.onward);
    input_.traverse = true;
    input_.drop = agent_.phase_time > (agent_.in_link() ? target().seconds : 0.0F) + 2 * link_patience;
    return;
  }
  const auto tries = static_cast<int>(agent_.phase_time / (1.5F * context_.path_seconds + 4 * link_patience));
  push(tries % 2 == 0 ? context_.onward : -context_.onward);
}

}  // namespace traceur
