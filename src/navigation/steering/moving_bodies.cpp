// A path follower at what is not on its map: it waits for a door, and rides a lift.
#include <algorithm>
#include <utility>

#include "navigation/steering/path_follower.hpp"
#include "traceur/collision/long_ray.hpp"

namespace traceur {
namespace {

// Seconds that it waits at a door before it looks for another way, which is then worth so much of a way round.
constexpr float door_patience = 4;
// Seconds that it waits for a lift, and that it stays on one.
constexpr float lift_patience = 40;
constexpr float longest_lift_ride = 120;
// Seconds in all for which it tries to get off, at however many stops.
constexpr float exit_patience = 8;
// In body radii from a landing: where the lift's floor is looked for, and the furthest that it walks in.
constexpr float boarding_depth = 4.5F;
constexpr float deepest_boarding = 8;

enum RideStage : std::uint8_t { awaiting_lift, boarding_lift, riding_lift, leaving_lift };

}  // namespace

bool PathFollower::wait_for_body(Vec3 direction) {
  const NavTileCache& level = navmesh_.tile_cache;
  if (!level.has_moving_bodies()) agent_.held_up = 0;
  if (context_.thinks && level.has_moving_bodies()) {
    // It stops a little short, from a run too.
    const float speed = std::max(glm::dot(context_.motion.velocity, direction), 0.0F);
    const float ahead =
        std::min(2.5F * body_.radius + speed * (context_.thinking_seconds + speed / (2 * body_.braking)),
                 map_distance(feet(), target().place) + body_.radius);
    const auto is_barred = [&](Vec2 place) {
      const Point from = feet() + Point(from_frame(direction, {place.x * body_.radius, place.y * body_.height, 0}));
      const std::optional<RayHit> hit =
          first_hit(level.scene(), navmesh_.settings.filter, from, from + Point(direction * ahead));
      const MovableBody* body = hit ? level.moving_body(hit->source.body) : nullptr;
      // A loose one gives way.
      return body != nullptr && body->mass == 0;
    };
    const bool is_held =
        std::ranges::any_of(std::array<Vec2, 4>{{{-0.7F, 0.5F}, {0.7F, 0.5F}, {0, 0.25F}, {0, 0.95F}}}, is_barred);
    const float before = std::exchange(agent_.held_up, is_held ? agent_.held_up + context_.thinking_seconds : 0.0F);
    if (std::floor(agent_.held_up / door_patience) > std::floor(before / door_patience)) {
      note_penalty_place(feet() + Point(direction * (3 * body_.radius)), door_patience, false);
      want(SearchReason::off_course);
    }
  }
  if (agent_.held_up == 0) return false;
  agent_.stalled = 0;
  agent_.nearest = unlimited;
  return true;
}

bool PathFollower::can_step_to(Point place, bool is_on_lift) const {
  const NavTileCache& level = navmesh_.tile_cache;
  const Point chest(0, body_.height / 2, 0);
  if (is_on_lift) {
    const std::optional<RayHit> hit = first_hit(level.scene(), navmesh_.settings.filter, place + chest, place - chest);
    if (!hit || level.moving_body(hit->source.body) == nullptr) return false;
    place = hit->point;
  }
  return std::abs(place.y - feet().y) < 0.7F * body_.step_height &&
         is_clear(level.scene(), navmesh_.settings.filter, feet() + chest, place + chest);
}

// Agent::moves_made holds the stage, and Agent::held_up the time spent on getting off.
void PathFollower::ride_lift() {
  const RoutePoint& link = target();
  const Point start = agent_.route[agent_.next - 1U].place;
  const auto go_toward = [&](Point place) { push(at_most(flat(Vec3(place - feet())) / (2 * body_.radius), 1)); };
  const auto begin = [&](RideStage stage) {
    agent_.moves_made = stage;
    agent_.phase_time = 0;
  };
  // One who is stopped on the way is not left in the shaft.
  agent_.phase = agent_.moves_made == awaiting_lift ? Agent::Phase::entering : Agent::Phase::crossing;
  const Point deck = start + Point(on_ground(link.heading) * (boarding_depth * body_.radius));
  const MovableBody* lift =
      context_.motion.grounded ? navmesh_.tile_cache.moving_body(context_.motion.ground.source.body) : nullptr;
  if (agent_.moves_made <= boarding_lift && lift == nullptr) {
    agent_.moves_made = !context_.motion.grounded || can_step_to(deck, true) ? boarding_lift : awaiting_lift;
    go_toward(agent_.moves_made == boarding_lift ? deck : start);
    if (agent_.phase_time > lift_patience && context_.motion.grounded) {
      // It does not wait so long twice for one goal.
      note_penalty_place(start, unlimited, true);
      finish_link(false);
    }
    return;
  }
  if (agent_.moves_made <= boarding_lift) {
    begin(riding_lift);
    agent_.held_up = 0;
  }
  const Vec3 way_out = flat(Vec3(link.place - feet()));
  const float rise = static_cast<float>(feet().y - link.place.y);
  if (agent_.moves_made == riding_lift) {
    if (lift == nullptr) return context_.motion.grounded ? finish_link(false) : void();
    // It makes room for others, and keeps clear of the shaft's walls.
    const Point middle = (lift->bounds.low + lift->bounds.high) / 2.0;
    const float from_middle = map_distance(feet(), middle);
    const bool is_well_in =
        from_middle < 2 * body_.radius || map_distance(feet(), start) > deepest_boarding * body_.radius;
    if (!is_well_in && agent_.phase_time < 1) go_toward(middle);
    const Point edge = glm::clamp(link.place, lift->bounds.low, lift->bounds.high);
    if (map_distance(edge, link.place) < boarding_depth * body_.radius && can_step_to(link.place, false))
      begin(leaving_lift);
    if (agent_.phase_time > longest_lift_ride) finish_link(false);
    return;
  }
  push(unit_or(way_out, Vec3(0.0F)));
  if (lift != nullptr && std::abs(rise) > body_.step_height) return begin(riding_lift);
  const bool is_off = lift == nullptr && context_.motion.grounded;
  const bool is_there = is_off && (glm::length(way_out) < 1.5F * body_.radius || agent_.phase_time > door_patience);
  agent_.held_up += context_.tick_seconds;
  if (!is_there && agent_.held_up < exit_patience) return;
  agent_.held_up = 0;
  finish_link(is_there);
}

}  // namespace traceur
