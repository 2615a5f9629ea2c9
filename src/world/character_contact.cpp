#include "world/character_contact.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "collision/segments.hpp"
#include "traceur/core/random.hpp"
#include "world/actor.hpp"

namespace traceur {
namespace {

// Metres of overlap that are left alone, so that two who stand together come to rest.
constexpr float tolerance = 0.001F;
// In radii: the overlap that a move puts up with before it is given up.
constexpr float most_brush = 0.3F;
// Two whose ways are within about 3 degrees of head on would stop dead, so each turns this share of its step aside.
constexpr float head_on = 0.05F;
constexpr float dodging = 0.5F;

struct Overlap {
  /// Level and unit: the way out for the first.
  Vec3 normal;
  /// Metres along it.
  float depth;
};

Vec3 travel_of(const Party& party) { return Vec3(party.character.state.motion.position - party.start); }

// It is always level, so that one who comes down on another slides off.
std::optional<Overlap> overlap_of(const Party& first, const Party& second) {
  const CharacterState& one = first.character.state;
  const CharacterState& other = second.character.state;
  const Vec3 gap =
      nearest_between(one.shape, shifted(other.shape, Vec3(other.motion.position - one.motion.position))).gap;
  const float radii = one.shape.radius + other.shape.radius;
  if (std::abs(gap.y) >= radii) return std::nullopt;
  const float width = std::sqrt(radii * radii - gap.y * gap.y);

  // They may have crossed within the tick, so it is the whole way that must be clear.
  const Vec3 travel = flat(travel_of(first) - travel_of(second));
  const Vec3 from = flat(gap) - travel;
  const float squared = std::max(glm::dot(travel, travel), 1e-12F);
  const float nearest = -glm::dot(from, travel) / squared;
  if (glm::length(from + travel * glm::clamp(nearest, 0.0F, 1.0F)) > width - tolerance) return std::nullopt;
  const Vec3 miss = from + travel * nearest;
  const float touch = nearest - std::sqrt(std::max(width * width - glm::dot(miss, miss), 0.0F) / squared);

  Random random(std::uint64_t{first.character.id.index} << 32U | second.character.id.index);
  const Vec3 touching = from + travel * glm::clamp(touch, 0.0F, 1.0F);
  // Two who began in one place have no sides yet.
  const Vec3 side = glm::length(touching) > tolerance ? touching : flat(gap);
  const Vec3 normal = glm::length(side) > tolerance ? glm::normalize(side) : direction_of_yaw(random.between(0, 360));
  const float depth = width - glm::dot(gap, normal);
  return depth > tolerance ? std::optional(Overlap{normal, depth}) : std::nullopt;
}

// One side of an contact.
class Side {
 public:
  Side(Simulation& simulation, const Party& party, Vec3 out)
      : actor_(simulation, party.character, simulation.workers.front()),
        state_(party.character.state),
        start_(party.start),
        out_(out),
        advance_(std::max(std::min(-glm::dot(party.stride, out), -glm::dot(travel_of(party), out)), 0.0F)) {}

  bool gives_way() const {
    return (state_.driver == Driver::controller || state_.driver == Driver::montage) && state_.riding.pins.empty();
  }
  bool in_move() const { return state_.driver == Driver::move && state_.riding.pins.empty(); }
  bool on_path() const { return state_.driver == Driver::path; }
  /// Takes back this tick's way along its path.
  void hold_back() {
    PathRun& run = state_.path;
    const PathMark& before = state_.path_before;
    if (!on_path() || run.phase != before.phase) return;
    // It may have changed shape since, or a body may have taken its place.
    const bool grounded = state_.motion.grounded;
    actor_.slide_to(start_);
    state_.motion.grounded = grounded;
    run.distance = before.distance;
    run.cycle = before.cycle;
    run.time = before.time;
    run.speed = 0;
    state_.motion.velocity = Vec3(0.0F);
  }
  void back_off_path() {
    PathRun& run = state_.path;
    run.yielding = -run.way;
    if (run.phase == PathRun::Phase::entering) actor_.cancel();
  }
  float time_in_move() const { return state_.progress.time; }
  float radius() const { return state_.shape.radius; }
  /// Metres that it came toward the other on this tick, and has not given back.
  float advance() const { return advance_; }
  /// Metres a second toward the other.
  float approach() const { return -glm::dot(state_.motion.velocity + state_.motion.carried, out_); }

