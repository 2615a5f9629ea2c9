// Poses a trial's character, and checks its body on every tick.
#pragma once

#include <map>

#include "support/trial.hpp"

namespace traceur::testing {

class BodyWatch {
 public:
  /// It must outlive the trial's ticks. Limbs may brush the level for `longest_brush` seconds in all. With no
  /// `animations` it is the mannequin.
  explicit BodyWatch(Trial& trial, double longest_brush = 0.12, AnimationSetRef animations = {});
  BodyWatch(const BodyWatch&) = delete;

  /// What went wrong, each with the tick on which it first did.
  std::string faults() const;

 private:
  using Landmarks = std::map<std::string, Point, std::less<>>;

  Landmarks landmarks_now() const;
  void check();
  void check_contacts(const Landmarks& now, const std::string& side, Limb foot, Limb hand);
  bool touches(Point a, Point b, double within) const;
  void require(bool holds, const std::string& fault);

  const Trial& trial_;
  double longest_brush_;
  Landmarks before_;
  /// Where each planted part came down.
  Landmarks plants_;
  double seconds_in_level_ = 0;
  std::map<std::string, std::uint64_t> faults_;
};

}  // namespace traceur::testing
