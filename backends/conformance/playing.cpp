// Whether a character can play in a scene. It starts at the origin, and runs along +Z.
#include <algorithm>

#include "conformance/checks.hpp"
#include "traceur/core/text.hpp"
#include "traceur/world/world.hpp"

namespace traceur::conformance {
namespace {

constexpr Input forward{.move = {0, 1}};
constexpr Input charge{.move = {0, 1}, .traverse = true};

class Play {
 public:
  /// Adds a floor. With `physics`, the stage is simulated on each tick, or else the check is skipped.
  Play(Run& run, bool physics) : run_(run), physics_(physics), world_(std::move(*World::create(run.scene))) {
    run.add(box_body({{-20, -1, -20}, {20, 0, 40}}));
    if (physics && !run.stage.simulate({}, world_.tick_seconds())) run.skip();
  }

  BodyId add_loose(const Box& box, float mass) {
    if (run_.stopped()) return {};
    TestBody body = box_body(box);
    body.movable = true;
    body.mass = mass;
    return run_.add(body);
  }

  /// Calls `each` before every tick. Returns whether the check goes on.
  bool play(const Input& input, int ticks, const std::function<void()>& each = {}) {
    if (!id_ && !run_.stopped()) {
      const Result<CharacterId> id = world_.spawn({.position = start});
      run_.expect(id.map([this](CharacterId spawned) { id_ = spawned; }));
    }
    for (int tick = 0; tick < ticks && !run_.stopped(); ++tick) {
      run_.expect(world_.set_input(id_, input));
      if (each) each();
      if (physics_) run_.stage.simulate(world_.pushes(), world_.tick_seconds());
      world_.step();
      for (const Event& event : world_.events()) {
        if (event.kind == EventKind::move_start) moves += (moves.empty() ? "" : " ") + std::string(event.name.view());
        run_.expect(event.kind != EventKind::crushed && event.kind != EventKind::teleport,
                    "the character had no room at " + point_text(event.place));
      }
    }
    return !run_.stopped();
  }

  MotionState motion() const { return world_.character(id_)->motion; }
  Point feet() const { return motion().position; }
  Point place_of(BodyId id) const {
    const std::span<const MovableBody> bodies = run_.scene.movable_bodies();
    const auto found = std::ranges::find(bodies, id, &MovableBody::id);
    return run_.expect(found != bodies.end(), "a body is not in movable_bodies()") ? found->placement.position
                                                                                   : Point(0.0);
  }
  void expect(bool holds, const std::string& fault) {
    run_.expect(holds, fault + ": the character is at " + point_text(feet()) + ", after the moves \"" + moves + "\"");
  }

  Point start{0.0};
  std::string moves;