  /// Returns the metres that the level let it go.
  float retreat(float distance) { return go(out_, distance); }
  /// For one with its back to a wall: goes along that, as far as it takes to be `distance` further from the other.
  void sidestep(float distance, float width) {
    const float apart = std::max(width - distance, 0.0F);
    const float along = std::sqrt(width * width - apart * apart);
    const Vec3 left = glm::cross(world_up, out_);
    if (go(left, along) < along / 2) go(-left, along);
  }
  /// Keeps to its right.
  void dodge() { go(glm::cross(world_up, out_), dodging * advance_); }
  void give_up_move() { actor_.cancel(); }
  /// Goes no faster toward the other than that goes away.
  void slow_to(float speed) {
    const float own = -glm::dot(state_.motion.velocity, out_);
    if (gives_way()) state_.motion.velocity += out_ * std::max(std::min(approach() - speed, own), 0.0F);
  }

 private:
  float go(Vec3 direction, float distance) {
    if (!gives_way() || distance < tolerance / 4) return 0;
    const Point before = state_.motion.position;
    actor_.step_aside(direction * distance);
    return glm::dot(Vec3(state_.motion.position - before), direction);
  }

  Actor actor_;
  CharacterState& state_;
  Point start_;
  Vec3 out_;
  float advance_;
};

// Of two who meet on a path, the greater goes on: one who is getting off, or is already making way for a third; then
// on a ladder the higher, and otherwise the one who has come further.
auto right_of_way(const Character& character) {
  const PathRun& run = character.state.path;
  const float come = run.way_in > 0 ? run.distance : character.path->spline.length() - run.distance;
  const bool ladder = character.path_kind->style == PathStyle::ladder;
  return std::tuple(run.phase == PathRun::Phase::exiting, run.yielding != 0,
                    ladder ? character.state.motion.position.y : come);
}

// A path has no room to step aside. Whoever moves toward the other stops, and if both do, one backs off it.
void meet_on_paths(const Party& first, const Party& second, Side& one, Side& other) {
  const Vec3 between(second.character.state.motion.position - first.character.state.motion.position);
  const bool one_comes = glm::dot(first.stride, between) > 0;
  const bool other_comes = glm::dot(second.stride, between) < 0;
  if (one_comes) one.hold_back();
  if (other_comes) other.hold_back();
  if (!one_comes || !other_comes || !one.on_path() || !other.on_path()) return;
  (right_of_way(first.character) < right_of_way(second.character) ? one : other).back_off_path();
}

}  // namespace

bool part(Simulation& simulation, const Party& first, const Party& second) {
  const std::optional<Overlap> overlap = overlap_of(first, second);
  if (!overlap) return false;
  Side one(simulation, first, overlap->normal);
  Side other(simulation, second, -overlap->normal);

  // Each gives back what it took, so that nobody is shoved along by being walked into. Any more is shared.
  const float advances = one.advance() + other.advance();
  const float taken = std::min(overlap->depth, advances);
  const float share = (taken > 0 ? taken * one.advance() / advances : 0.0F) + (overlap->depth - taken) / 2;
  float left = overlap->depth - one.retreat(share);
  left -= other.retreat(left);
  left -= one.retreat(left);

  const float passing = std::abs(glm::cross(first.stride - second.stride, overlap->normal).y);
  if (one.advance() > 0 && other.advance() > 0 && passing < head_on * advances) {
    one.dodge();
    other.dodge();
  }

  const float width = one.radius() + other.radius();
  if (left > 2 * tolerance && (one.on_path() || other.on_path()) && !one.in_move() && !other.in_move()) {
    meet_on_paths(first, second, one, other);
  } else if (left > most_brush * width / 2) {
    // A move keeps its way while the other has anywhere to go. Of two moves, the one that began first does.
    const bool both_in_moves = one.in_move() && other.in_move();
    Side& loser = (both_in_moves ? one.time_in_move() < other.time_in_move() : one.in_move()) ? one : other;
    if (loser.in_move()) {
      loser.give_up_move();
      loser.retreat(left);
    } else if (advances < left / 2) {
      (other.gives_way() ? other : one).sidestep(left, width);
    }
  }
  const float approach = one.approach();
  one.slow_to(std::max(-other.approach(), 0.0F));
  other.slow_to(std::max(-approach, 0.0F));
  return true;
}

}  // namespace traceur
