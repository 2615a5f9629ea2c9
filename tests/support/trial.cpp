#include "support/trial.hpp"

#include <algorithm>
#include <cstdlib>

#include "traceur/core/text.hpp"

namespace traceur::testing {
namespace {

Vec2 turned(Vec2 direction, float yaw) {
  const Vec3 world = from_frame(direction_of_yaw(yaw), on_ground(direction));
  return {world.x, world.z};
}

}  // namespace

int test_rounds(int usual) {
  const char* wanted = std::getenv("TRACEUR_TEST_ROUNDS");
  return wanted != nullptr ? std::stoi(wanted) : usual;
}

Input go(Gait gait, float yaw) { return {.move = turned({0, 1}, yaw), .gait = gait}; }

Input charge(Gait gait, float yaw) {
  Input input = go(gait, yaw);
  input.traverse = true;
  return input;
}

Trial::Trial(const Mesh& level, const TrialDef& def)
    : world(World::create(scene, {.tick_rate = def.tick_rate}).value()),
      def_(def),
      mesh_(moved(level, def.turn, def.shift)) {
  scene.add_body(mesh_).value();
  const Point position = moved({{def.position}}, def.turn, def.shift).vertices.front();
  id = world.spawn({.position = position, .yaw = def.yaw + def.turn, .tuning = def.tuning, .weapons = def.weapons})
           .value();
}

Sample Trial::now() const {
  const CharacterView character = view();
  const Point position = moved({{character.motion.position - def_.shift}}, -def_.turn).vertices.front();
  return {position, into_frame(direction_of_yaw(def_.turn), character.motion.velocity),
          wrap_degrees(character.motion.yaw - def_.turn), character.state};
}

Sample Trial::tick() {
  const WorldCapsule before = view().capsule;
  world.step();
  events.insert(events.end(), world.events().begin(), world.events().end());
  check(before);
  if (watch) watch();
  return samples.emplace_back(now());
}

Sample Trial::play(Input input, float seconds) {
  input.move = turned(input.move, def_.turn);
  input.face = turned(input.face, def_.turn);
  world.set_input(id, input).map_error([this](const Error& error) { fault = error.message; });
  for (long left = std::max(std::lround(seconds * def_.tick_rate), 1L); left > 0; --left) tick();
  return now();
}

bool Trial::play_until(State state, const Input& input, float seconds) {
  for (long left = std::lround(seconds * def_.tick_rate); left > 0; --left) {
    if (play(input, 0).state == state) return true;
  }
  return false;
}

void Trial::check(const WorldCapsule& before) {
  if (!fault.empty()) return;
  const WorldCapsule capsule = view().capsule;
  const double inside = capsule.radius - reference_distance(mesh_, capsule.a, capsule.b, capsule.radius);
  const bool crossed =
      reference_distance(mesh_, (before.a + before.b) / 2.0, (capsule.a + capsule.b) / 2.0, 0.001) < 0.001;
  if (inside <= 0.0005 && !crossed && is_finite(capsule.a) && is_finite(view().motion.velocity)) return;
  fault = "tick " + std::to_string(world.tick()) + " (" + std::string(name_of(view().state)) + ") at " +
          point_text(now().position) +
          (crossed ? ": passed through the level" : ": " + fixed_text(inside, 4) + " m inside the level");
}

std::vector<Event> Trial::events_of(EventKind kind) const {
  std::vector<Event> found;
  std::copy_if(events.begin(), events.end(), std::back_inserter(found),
               [kind](const Event& e) { return e.kind == kind; });
  return found;
}

std::string Trial::moves() const {
  std::string names;
  for (const Event& event : events_of(EventKind::move_start))
    names.append(names.empty() ? "" : " ").append(event.name.view());
  return names;
}

std::string Trial::reason() const { return view().refusals.empty() ? "" : describe(view().refusals.front()); }

}  // namespace traceur::testing
