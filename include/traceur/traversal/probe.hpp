// Measures the obstacle ahead of a character, from the triangles alone. Metres, seconds and degrees. Any number of
// threads may call these at once, each with a Surroundings of its own.
#pragma once

#include <optional>

#include "traceur/motion/controller.hpp"
#include "traceur/traversal/refusal.hpp"

namespace traceur {

/// Where a character could stand beyond an obstacle.
struct Landing {
  /// Metres of free length beyond the far edge, up to the furthest that a move would use.
  float room = 0;
  /// The nearest place for the feet; empty if there is no room, or no floor in reach.
  std::optional<Ground> floor;
};

/// The upper surface of an obstacle. Lengths are in metres, square to the face.
struct Top {
  Point near_edge{0.0};
  /// Where the top ends, or where measuring stopped.
  Point far_edge{0.0};
  /// Of the near edge, above the floor.
  float height = 0;
  /// Of the highest point, above the floor.
  float peak = 0;
  /// Degrees.
  float slope = 0;
  /// `unlimited` if it goes on further than any row asks.
  float depth = 0;
  /// Free height over it; `unlimited` if a character could stand there with room to spare.
  float room = 0;
  /// How far it goes on to each side, up to a body's height.
  float left = 0;
  float right = 0;
  Source source;
  /// Empty if the top never ends.
  std::optional<Landing> landing;
};

/// A way under an obstacle. Lengths are in metres, square to the face.
struct Gap {
  /// The least free height over the floor.
  float height = 0;
  /// Of the roof; `unlimited` if it goes on further than any row asks.
  float depth = 0;
  /// Empty if the roof never ends.
  std::optional<Landing> landing;
};

/// Something that a character cannot walk over.
struct Obstacle {
  /// On the face, where the heading meets it, at the height of the floor in front.
  Point foot{0.0};
  /// Level and unit, out of the face.
  Vec3 normal{0.0F};
  /// Metres from the feet to the face, along the heading.
  float distance = 0;
  /// Degrees between the heading and square.
  float angle = 0;
  /// Metres above the floor up to which a top was looked for.
  float searched = 0;
  Source source;
  std::optional<Top> top;
  std::optional<Gap> gap;
};

/// Looks along `heading` (world X and Z, any length but 0) from `feet`, as far and as high as the rows of `table`
/// could use. It changes nothing, so a game may call it at any time to show a prompt.
tl::expected<Obstacle, Refusal> probe(const ControllerSettings& body, const MoveTable& table, Point feet, Vec2 heading,
                                      Surroundings& level);

}  // namespace traceur
