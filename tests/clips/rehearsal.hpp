// Makes clips for the tests, by filming the mannequin; and plays a user's clips under watch.
#pragma once

#include "support/body_watch.hpp"
#include "traceur/io/animations.hpp"

namespace traceur::testing {

/// How a motion is saved.
struct Filming {
  enum class Travel : std::uint8_t { on_hips, on_root, none };

  Travel travel = Travel::on_hips;
  /// Degrees by which the performer is turned in the room, and metres by which it is shifted.
  float turn = 0;
  Vec3 shift{0.0F};
  /// Of the file, to a metre.
  float units = 100;
  /// It starts with a frame of the rest pose, as many libraries of motion capture do.
  bool reference_frame = false;
};

/// Poses the trial's character, plays `input` for `seconds`, and returns the text of a BVH file of that.
std::string film(Trial& trial, const Input& input, float seconds, const Filming& filming = {});

/// A trial of a character that has an animation set, and is posed with it.
struct Rehearsal {
  Rehearsal(const Animations& animations, const Mesh& level, TrialDef def = {}, double longest_brush = 0.12);

  Trial trial;
  BodyWatch body;
};

/// Metres a second: the median speed over the ground of the stiller end of each sole, while a gait's stances have it
/// down. No IK is involved.
float skating(const Clip& gait);

}  // namespace traceur::testing
