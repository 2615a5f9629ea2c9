#include "support/body_watch.hpp"

#include "traceur/pose/mannequin.hpp"

namespace traceur::testing {
namespace {

// Metres a second: faster than a sprinter's foot moves about the hips.
constexpr double fastest_limb = 21;

}  // namespace

BodyWatch::BodyWatch(Trial& trial, double longest_brush, AnimationSetRef animations)
    : trial_(trial), longest_brush_(longest_brush) {
  static const AnimationSetRef mannequin = mannequin_animations();
  if (!animations) animations = mannequin;
  require(trial.world.set_posing(trial.id, Posing{std::move(animations)}).has_value(), "it cannot be posed");
  before_ = landmarks_now();
  trial.watch = [this] { check(); };
}

BodyWatch::Landmarks BodyWatch::landmarks_now() const {
  Landmarks found;
  for (const Landmark& landmark : landmarks(*trial_.view().skeleton, *trial_.view().pose))
    found.emplace(landmark.name, landmark.place);
  return found;
}

bool BodyWatch::touches(Point a, Point b, double within) const {
  return reference_distance(trial_.mesh(), a, b, within) < within;
}

void BodyWatch::require(bool holds, const std::string& fault) {
  if (!holds) faults_.emplace(fault, trial_.world.tick());
}

void BodyWatch::check() {
  const Landmarks now = landmarks_now();
  const double seconds = trial_.world.tick_seconds();
  const Point pelvis = now.at("pelvis");
  const Point carried = pelvis - before_.at("pelvis");
  for (const auto& [name, place] : now) {
    require(glm::distance(before_.at(name) + carried, place) <= fastest_limb * seconds, name + " pops");
  }
  const WorldCapsule capsule = trial_.view().capsule;
  const Point axis = capsule.b - capsule.a;
  const Point core = capsule.a + axis * glm::clamp(glm::dot(pelvis - capsule.a, axis) / glm::dot(axis, axis), 0.0, 1.0);
  require(glm::distance(pelvis, core) <= capsule.radius + 0.03, "the pelvis is outside the capsule");
  require(!touches(pelvis, now.at("chest"), 0.05) && !touches(now.at("chest"), now.at("head"), 0.05),
          "the trunk is in the level");

  std::string brushing;
  for (const std::string side : {"_l", "_r"}) {
    for (const auto& [from, to] :
         {std::pair{"hip", "knee"}, {"knee", "ankle"}, {"shoulder", "elbow"}, {"elbow", "hand"}}) {
      if (touches(now.at(from + side), now.at(to + side), 0.0001)) brushing = from + side + " to " + to;
    }
  }
  seconds_in_level_ += brushing.empty() ? 0 : seconds;
  require(seconds_in_level_ <= longest_brush_ || brushing.empty(), brushing + " is in the level");
  check_contacts(now, "_l", Limb::foot_l, Limb::hand_l);
  check_contacts(now, "_r", Limb::foot_r, Limb::hand_r);
  before_ = now;
}

void BodyWatch::check_contacts(const Landmarks& now, const std::string& side, Limb foot, Limb hand) {
  const Pose& pose = *trial_.view().pose;
  const std::string wrist = "hand" + side;
  if (pose.contact(hand).planted) {
    require(touches(now.at(wrist), now.at(wrist), 0.1), wrist + " holds nothing");
    require(glm::distance(plants_.emplace(wrist, now.at(wrist)).first->second, now.at(wrist)) < 0.01,
            wrist + " slides");
  } else {
    plants_.erase(wrist);
  }
  const std::string heel = "heel" + side;
  const std::string toe = "toe" + side;
  if (pose.contact(foot).planted) {
    require(touches(now.at(heel), now.at(toe), 0.02), "foot" + side + " is off the ground");
    const double slip =
        std::min(glm::distance(before_.at(heel), now.at(heel)), glm::distance(before_.at(toe), now.at(toe)));
    require(plants_.emplace(toe, now.at(toe)).second || slip < 0.01, "foot" + side + " slides");
  } else {
    plants_.erase(toe);
  }
}

std::string BodyWatch::faults() const {
  std::string text;
  for (const auto& [fault, tick] : faults_) text += fault + " on tick " + std::to_string(tick) + "; ";
  return text;
}

}  // namespace traceur::testing
