#include "soak/watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace traceur::soak {
namespace {

// Metres that a capsule may be inside the level. It is meant to keep 2 mm clear.
constexpr double allowed_depth = 0.001;
// Metres from the level at which one who stands is no longer standing on it.
constexpr double allowed_gap = 0.05;
// Ticks between looks for that. They cost more than all the other checks, since they always find a triangle.
constexpr std::uint64_t floating_interval = 4;
// Metres from a body within which one whom it has crushed may still be held.
constexpr double crushing_reach = 0.11;
// Getting less than this many metres in this many seconds is getting nowhere. One that has backed off a path
// for another stands by for 1.5 s.
constexpr double least_progress = 0.02;
constexpr double patience = 1.75;
// Seconds. No built-in move or action takes half as long.
constexpr double longest_move = 8;
// One with a goal gets so many metres from where it was within so many seconds, or else that goal ends.
constexpr double least_journey = 1.5;
constexpr double goal_patience = 25;

Point middle_of(const WorldCapsule& capsule) { return (capsule.a + capsule.b) / 2.0; }

bool is_finite(const CharacterView& view) {
  using traceur::is_finite;
  const MotionState& motion = view.motion;
  return is_finite(motion.position) && is_finite(motion.velocity) && is_finite(motion.carried) &&
         is_finite(view.capsule.a) && is_finite(view.capsule.b) &&
         is_finite(Vec3(motion.yaw, view.capsule.radius, view.health));
}

// A tick's path may bend round a corner, so one that ends behind a surface has gone through it only if no bend helps.
bool passes_through(const Reference& shape, Point from, Point to) {
  const auto blocked = [&](Point a, Point b) { return shape.distance(a, b, 1e-4) < 1e-4; };
  if (!blocked(from, to)) return false;
  for (int corner = 0; corner < 27; ++corner) {
    const Point way(glm::ivec3(corner % 3, corner / 3 % 3, corner / 9) - 1);
    const Point bend = (from + to) / 2.0 + way * (glm::distance(from, to) / 2);
    if (!blocked(from, bend) && !blocked(bend, to)) return false;
  }
  return true;
}

bool is_in_the_air(State state) { return state == State::jump || state == State::fall; }
bool is_on_foot(State state) { return state == State::idle || state == State::move || state == State::crouch; }

// Whether the state must end by itself.
bool is_timed(const CharacterView& view) {
  if (view.state == State::attack) return !view.input.draw;
  if (view.plan != nullptr && view.state != State::hang && view.state != State::dead) return true;
  return is_any_of(view.state, State::equip, State::backstep, State::damaged, State::warp);
}

}  // namespace

Watch::Watch(const ScenarioPlayer& player, const std::shared_ptr<const Reference>& first) : player_(player) {
  take_levels(first);
  place_bodies();
  for (const CharacterId id : player.characters()) {
    if (const std::optional<CharacterView> view = player.world().character(id)) records_.push_back({view->capsule});
  }
}

void Watch::take_levels(const std::shared_ptr<const Reference>& first) {
  level_changes_ = player_.level_changes();
  bodies_.clear();
  for (const Level& level : player_.levels()) {
    bodies_.push_back(
        {bodies_.empty() && first ? first : std::make_shared<const Reference>(level.mesh), !level.track.keys.empty()});
  }
}

void Watch::place_bodies() {
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    bodies_[i].before = bodies_[i].now;
    bodies_[i].now.reset();
    if (const std::optional<BodyPlacement> place = player_.levels()[i].track.at(player_.time())) {
      bodies_[i].now = {place->position, glm::mat3_cast(glm::conjugate(glm::normalize(glm::dquat(place->rotation))))};
    }
  }
}

std::optional<Fault> Watch::check() {
  if (level_changes_ != player_.level_changes()) take_levels(nullptr);
  place_bodies();
  const World& world = player_.world();
  for (const Event& event : world.events()) {
    Record& record = records_.at(event.character.index);
    if (event.kind == EventKind::teleport) record.teleported = true;
    if (event.kind == EventKind::crushed) record.crushed = true;
    if (event.kind == EventKind::move_start || event.kind == EventKind::action_start) record.began_on = world.tick();
  }
  for (std::size_t i = 0; i < records_.size(); ++i) {
    const std::optional<CharacterView> view = world.character(player_.characters()[i]);
    if (!view) continue;
    ++states_.at(static_cast<std::size_t>(view->state));
    Record& record = records_[i];
    std::optional<Finding> found;
    if (!is_finite(*view)) found = {Fault::Kind::not_finite, "has a number that is not finite"};
    if (!found) found = check_contact(*view, record);
    if (!found) found = check_progress(i, *view, record);
    if (found) {
      const Point place = view->motion.position;
      return Fault{found->kind, world.tick(), i, place,
                   fmt::format("tick {}: {} ({}) at ({:.3f}, {:.3f}, {:.3f}) {}", world.tick(),
                               player_.scenario().characters[i].name, view->state_name(), place.x, place.y, place.z,
                               found->text)};
    }
    record.crushed = record.crushed && view->motion.velocity == Vec3(0.0F) && is_reached_by_a_body(view->capsule);
    record.capsule = view->capsule;
    record.teleported = false;
  }
  return std::nullopt;
}

