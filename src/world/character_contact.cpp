#include "world/character_contact.hpp"

#include <algorithm>
#include <optional>

#include "collision/segments.hpp"
#include "traceur/core/random.hpp"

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

Vec3 travel_of(const Party& party) { return Vec3(party.character.motion.position - party.start); }

// It is always level, so that one who comes down on another slides off.
std::optional<Overlap> overlap_of(const Party& first, const Party& second) {
  const Character& one = first.character;
  const Character& other = second.character;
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

// One side of a contact.
class Side {
 public:
  Side(MovementSystem& movement, const Party& party, Vec3 out)
      : context_(movement.context(party.character, 0)),
        character_(party.character),
        start_(party.start),
        out_(out),
        advance_(std::max(std::min(-glm::dot(party.stride, out), -glm::dot(travel_of(party), out)), 0.0F)) {}

  bool gives_way() const { return context_.flags().pushed && character_.riding.pins.empty(); }
  /// It can stop where it is, as on a path.
  bool waits() const { return context_.mode().hold_back != nullptr; }
  /// It can neither give way nor stop, as in a vault.
  bool is_committed() const {
    return context_.flags().simulated && !context_.flags().pushed && !waits() && character_.riding.pins.empty();
  }
  double right_of_way() const { return context_.status().right_of_way; }
  void hold_back() {
    MovementContext call = context_.calling(character_.mode);
    if (waits()) context_.mode().hold_back(call, start_);
  }
  void make_way() {
    MovementContext call = context_.calling(character_.mode);
    context_.mode().make_way(call);
  }
  float radius() const { return character_.shape.radius; }
  /// Metres that it came toward the other on this tick, and has not given back.
  float advance() const { return advance_; }
  /// Metres a second toward the other.
  float approach() const { return -glm::dot(character_.motion.velocity + character_.motion.carried, out_); }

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
  void give_up_move() { context_.cancel(); }
  /// Goes no faster toward the other than that goes away.
  void slow_to(float speed) {
    const float own = -glm::dot(character_.motion.velocity, out_);
    if (gives_way()) character_.motion.velocity += out_ * std::max(std::min(approach() - speed, own), 0.0F);
  }

 private:
  float go(Vec3 direction, float distance) {
    if (!gives_way() || distance < tolerance / 4) return 0;
    const Point before = character_.motion.position;
    context_.step_aside(direction * distance);
    return glm::dot(Vec3(character_.motion.position - before), direction);
  }

  MovementContext context_;
  Character& character_;
  Point start_;
  Vec3 out_;
  float advance_;
};

// A path has no room to step aside. Whoever moves toward the other stops, and if both do, one backs off it.
void meet_on_paths(const Party& first, const Party& second, Side& one, Side& other) {
  const Vec3 between(second.character.motion.position - first.character.motion.position);
  const bool one_comes = glm::dot(first.stride, between) > 0;
  const bool other_comes = glm::dot(second.stride, between) < 0;
  if (one_comes) one.hold_back();
  if (other_comes) other.hold_back();
  if (!one_comes || !other_comes || !one.waits() || !other.waits()) return;
  (one.right_of_way() < other.right_of_way() ? one : other).make_way();
}

}  // namespace

bool part(MovementSystem& movement, const Party& first, const Party& second) {
  const std::optional<Overlap> overlap = overlap_of(first, second);
  if (!overlap) return false;
  Side one(movement, first, overlap->normal);
  Side other(movement, second, -overlap->normal);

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
  if (left > 2 * tolerance && (one.waits() || other.waits()) && !one.is_committed() && !other.is_committed()) {
    meet_on_paths(first, second, one, other);
  } else if (left > most_brush * width / 2) {
    // A move keeps its way while the other has anywhere to go. Of two moves, the one that began first does.
    const bool both_committed = one.is_committed() && other.is_committed();
    Side& loser = (both_committed ? one.right_of_way() < other.right_of_way() : one.is_committed()) ? one : other;
    if (loser.is_committed()) {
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
