#include "ai/spread.hpp"

#include <algorithm>
#include <tuple>

namespace traceur {
namespace {

// Degrees between attackers, as the target sees them; and how much more one who is going round aims for, so that it
// does get clear.
constexpr float spacing = 55;
constexpr float overshoot = 10;
constexpr float search_step = 15;
// Degrees round the target that one stretch may take, so that the way does not cut through the fight.
constexpr float longest_arc = 45;
// In the attacker's widths: how far outside its reach it goes round, and waits; and the depth of each row who wait.
constexpr float lane = 1.5F;
constexpr float waiting_room = 2.2F;
constexpr float row_depth = 1.5F;
constexpr std::size_t row_length = 10;
// These bound the cost in a crowd. Rivals further than this many widths outside the reach are not yet in the way.
constexpr float rival_range = 12;
constexpr std::size_t most_visited = 128;
constexpr int most_places_checked = 4;

struct Rivals {
  InlineList<float, 16> bearings;
  std::size_t waiting = 0;

  bool leave(float bearing, float gap) const {
    return std::ranges::all_of(bearings, [&](float taken) { return std::abs(wrap_degrees(bearing - taken)) >= gap; });
  }
};

float bearing_of(const Presence& attacker, const Presence& target) {
  return yaw_of(Vec3(attacker.position - target.position));
}

// Those with a better right than this one's. The ones in the fight are gathered first, in case there are too many.
Rivals rivals_of(const Brain& brain, const Presence& target, float reach) {
  const float width = 2 * brain.me.radius;
  const float fight = reach + width;
  const auto rank = [&](const Presence& body, const Claim& claim) {
    const float distance = distance_on_map(body.position, target.position);
    const bool in_place = claim.target == target.id && claim.stage == Claim::Stage::arrived && distance <= fight;
    return std::tuple(!in_place, distance, body.id.index);
  };
  const auto own = rank(brain.me, brain.mind.claim);
  Rivals rivals;
  for (const bool inner : {true, false}) {
    std::size_t visited = 0;
    const float range = inner ? fight : std::min(std::get<1>(own), reach + rival_range * width);
    if (!inner && range <= fight) break;
    brain.roster.for_each_near(
        brain.me.team, Roster::Side::own, target.position, range, [&](const Roster::Member& other) {
          if (other.claim.target == target.id && other.body.id != brain.me.id) {
            const auto theirs = rank(other.body, other.claim);
            if (theirs > own || (std::get<1>(theirs) <= fight) != inner) return ++visited < most_visited;
            if (other.claim.stage == Claim::Stage::waiting) {
              ++rivals.waiting;
            } else {
              rivals.bearings.push_back(std::get<0>(theirs) ? other.claim.bearing : bearing_of(other.body, target));
            }
          }
          return ++visited < most_visited;
        });
  }
  return rivals;
}

// Whether one could stand there and strike.
bool has_room(Brain& brain, const Presence& target, float bearing, float reach) {
  const Point place = target.position + Point(direction_of_yaw(bearing) * reach);
  const Point waist(world_up * (brain.me.height / 2));
  const std::optional<Point> floor = brain.nearest_on_mesh(place, brain.me.height / 2);
  return floor && distance_on_map(*floor, place) <= brain.me.radius &&
         brain.is_clear(target.position + waist, *floor + waist);
}

}  // namespace

Closing direct_approach(const Brain& brain, const Presence& target, float reach) {
  // It aims a little inside its reach, so that it is within it when it has stopped.
  constexpr float share = 0.88F;
  return {{target.id, bearing_of(brain.me, target)}, target.position, reach * share, true};
}

Closing spread_approach(Brain& brain, const Presence& target, float reach) {
  Closing approach = direct_approach(brain, target, reach);
  const float own = approach.claim.bearing;
  const Rivals rivals = rivals_of(brain, target, reach);
  if (rivals.leave(own, spacing)) return approach;

  approach.is_direct = false;
  const float width = 2 * brain.me.radius;
  // It keeps to the side that it has set out for.
  const float side = wrap_degrees(brain.mind.claim.bearing - own) < 0 ? -1.0F : 1.0F;
  int checked = 0;
  for (int step = 1; static_cast<float>(step) * search_step <= 180 && checked < most_places_checked; ++step) {
    for (const float sign : {side, -side}) {
      const float turn = sign * static_cast<float>(step) * search_step;
      if (!rivals.leave(own + turn, spacing + overshoot)) continue;
      ++checked;
      if (!has_room(brain, target, own + turn, reach)) continue;
      const Vec3 way = direction_of_yaw(own + std::clamp(turn, -longest_arc, longest_arc));
      const Point stop = target.position + Point(way * (reach + lane * width));
      approach.claim.bearing = wrap_degrees(own + turn);
      approach.place = brain.nearest_on_mesh(stop, brain.me.height).value_or(target.position);
      approach.radius = brain.me.radius / 2;
      return approach;
    }
  }
  const std::size_t row = rivals.waiting / row_length;
  approach.claim.stage = Claim::Stage::waiting;
  approach.radius = reach + (waiting_room + row_depth * static_cast<float>(row)) * width;
  return approach;
}

}  // namespace traceur