// Metres between the capsule and the body, up to `limit`; negative when they overlap.
double Watch::clearance(const Body& body, const WorldCapsule& capsule, double limit) {
  if (!body.now) return limit;
  return body.shape->distance((*body.now)(capsule.a), (*body.now)(capsule.b), capsule.radius + limit) - capsule.radius;
}

// By its box, because a body that has crushed a character may have it wholly inside.
bool Watch::is_reached_by_a_body(const WorldCapsule& capsule) const {
  return std::ranges::any_of(bodies_, [&](const Body& body) {
    if (!body.moves || !body.now) return false;
    const Point a = (*body.now)(capsule.a);
    const Point b = (*body.now)(capsule.b);
    const double reach = capsule.radius + crushing_reach;
    return overlap(body.shape->bounds(), {glm::min(a, b) - reach, glm::max(a, b) + reach});
  });
}

// In an empty, outward shape that has something else under it.
bool Watch::is_sealed_in(Point point) const {
  std::vector<std::pair<const Frame*, const Reference::Shape*>> all;
  for (const Body& body : bodies_) {
    if (!body.now) continue;
    for (const Reference::Shape& shape : body.shape->shapes()) all.emplace_back(&*body.now, &shape);
  }
  return std::ranges::any_of(all, [&](const auto& solid) {
    const auto encloses = [&](Point place) { return solid.second->encloses((*solid.first)(place)); };
    if (!encloses(point)) return false;
    bool stands = false;
    for (const auto& [frame, other] : all) {
      if (other == solid.second) continue;
      const Box& box = other->bounds;
      if (encloses(frame->to_world((box.low + box.high) / 2.0))) return false;
      stands = stands || other->meets((*frame)(point), (*frame)(point - Point(0, 1000, 0)));
    }
    return stands;
  });
}

auto Watch::check_contact(const CharacterView& view, const Record& record) const -> std::optional<Finding> {
  const bool is_still = view.capsule.a == record.capsule.a && view.capsule.b == record.capsule.b &&
                        view.capsule.radius == record.capsule.radius;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const Body& body = bodies_[i];
    // With nothing moved, the last tick's answer stands.
    if (!body.now || (body.moves ? record.crushed : is_still && body.before && player_.world().tick() > 1)) continue;
    const auto name = [i] { return i == 0 ? std::string("the level") : fmt::format("body {}", i); };
    if (const double depth = -clearance(body, view.capsule, 0); depth > allowed_depth) {
      return Finding{Fault::Kind::inside, fmt::format("is {:.4f} m inside {}", depth, name())};
    }
    if (record.teleported || !body.before) continue;
    const Point from = (*body.before)(middle_of(record.capsule));
    const Point to = (*body.now)(middle_of(view.capsule));
    // Both ends are a radius from every surface, so a shorter way crosses none.
    if (glm::distance(from, to) > view.capsule.radius && passes_through(*body.shape, from, to)) {
      return Finding{Fault::Kind::through, "has passed through " + name()};
    }
  }
  // Nothing else can put it there without a fault above.
  const auto has_appeared = [](const Body& body) { return body.now && !body.before; };
  const bool is_placed = record.teleported || player_.world().tick() == 1 || std::ranges::any_of(bodies_, has_appeared);
  if (is_placed && !record.crushed && is_sealed_in(middle_of(view.capsule))) {
    return Finding{Fault::Kind::sealed, "is sealed in a solid"};
  }
  if (!view.motion.grounded || !is_on_foot(view.state) || record.crushed) return std::nullopt;
  if (player_.world().tick() % floating_interval != 0) return std::nullopt;
  const auto bears = [&](const Body& body) { return clearance(body, view.capsule, 2 * allowed_gap) < allowed_gap; };
  if (std::ranges::any_of(bodies_, bears)) return std::nullopt;
  return Finding{Fault::Kind::floating, "stands on nothing"};
}

