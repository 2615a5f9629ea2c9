#include "support/fairground.hpp"

#include <algorithm>
#include <stdexcept>

#include "traceur/core/text.hpp"

namespace traceur::testing {
namespace {

Point into(const BodyPlacement& placement, Point point) {
  return glm::conjugate(glm::normalize(glm::dquat(placement.rotation))) * (point - placement.position);
}

// A fast body may take a character round a corner within one tick, so a way with one bend in it will do.
bool passes_through(const Mesh& mesh, Point from, Point to) {
  const auto blocked = [&](Point a, Point b) { return reference_distance(mesh, a, b, 0.001) < 0.001; };
  if (!blocked(from, to)) return false;
  for (int way = 0; way < 8; ++way) {
    const Point aside(direction_of_yaw(45.0F * static_cast<float>(way)));
    const Point bend = (from + to + aside * glm::distance(from, to)) / 2.0;
    if (!blocked(from, bend) && !blocked(bend, to)) return false;
  }
  return true;
}

// By trying places along one of them.
double distance_between(const WorldCapsule& one, const WorldCapsule& other) {
  constexpr int places = 64;
  const Point axis = other.b - other.a;
  double least = INFINITY;
  for (int i = 0; i <= places; ++i) {
    const Point point = glm::mix(one.a, one.b, static_cast<double>(i) / places) - other.a;
    const double along = glm::clamp(glm::dot(point, axis) / std::max(glm::dot(axis, axis), 1e-12), 0.0, 1.0);
    least = std::min(least, glm::distance(point, axis * along));
  }
  return least - one.radius - other.radius;
}

}  // namespace

void must(const Result<>& result) {
  if (!result) throw std::runtime_error(result.error().message);
}

Course steady(Point velocity, double until) {
  return [=](double time) { return BodyPlacement{velocity * std::min(time, until)}; };
}

Course spinning(float rate) {
  return [=](double time) {
    return BodyPlacement{Point(0.0), rotation_about(world_up, static_cast<float>(rate * time))};
  };
}

std::pair<Mesh, Course> random_ride(Random& random) {
  const double half = random.between(0.5F, 2.5F);
  const std::array shapes{box(-half, half, -0.2, 0.1, -half, half),
                          box(-0.4, 0.4, -1, random.between(0.5F, 2), -half, half),
                          sheet({-half, 0, 0}, {half, 0, 0}, {half, 3, 0}, {-half, 3, 0})};
  const Point centre{random.between(-5, 5), 0, random.between(-5, 5)};
  const Point swing{random.between(-3, 3), random.chance(0.4F) ? random.between(0, 2) : 0, random.between(-3, 3)};
  const float pace = random.chance(0.2F) ? random.between(100, 400) : random.between(0, 60);
  const float spin = random.chance(0.5F) ? random.between(-90, 90) : 0;
  const float rock = random.chance(0.2F) ? random.between(0, 20) : 0;
  return {shapes[random.below(3)], [=](double time) {
            const float phase = sin_degrees(pace * static_cast<float>(time));
            return BodyPlacement{centre + swing * static_cast<double>(phase),
                                 spinning(spin)(time).rotation * rotation_about({1, 0, 0}, rock * phase)};
          }};
}

Fairground::Fairground(const Mesh& level, const WorldDef& def)
    : world(World::create(scene, def).value()), tick_rate_(def.tick_rate) {
  bodies_.push_back({scene.add_body(level).value(), level, steady(Point(0.0))});
}

BodyId Fairground::add(const Mesh& mesh, const Course& course) {
  return bodies_.emplace_back(Body{scene.add_body(mesh, {.placement = course(time())}).value(), mesh, course}).id;
}

void Fairground::remove(BodyId body) {
  must(scene.remove_body(body));
  std::erase_if(bodies_, [body](const Body& one) { return one.id == body; });
}

CharacterId Fairground::spawn(Point position, float yaw) { return add_character({.position = position, .yaw = yaw}); }

CharacterId Fairground::add_character(const CharacterDef& def) {
  crushed_.push_back(false);
  return ids.emplace_back(world.spawn(def).value());
}

void Fairground::steer(CharacterId id, const Input& input) { must(world.set_input(id, input)); }

void Fairground::place_bodies(std::uint64_t tick) {
  for (const Body& body : std::span(bodies_).subspan(1)) {
    must(scene.move_body(body.id, body.course(static_cast<double>(tick) / tick_rate_)));
  }
}

void Fairground::play(double seconds, const std::function<void()>& watch) {
  for (long left = std::max(std::lround(seconds * tick_rate_), 1L); left > 0; --left) {
    std::vector<WorldCapsule> before(ids.size());
    std::ranges::transform(ids, before.begin(), [this](CharacterId id) { return view(id).capsule; });
    place_bodies(world.tick() + 1);
    world.step();
    for (const Event& event : world.events()) {
      events_.push_back(event);
      if (event.kind == EventKind::crushed) crushed_[event.character.index] = true;
    }
    for (const CharacterId id : ids) check(id, before[id.index]);
    if (watch) watch();
  }
}

bool Fairground::play_until(CharacterId id, State state, double seconds) {
  for (const double end = time() + seconds; time() < end && view(id).state != state;) play(0);
  return view(id).state == state;
}

void Fairground::check(CharacterId id, const WorldCapsule& before) {
  const WorldCapsule capsule = view(id).capsule;
  bool clear = true;
  for (const Body& body : bodies_) {
    const BodyPlacement now = body.course(time());
    const Point a = into(now, capsule.a);
    const Point b = into(now, capsule.b);
    const Point from = into(body.course(time() - 1 / tick_rate_), (before.a + before.b) / 2.0);
    const double inside = capsule.radius - reference_distance(body.mesh, a, b, capsule.radius);
    const bool crossed = passes_through(body.mesh, from, (a + b) / 2.0);
    const bool moves = &body != bodies_.data();
    // A body that holds a character may have it wholly inside.
    clear = clear && !(moves && reference_distance(body.mesh, a, b, 1) < 1 && view(id).motion.velocity == Vec3(0.0F));
    if ((inside <= 0.0005 && !crossed && is_finite(a)) || (moves && crushed_[id.index]) || !fault.empty()) continue;
    fault = "tick " + std::to_string(world.tick()) + ": character " + std::to_string(id.index) + " (" +
            std::string(name_of(view(id).state)) + ") at " + point_text(feet(id)) +
            (crossed ? " passed through" : " is " + fixed_text(inside, 4) + " m inside") + " body " +
            std::to_string(body.id.index);
  }
  if (clear) crushed_[id.index] = false;
}

Point Fairground::on(BodyId body, Point point) const {
  return into(std::ranges::find(bodies_, body, &Body::id)->course(time()), point);
}

std::vector<Event> Fairground::events_of(EventKind kind) const {
  std::vector<Event> found = events_;
  std::erase_if(found, [kind](const Event& event) { return event.kind != kind; });
  return found;
}

double Fairground::overlap() const {
  double most = 0;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const CharacterView one = view(ids[i]);
    for (std::size_t j = 0; j < i && one.state != State::dead; ++j) {
      const CharacterView other = view(ids[j]);
      if (other.state == State::dead || glm::distance(one.motion.position, other.motion.position) > 3) continue;
      most = std::max(most, -distance_between(one.capsule, other.capsule));
    }
  }
  return most;
}

}  // namespace traceur::testing