 private:
  Run& run_;
  bool physics_;
  World world_;
  CharacterId id_;
};

void check_parkour(Run& run) {
  Play play(run, false);
  run.add(box_body({{-2, 0, 4}, {2, 1, 5}}));
  TestBody sensor = box_body({{-2, 0, 7}, {2, 3, 8}});
  sensor.sensor = true;
  run.add(sensor);
  TestBody drum{{sample_part(TestPart::Kind::cylinder)}, {{0, 0.2, 14}}};
  drum.parts[0].scale = Vec3(2.0F);
  run.add(drum);
  TestBody wall = box_body({{-2, 0, 22}, {2, 2.2, 39}});
  wall.parts[0].kind = TestPart::Kind::mesh;
  run.add(wall);
  if (!play.play(charge, 600)) return;
  play.expect(play.moves == "vault mantle climb" && std::abs(play.feet().y - 2.2) < 0.02,
              "it should vault a box, mantle onto a cylinder and climb a mesh");
}

void check_riding(Run& run) {
  Play play(run, false);
  TestBody deck = box_body({{-2, 0.5, -2}, {2, 1, 2}});
  deck.movable = true;
  const BodyId id = run.add(deck);
  play.start = {1, 1, 0};
  float share = 0;
  const auto lift = [&] {
    share += 1 / 60.0F;
    run.stage.move(id,
                   {deck.placement.position + Point(0, 2, 3) * double{share}, rotation_about(world_up, 90 * share)});
  };
  if (!play.play({}, 2) || !play.play({}, 60, lift)) return;
  play.expect(glm::distance(play.feet(), Point(0, 3, 2)) < 0.02, "a lift should have carried it to (0, 3, 2)");
}

void check_pushing(Run& run) {
  Play play(run, true);
  const BodyId crate = play.add_loose({{-0.5, 0, 2}, {0.5, 1, 3}}, 20);
  Point last(0, 0.5, 2.5);
  const auto watch = [&] {
    const Point now = play.place_of(crate);
    play.expect(now.y < 0.55 && glm::distance(now, last) * 60 < 4.5, "the crate was thrown");
    last = now;
  };
  if (!play.play(forward, 180, watch)) return;
  play.expect(last.z > 7 && last.z - play.feet().z < 1, "it should have pushed a 20 kg crate past z = 7");
  play.expect(play.motion().velocity.z > 2, "it should keep its pace behind the crate");
  play.expect(std::abs(last.x - play.feet().x) < 0.3, "it should still be behind the crate");
  if (!play.play(charge, 150, watch)) return;
  play.expect(play.moves == "vault" && play.feet().z > last.z, "it should then have vaulted the crate");
}

void check_kicking(Run& run) {
  Play play(run, true);
  const BodyId can = play.add_loose({{-0.1, 0, 2}, {0.1, 0.2, 2.2}}, 0.5F);
  const auto watch = [&] { play.expect(play.feet().y < 0.01, "it trod on a can"); };
  if (!play.play(forward, 90, watch)) return;
  play.expect(play.place_of(can).z > 3, "it should have kicked a can along");
}

void check_too_heavy(Run& run) {
  Play play(run, true);
  const BodyId crate = play.add_loose({{-0.5, 0, 2}, {0.5, 1, 3}}, 200);
  if (!play.play(forward, 120)) return;
  play.expect(std::abs(play.place_of(crate).z - 2.5) < 0.01 && std::abs(play.feet().z - 1.7) < 0.02,
              "a 200 kg crate should have stopped it");
}

// By a move, and by a step.
void check_climbing_loose(Run& run, double height) {
  Play play(run, true);
  const BodyId crate = play.add_loose({{-1, 0, 3}, {1, height, 6}}, 5);
  bool stood = false;
  const auto watch = [&] {
    const MotionState motion = play.motion();
    stood = stood || (motion.grounded && motion.ground.source.body == crate);
    play.expect(glm::distance(play.place_of(crate), Point(0, height / 2, 4.5)) < 0.05, "the crate was moved");
    play.expect(motion.position.y < height + 0.5 && glm::length(motion.carried) < 0.5F, "the character was thrown");
  };
  if (!play.play(charge, 200, watch)) return;
  play.expect(stood && play.feet().z > 7, "it should have gone over a 5 kg crate");
}

void check_falling_body(Run& run) {
  Play play(run, true);
  const BodyId crate = play.add_loose({{-0.3, 5, -0.3}, {0.3, 5.6, 0.3}}, 30);
  if (!play.play({}, 240)) return;
  play.expect(glm::length(play.feet()) < 0.1, "a light crate should not have moved it");
  play.expect(play.place_of(crate).y < 0.5, "the crate should have come off its head");
}

}  // namespace

std::vector<NamedCheck> playing_checks() {
  return {{"parkour", check_parkour},
          {"riding", check_riding},
          {"pushing a light body", check_pushing},
          {"kicking a small body", check_kicking},
          {"a heavy body", check_too_heavy},
          {"climbing a light body", [](Run& run) { check_climbing_loose(run, 1.2); }},
          {"stepping on a light body", [](Run& run) { check_climbing_loose(run, 0.2); }},
          {"a light body falls on it", check_falling_body}};
}

}  // namespace traceur::conformance
