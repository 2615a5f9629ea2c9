// A stretch of a user's clip on the mannequin's skeleton, with all its travel still in it.
#pragma once

#include <string>
#include <vector>

#include "traceur/pose/clip.hpp"

namespace traceur::io {

/// A place and a heading on the way.
struct RootPlace {
  Vec3 position{0.0F};
  float yaw = 0;
};

struct Capture {
  /// Frames a second.
  static constexpr float rate = 60;

  Skeleton skeleton;
  /// Seconds, above 0.
  float length = 0;
  /// Two or more, evenly spaced from 0 to `length`.
  std::vector<LocalPose> frames;
  /// For each frame, the bone that carries the hips. Empty if the clip has none that moves.
  std::vector<RootPlace> root;
  /// It was made about the origin, on a floor at 0 and facing +Z. A performer's take is anywhere in the room.
  bool staged = false;
  /// The length of the legs that it was made for, over the mannequin's, if both figures were of one height.
  float legs = 1;
  /// How many times as fast as it was made it plays.
  float haste = 1;

  std::size_t last() const { return frames.size() - 1; }
  /// Seconds between frames.
  float step() const { return length / static_cast<float>(last()); }
  float time_of(std::size_t frame) const { return frame == last() ? length : step() * static_cast<float>(frame); }
  /// The nearest frame.
  std::size_t frame_at(float time) const;
  LocalPose at(float time) const;
  Joints joints(std::size_t frame) const { return to_joints(skeleton, frames[frame]); }
  /// From the pelvis's first place to its last.
  Vec3 travel() const { return frames.back().pelvis - frames.front().pelvis; }
};

/// How many intervals a stretch of that many seconds is sampled in.
std::size_t intervals_in(float seconds);
LocalPose mixed(const LocalPose& a, const LocalPose& b, float share);

/// It runs backward if `to` is before `from`.
Capture cut(const Capture& capture, float from, float to);
/// Left for right.
Capture mirrored(Capture capture);
/// `second` follows `first`, and takes `seconds` to come out of the place and the pose in which that ends.
Capture joined(Capture first, const Capture& second, float seconds);
void shift(Capture& capture, Vec3 by);
/// About the origin.
void turn(Capture& capture, float degrees);
void turn(LocalPose& pose, float degrees);
/// Spreads whatever its ends differ by over its length, so that it loops. That takes out its travel.
void close_loop(Capture& capture);

/// Metres: the mean distance between the joints of two poses, with their pelvises put together.
float pose_distance(const Skeleton& skeleton, const LocalPose& a, const LocalPose& b);
/// Whether it ends as it begins, give or take a frame that its author left off.
bool loops(const Capture& capture);
/// Degrees: the way that the hips and shoulders face, on average, from one frame to another.
float facing_of(const Capture& capture, std::size_t first, std::size_t last);
/// The pelvis on each frame, averaged over `seconds` to either side. The ends stay where they are.
std::vector<Vec3> smoothed_pelvis(const Capture& capture, float seconds);

}  // namespace traceur::io
