#include "navigation/steering/crowd.hpp"

#include <algorithm>

namespace traceur {
namespace {

// Seconds ahead in which a meeting is avoided.
constexpr float foresight = 1.0F;
// Only so many of the nearest are avoided, and so many are looked at, which keeps the cost of a heap linear.
constexpr std::size_t most_avoided = 7;
constexpr int most_seen = 96;
// In radii: the room that is wanted between two who pass, and the gap at which one is in the other's way.
constexpr float elbow_room = 0.2F;
constexpr float close_gap = 1.5F;
// One who is held up does not mind brushing past by this much.
constexpr float squeeze = 0.2F;
// In radii: how near one who has the right of way is given it.
constexpr float giving_range = 5;
// And how near two are who would both go into one gap.
constexpr float wedged = 2.4F;
// What a meeting at once and head on costs, against 1 for getting no further.
constexpr float collision_cost = 1.5F;

struct Choice {
  Vec2 way;
  /// What it gives up. The left costs a little more, so that two who meet both keep to the right.
  float cost;
};
constexpr std::array<Choice, 16> choices{{{{1, 0}, 0},
                                          {{0.97F, -0.24F}, 0.04F},
                                          {{0.97F, 0.24F}, 0.07F},
                                          {{0.87F, -0.5F}, 0.15F},
                                          {{0.87F, 0.5F}, 0.19F},
                                          {{0.7F, 0}, 0.3F},
                                          {{0.57F, -0.68F}, 0.43F},
                                          {{0.57F, 0.68F}, 0.48F},
                                          {{0.35F, 0}, 0.65F},
                                          {{0.18F, -0.5F}, 0.8F},
                                          {{0.18F, 0.5F}, 0.86F},
                                          {{0, -0.45F}, 0.97F},
                                          {{0, 0.45F}, 1.03F},
                                          {{-0.3F, -0.3F}, 1.3F},
                                          {{-0.3F, 0.3F}, 1.35F},
                                          {{-0.5F, 0}, 1.5F}}};
// Those that go backward are only for one who yields.
constexpr std::size_t forward_choices = 13;
constexpr float standing_cost = 1.15F;

struct Neighbour {
  /// Level, from the agent.
  Vec3 offset{0.0F};
  Vec3 velocity{0.0F};
  float distance2 = 0;
  /// Metres between the axes that are wanted.
  float width = 0;
};

// From 0, for no meeting within `horizon` seconds, to about 1 for one that is now and head on.
float danger_of(const Neighbour& other, Vec3 velocity, float horizon, float speed) {
  const Vec3 relative = velocity - other.velocity;
  const float closing = glm::dot(relative, other.offset);
  if (closing <= 0) return 0;
  const float room = other.distance2 - other.width * other.width;
  if (room <= 0) return std::min(closing / (speed * std::sqrt(other.distance2)) * 1.5F, 1.5F);
  const float square = glm::dot(relative, relative);
  const float discriminant = closing * closing - square * room;
  if (discriminant <= 0) return 0;
  const float root = std::sqrt(discriminant);
  const float impact = std::min(root / (other.width * speed), 1.5F);
  return std::max(1 - (closing - root) / (square * horizon), 0.0F) * (0.3F + 0.7F * impact);
}

constexpr Vec3 favoured_bearing{0.83F, 0, 0.56F};

// Of two streams that meet, the one that goes more toward one fixed bearing has the way. All who are in a stream agree
// on that, so those at the back make room for those at the front to give way.
bool has_right_of_way(const CrowdAgent& other, Vec3 offset, Vec3 direction) {
  const Vec3 theirs = unit_or(other.wish, Vec3(0.0F));
  return other.role == CrowdAgent::Role::walking && glm::dot(theirs, offset) < 0 && glm::dot(direction, offset) > 0 &&
         (glm::dot(theirs, direction) < 0 || glm::length(offset) < wedged * other.radius) &&
         glm::dot(theirs - direction, favoured_bearing) > 0;
}

// Unit: back, and out of the lane that `other` wants. Zero for one who is clear of that.
Vec3 way_out_of(const CrowdAgent& other, const CrowdAgent& self) {
  const Vec3 lane = glm::normalize(other.wish);
  const float side = into_frame(lane, Vec3(self.place - other.place)).x;
  if (std::abs(side) > 2 * (self.radius + other.radius)) return Vec3(0.0F);
  return from_frame(lane, {side > 0 ? 0.7F : -0.7F, 0, 0.7F});
}

// Whether two who go these ways at the same time could meet.
bool ways_meet(Point from, Point to, const CrowdAgent& other, float width) {
  if (std::min(from.y, to.y) > std::max(other.from.y, other.to.y) + other.height ||
      std::max(from.y, to.y) < std::min(other.from.y, other.to.y) - other.height) {
    return false;
  }
  const Vec3 origin(0.0F);
  const Vec3 end = flat(Vec3(to - from));
  const Vec3 a = flat(Vec3(other.from - from));
  const Vec3 b = flat(Vec3(other.to - from));
  const bool cross =
      glm::cross(end, a).y * glm::cross(end, b).y < 0 && glm::cross(b - a, -a).y * glm::cross(b - a, end - a).y < 0;
  return cross || std::min({gap_between(a, origin, end), gap_between(b, origin, end), gap_between(origin, a, b),
                            gap_between(end, a, b)}) < width;
}

std::uint64_t use_of(PathId path, bool forward) { return 2 * std::uint64_t{path.index} + (forward ? 1 : 0); }

}  // namespace

float gap_between(Vec3 point, Vec3 from, Vec3 to) {
  const Vec3 way = to - from;
  return glm::distance(
      point, from + way * glm::clamp(glm::dot(point - from, way) / std::max(glm::dot(way, way), 1e-12F), 0.0F, 1.0F));
}

Point claimed_end(Point from, const RoutePoint& link, float radius) {
  // Several may follow one another along a long link, and whoever falls on another is only pushed aside.
  const bool is_doorstep = may_be_long(link) || link.passage == Passage::drop;
  return is_doorstep ? from + Point(on_ground(link.heading) * (3 * radius)) : link.place;
}

void Crowd::provide_for(std::size_t characters) {
  walkers_.resize(characters);
  grid_.provide_for(characters);
  held_up_.provide_for(characters);
  path_users_.reserve(walkers_.capacity());
  in_narrows_.reserve(walkers_.capacity());
}

void Crowd::clear() {
  grid_.clear();
  held_up_.clear();
  path_users_.clear();
  in_narrows_.clear();
  solid_ = 0;
  widest_ = 0;
}

void Crowd::add(std::uint32_t number, const CrowdAgent& walker, bool solid) {
  walkers_[number] = walker;
  if (!solid) return;
  grid_.add(walker.place, number);
  ++solid_;
  if (walker.is_held_up) held_up_.add(walker.place, number);
  if (walker.narrows.stage != Narrows::Stage::none) in_narrows_.push_back(number);
  widest_ = std::max(widest_, walker.radius);
  if (walker.role == CrowdAgent::Role::crossing && walker.path)
    path_users_.push_back(use_of(walker.path, walker.forward));
}

void Crowd::index() {
  constexpr double cell = 2.5;
  grid_.index(cell);
  held_up_.index(cell);
  std::ranges::sort(path_users_);
}

template <typename Visit>
void Crowd::for_each_other(std::uint32_t number, Point centre, float range, float upright, const Visit& visit) const {
  int seen = 0;
  grid_.for_each_near(centre, range, [&](std::uint32_t other) {
    if (other != number && std::abs(walkers_[other].place.y - centre.y) < upright) visit(other, walkers_[other]);
    return ++seen < most_seen;
  });
}

Dodges Crowd::dodges_for(std::uint32_t number, const Intent& intent) const {
  const CrowdAgent& self = walkers_[number];
  Dodges dodges;
  InlineList<Neighbour, most_avoided> nearby;
  // The nearest that it must make way for.
  const CrowdAgent* winner = nullptr;
  float winner_distance2 = giving_range * giving_range * self.radius * self.radius;
  const float lead = 0.35F * foresight * intent.speed;
  const auto look_at = [&](std::uint32_t, const CrowdAgent& other) {
    const Vec3 offset = flat(Vec3(other.place - self.place));
    const float distance2 = std::max(glm::dot(offset, offset), 1e-8F);
    const float radii = self.radius + other.radius;
    const float close = radii + close_gap * self.radius;
    dodges.crowded = dodges.crowded || (distance2 < close * close && glm::dot(offset, intent.direction) > 0);
    if (intent.yields && distance2 < winner_distance2 && has_right_of_way(other, offset, intent.direction)) {
      winner = &other;
      winner_distance2 = distance2;
    }
    const Neighbour one{offset, other.velocity, distance2,
                        radii + (intent.yields ? -squeeze : elbow_room) * self.radius};
    if (nearby.push_back(one)) return;
    Neighbour& furthest = *std::ranges::max_element(nearby, {}, &Neighbour::distance2);
    if (distance2 < furthest.distance2) furthest = one;
  };
  for_each_other(number, self.place + Point(intent.direction * lead), lead + 2 * (self.radius + widest_), self.height,
                 look_at);

  const float horizon = glm::clamp(intent.distance / intent.speed, 0.1F * foresight, foresight);
  const auto danger_in = [&](Vec2 way) {
    const Vec3 velocity = dodged(intent.direction, way) * intent.speed;
    float danger = 0;
    for (const Neighbour& other : nearby) danger = std::max(danger, danger_of(other, velocity, horizon, intent.speed));
    return collision_cost * danger;
  };
  if (winner == nullptr && danger_in(choices[0].way) == 0) {
    dodges.ways.push_back(choices[0].way);
    return dodges;
  }
  dodges.crowded = dodges.crowded || winner != nullptr;
  const Vec3 aside = winner != nullptr ? way_out_of(*winner, self) : Vec3(0.0F);
  InlineList<Choice, choices.size() + 1> rated;
  rated.push_back({Vec2(0.0F), (winner != nullptr ? glm::length(aside) : standing_cost) + danger_in(Vec2(0.0F))});
  for (const Choice& choice : std::span(choices).first(winner != nullptr ? choices.size() : forward_choices)) {
    // A little for keeping on as it goes, or it would dither between two sides.
    constexpr float habit = 0.12F;
    const Vec3 way = dodged(intent.direction, choice.way);
    const float loss = winner != nullptr ? 2 * glm::distance(way, aside / 2.0F) : choice.cost;
    rated.push_back(
        {choice.way, loss + danger_in(choice.way) + habit * glm::distance(way, self.velocity / intent.speed)});
  }
  while (!dodges.ways.full()) {
    Choice& best = *std::ranges::min_element(rated, {}, &Choice::cost);
    dodges.ways.push_back(best.way);
    best.cost = unlimited;
  }
  return dodges;
}

bool Crowd::has_turn(std::uint32_t number, Point from, const RoutePoint& link) const {
  if (link.path && std::ranges::binary_search(path_users_, use_of(link.path, !link.forward))) return false;
  const CrowdAgent& self = walkers_[number];
  const Point to = claimed_end(from, link, self.radius);
  const auto half = static_cast<float>(glm::distance(from, to)) / 2;
  const double own_distance = glm::distance(self.place, from);
  bool is_free = true;
  for_each_other(number, (from + to) / 2.0, half + 1.5F * self.height, half + 2 * self.height,
                 [&](std::uint32_t index, const CrowdAgent& other) {
                   const float width = (self.radius + other.radius) * (1 + elbow_room / 2);
                   if (!is_free || other.role < CrowdAgent::Role::queueing || !ways_meet(from, to, other, width))
                     return;
                   if (other.role == CrowdAgent::Role::crossing) {
                     is_free = false;
                     return;
                   }
                   // One who waits, or cannot get to its own link, holds nobody up.
                   if (other.gives_way) return;
                   is_free = std::pair(own_distance, number) < std::pair(glm::distance(other.place, other.from), index);
                 });
  return is_free;
}

bool Crowd::has_narrows(std::uint32_t number, const Narrows& own) const {
  // Seconds after which one who waits is let through before any newcomer from the other side.
  constexpr float overdue = 8;
  const CrowdAgent& self = walkers_[number];
  const Vec3 way(own.to - own.from);
  const auto is_at = [&](Point a, Point b) { return glm::length(Vec3(a - b)) < 4 * self.radius; };
  const auto rank_of = [](const Narrows& one) {
    return one.stage != Narrows::Stage::claimed ? 0 : one.is_inside ? 2 : 1;
  };
  int ours = rank_of(own);
  int theirs = 0;
  bool defers = false;
  for (const std::uint32_t index : in_narrows_) {
    const Narrows& other = walkers_[index].narrows;
    const bool meets_ends = is_at(own.from, other.to) || is_at(own.to, other.from);
    if (index == number) continue;
    if (glm::dot(way, Vec3(other.to - other.from)) > 0) {
      if (is_at(own.to, other.to)) ours = std::max(ours, rank_of(other));
    } else if (meets_ends || ways_meet(own.from, own.to, {.height = self.height, .from = other.from, .to = other.to},
                                       2 * self.radius)) {
      theirs = std::max(theirs, rank_of(other));
      defers = defers || (other.stage == Narrows::Stage::waiting && other.waited > overdue &&
                          other.waited > own.waited + overdue / 2);
    }
  }
  if (own.stage != Narrows::Stage::claimed) return theirs == 0 && !defers;
  return ours > theirs || (ours == theirs && glm::dot(way, favoured_bearing) > 0);
}

float Crowd::delay_between(Point from, Point to) const {
  // Seconds for each who is held up in its way, and in radii how near that is.
  constexpr float each = 0.5F;
  constexpr float lane = 3;
  const Vec3 way = flat(Vec3(to - from));
  const Point middle = (from + to) / 2.0;
  float delay = 0;
  int seen = 0;
  held_up_.for_each_near(middle, glm::length(way) / 2 + lane * widest_, [&](std::uint32_t index) {
    const CrowdAgent& other = walkers_[index];
    const Vec3 offset(other.place - from);
    const float along = glm::dot(offset, way);
    if (std::abs(other.place.y - middle.y) < other.height && along >= 0 && along < glm::dot(way, way) &&
        gap_between(flat(offset), Vec3(0.0F), way) < lane * other.radius)
      delay += each;
    return ++seen < most_seen;
  });
  return delay;
}

Bystanders Crowd::bystanders_near(std::uint32_t number, float range) const {
  // Metres a second.
  constexpr float standing_speed = 0.2F;
  const CrowdAgent& self = walkers_[number];
  Bystanders found;
  const auto distance_of = [](const Bystander& one) { return glm::length(one.offset); };
  for_each_other(number, self.place, range, self.height / 2, [&](std::uint32_t, const CrowdAgent& other) {
    const bool stands = other.role == CrowdAgent::Role::bystander || other.narrows.stage == Narrows::Stage::waiting;
    if (!stands || glm::length(other.velocity) > standing_speed) return;
    const Bystander one{flat(Vec3(other.place - self.place)), self.radius + other.radius};
    if (distance_of(one) > range || found.push_back(one)) return;
    Bystander& furthest = *std::ranges::max_element(found, {}, distance_of);
    if (distance_of(one) < distance_of(furthest)) furthest = one;
  });
  return found;
}

bool Crowd::has_neighbour(std::uint32_t number, float gap) const {
  const CrowdAgent& self = walkers_[number];
  bool found = false;
  for_each_other(number, self.place, self.radius + widest_ + gap, 1.5F * self.height,
                 [&](std::uint32_t, const CrowdAgent&) { found = true; });
  return found;
}

bool Crowd::is_taken(std::uint32_t number, Point goal) const {
  const CrowdAgent& self = walkers_[number];
  bool taken = false;
  for_each_other(number, self.place, (1 + close_gap) * self.radius + widest_, self.height,
                 [&](std::uint32_t, const CrowdAgent& other) {
                   taken = taken || (other.role == CrowdAgent::Role::bystander &&
                                     glm::length(flat(Vec3(other.to - goal))) < self.radius + other.radius);
                 });
  return taken;
}

}  // namespace traceur