auto Watch::check_progress(std::size_t character, const CharacterView& view, Record& record) const
    -> std::optional<Finding> {
  const std::uint64_t tick = player_.world().tick();
  const auto seconds_since = [&](std::uint64_t then) {
    return static_cast<double>(tick - then) / player_.scenario().tick_rate;
  };
  const bool changed = std::exchange(record.state, view.state) != view.state;
  if (changed || record.crushed || !is_timed(view)) record.began_on = tick;
  if (seconds_since(record.began_on) > longest_move) {
    return Finding{Fault::Kind::endless, fmt::format("has been in one move for {} s", longest_move)};
  }

  if (view.goal_status != GoalStatus::moving || (!is_on_foot(view.state) && !is_in_the_air(view.state)) ||
      glm::distance(record.outpost, view.motion.position) > least_journey) {
    record.outpost = view.motion.position;
    record.outpost_on = tick;
  }
  if (seconds_since(record.outpost_on) > goal_patience) {
    return Finding{Fault::Kind::aimless,
                   fmt::format("has neither gone anywhere nor given up its goal for {} s", goal_patience)};
  }

  const bool in_the_air = is_in_the_air(view.state);
  const bool steered = std::exchange(record.move, view.input.move) != view.input.move;
  if (changed || record.crushed || (steered && !in_the_air) ||
      glm::distance(record.anchor, view.motion.position) > least_progress) {
    record.anchor = view.motion.position;
    record.anchored_on = tick;
  }
  if (seconds_since(record.anchored_on) < patience) return std::nullopt;
  record.anchored_on = tick;
  if (is_held_up(character)) return std::nullopt;
  if (in_the_air) return Finding{Fault::Kind::wedged, fmt::format("has neither fallen nor landed for {} s", patience)};
  if (is_on_foot(view.state) && has_free_way(character, view)) {
    return Finding{Fault::Kind::frozen, fmt::format("has not moved for {} s, though its way is free", patience)};
  }
  return std::nullopt;
}

// By somebody who is near enough to be in its way. Two who are both in the air do not excuse one another.
bool Watch::is_held_up(std::size_t character) const {
  const Record& own = records_[character];
  return std::ranges::any_of(records_, [&](const Record& other) {
    if (&other == &own || other.state == State::dead || (is_in_the_air(own.state) && is_in_the_air(other.state))) {
      return false;
    }
    const auto reach = [](const WorldCapsule& capsule) {
      return glm::distance(capsule.a, capsule.b) / 2 + capsule.radius;
    };
    return glm::distance(middle_of(own.capsule), middle_of(other.capsule)) <
           reach(own.capsule) + reach(other.capsule) + allowed_gap;
  });
}

// Whether it is asking to go where there is room.
bool Watch::has_free_way(std::size_t character, const CharacterView& view) const {
  const Vec3 wanted = wanted_velocity(view.tuning->controller, view.input, view.motion.crouched);
  if (glm::length(wanted) * patience < 10 * least_progress || view.motion.carried != Vec3(0.0F)) return false;
  // A light tilt of the stick may only hold it against a wind.
  const auto may_hold_back = [&](const ScenarioEvent& event) {
    return event.kind == ScenarioEvent::Kind::wind && event.target == character && event.at <= player_.time() &&
           2 * glm::length(event.velocity) > glm::length(wanted);
  };
  if (std::ranges::any_of(player_.scenario().events, may_hold_back)) return false;
  const double radius = view.capsule.radius;
  constexpr int strides = 8;
  const Point stride = Point(glm::normalize(wanted)) * (radius / strides);
  for (int i = 1; i <= strides; ++i) {
    const WorldCapsule ahead{view.capsule.a + stride * double(i), view.capsule.b + stride * double(i),
                             view.capsule.radius};
    const auto blocks = [&](const Body& body) { return clearance(body, ahead, allowed_gap) < 1.9 * allowed_depth; };
    if (std::ranges::any_of(bodies_, blocks)) return false;
  }
  return true;
}

Result<std::optional<Fault>> find_fault(Stage stage, const Tamper& tamper) {
  Result<ScenarioPlayer> player = ScenarioPlayer::create(std::move(stage));
  if (!player) return tl::unexpected(player.error());
  Watch watch(*player);
  while (!player->finished()) {
    if (const Result<> stepped = player->step(); !stepped) return tl::unexpected(stepped.error());
    if (tamper) tamper(*player);
    if (std::optional<Fault> fault = watch.check()) return fault;
  }
  return std::nullopt;
}

}  // namespace traceur::soak
