// A montage is the timeline of one action: when things happen, where the root goes, and what shape collides. It holds
// no joints. The pose plays the clip of the same name, and the simulation never reads that. Metres, seconds and
// degrees. Any number of threads may read one.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "traceur/core/math.hpp"
#include "traceur/core/name.hpp"
#include "traceur/core/result.hpp"

namespace traceur {

/// A named moment, in seconds from the montage's start.
struct Marker {
  Name name;
  float time = 0;
};

/// A named stretch of a montage, in seconds.
struct NotifyWindow {
  Name name;
  float begin = 0;
  float end = 0;
};

/// A stretch over which root motion is bent, so that at `end` the root stands on a target.
struct WarpWindow {
  Name target;
  float begin = 0;
  float end = 0;
  bool translation = true;
  /// Turns the root to the target's yaw.
  bool rotation = false;
  /// Keeps the authored rise and fall, whatever the target's height.
  bool ignore_height = false;
  /// Where the root stands relative to the target, in the target's frame (left, up, forward), in metres.
  Vec3 offset{0.0F};
};

/// A hand or a foot.
enum class Limb : std::uint8_t { foot_l, foot_r, hand_l, hand_r };

/// A stretch in which a limb bears on the level. A plan finds the real surface near the place given here.
struct HoldWindow {
  Limb limb = Limb::hand_l;
  float begin = 0;
  float end = 0;
  /// The warp target that `offset` is measured from. Empty for the root, half way through the window.
  Name target;
  /// Metres (left, up, forward).
  Vec3 offset{0.0F};
  /// The surface is a wall ahead of that place, and not a floor or a top below it.
  bool on_wall = false;
};

/// Where the root is, in the frame (left, up, forward) in which the montage starts. Keys are joined by a smooth
/// curve that never overshoots them.
struct RootKey {
  float time = 0;
  Vec3 position{0.0F};
  float yaw = 0;
};

/// The shape that collides, relative to the root and in its frame. Keys are joined by straight lines.
struct TuckKey {
  float time = 0;
  Capsule shape;
  /// 0 is the character's own upright capsule, and 1 is `shape`.
  float weight = 1;
};

/// The notify that ends a montage. One without it ends at its length.
inline constexpr Name end_notify = "end";
/// During a window of this name the root follows the montage through the air. At other times it keeps to the
/// ground, taking steps and slopes, and its authored height is ignored.
inline constexpr Name airborne_window = "airborne";

/// Shared and immutable once it plays. Lists are in order of time.
struct Montage {
  /// The most entries that `notifies`, `windows`, `warps` and `holds` may have.
  static constexpr std::size_t max_notifies = 32;
  static constexpr std::size_t max_windows = 32;
  static constexpr std::size_t max_warps = 6;
  static constexpr std::size_t max_holds = 8;

  Name name;
  /// Seconds at rate 1.
  float length = 0;
  /// Metres: the height of the body that it was made for. Its lengths are scaled to the character's.
  float body_height = 1.8F;
  /// Metres a second at which it was made to be entered and left. A parkour move then adapts its stride and its
  /// rate to the character's speed. 0 keeps the authored ones.
  float pace = 0;
  /// Places at which play may start.
  std::vector<Marker> sections;
  std::vector<Marker> notifies;
  std::vector<NotifyWindow> windows;
  /// They may not overlap.
  std::vector<WarpWindow> warps;
  std::vector<HoldWindow> holds;
  /// Empty for no root motion.
  std::vector<RootKey> root;
  /// Empty to keep the upright capsule.
  std::vector<TuckKey> tuck;
};

/// How characters, tables and weapons share a montage.
using MontageRef = std::shared_ptr<const Montage>;

/// Fails with the first thing that would keep it from playing.
Result<> validate(const Montage& montage);

/// A place in the world for a warp window of the same name.
struct WarpTarget {
  Name name;
  Point position{0.0};
  float yaw = 0;
};

}  // namespace traceur
