// Obstacles, plain and awkward, each with the move that it should get.
#pragma once

#include "support/trial.hpp"

namespace traceur::testing {

struct Course {
  const char* name;
  Mesh obstacle;
  /// Those begun, in order.
  const char* moves;
  /// Where it must end: past this z, or short of 0 if there are no moves; and at this height.
  double beyond = 0;
  double height = 0;
  float most_skew = 44;
  bool needs_a_run = false;
};

inline void PrintTo(const Course& course, std::ostream* out) { *out << course.name; }

std::vector<Course> courses();
/// A wall with an opening.
Mesh window(double sill, double height, double width, double depth);

/// One way to come at a course. Rounds differ in gait, angle, distance, tick rate and place in the world.
struct Approach {
  Approach(const Course& course, int round);

  /// Charges until it is well past the obstacle, or has had time to be, and then lets the character come to rest.
  void play(Trial& trial) const;

  TrialDef def;
  Gait gait;
  double beyond;
};

}  // namespace traceur::testing
