// A posed character on a level, and what must hold for its body on every tick.
#pragma once

#include <map>
#include <string>

#include "animation/runtime/poser.hpp"
#include "traceur/backends/mesh_scene.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::testing {

inline const AnimationSetRef& mannequin() {
  static const AnimationSetRef set = mannequin_animations();
  return set;
}

class Actor {
 public:
  Actor(const Mesh& mesh, Point position, float yaw = 0, float tick_rate = 60, float size = 1)
      : body(scaled(ControllerSettings{}, size)), seconds(1 / tick_rate) {
    (void)scene_.add_body(mesh);
    Surroundings near = level(position);
    motion = place_character(body, position, yaw, 1, near).value();
    step();
  }

  void step() {
    Surroundings near = level(motion.position);
    const MotionReport report = step_controller(body, input, seconds, near, motion);
    input.jump = false;
    const Pose before = pose();
    PoseJob job(poser,
                {.animations = *animations,
                 .feet = feet,
                 .body = body,
                 .motion = motion,
                 .capsule = upright_capsule(body, motion.crouched),
                 .seconds = seconds,
                 .montage = montage,
                 .montage_time = montage_time,
                 .dead = dead,
                 .landed_hard = report.fall_height > 8},
                near);
    if (poser.animate(job)) Poser::fit(std::array{&job});
    if (montage != nullptr) montage_time += seconds;
    if (ticks++ > 0) check(before, near);
  }

  /// Calls `watch` after each tick.
  template <typename Watch>
  void play(float time, Watch watch) {
    for (long i = std::lround(time / seconds); i > 0; --i) {
      step();
      watch();
    }
  }
  void play(float time) {
    play(time, [] {});
  }

  const Pose& pose() const { return poser.pose(); }
  Point at(Bone bone) const { return pose().origin + Point(pose().joints[bone].position); }
  Point heel(std::size_t side) const { return pose().origin + Point(heel_of(skeleton(), pose().joints, side)); }
  Point toe(std::size_t side) const { return pose().origin + Point(toe_of(skeleton(), pose().joints, side)); }
  bool planted(std::size_t side) const { return pose().contact(leg(side)).planted; }

  /// What went wrong, with the tick on which it first did. Limbs may brush the level on one tick in fifty.
  std::string faults() const {
    std::string text;
    for (const auto& [fault, tick] : faults_) text += fault + " on tick " + std::to_string(tick) + "; ";
    if (brushes * 50 > ticks) text += "a limb is in the level on " + std::to_string(brushes) + " ticks";
    return text;
  }

  AnimationSetRef animations = mannequin();
  ControllerSettings body;
  FootSettings feet;
  Input input;
  MotionState motion;
  const Montage* montage = nullptr;
  float montage_time = 0;
  bool dead = false;
  Poser poser;
  float seconds;
  int ticks = 0;
  int brushes = 0;

 private:
  Surroundings level(Point place) { return {scene_, {}, place, cache_, cache_}; }
  Skeleton skeleton() const { return scaled(skeleton_of(*animations), pose().scale); }
  void require(bool holds, const std::string& fault) {
    if (!holds) faults_.emplace(fault, ticks);
  }

  void check(const Pose& before, Surroundings& near) {
    const LevelView view(near, pose().origin);
    const Joints& joints = pose().joints;
    const auto now = landmarks(skeleton_of(*animations), pose());
    const auto then = landmarks(skeleton_of(*animations), before);
    const Point carried = now[0].place - then[0].place;
    const double pace = seconds * std::sqrt(std::max(pose().scale, 1.0F));
    require(!motion.grounded || !was_grounded_ || glm::length(carried) <= 12 * pace, "the pelvis pops");
    was_grounded_ = motion.grounded;
    for (std::size_t i = 1; i < now.size(); ++i) {
      require(glm::distance(then[i].place + carried, now[i].place) <= 20 * pace, std::string(now[i].name) + " pops");
    }
    const Vec3 chest = joints[Bone::chest].position;
    require(!view.deepest({joints[Bone::pelvis].position, chest, 0.05F}) &&
                !view.deepest({chest, head_centre_of(skeleton(), joints), 0.05F}),
            "the trunk is in the level");
    bool brushed = false;
    for (const Limb limb : all_limbs) {
      const Chain chain = chain_of(limb);
      const Vec3 middle = joints[chain.middle].position;
      const Vec3 upper = joints[chain.root].position - middle;
      const Vec3 lower = joints[chain.end].position - middle;
      require(std::abs(glm::length(upper) + glm::length(lower) - length_of(skeleton(), limb)) < 0.002F,
              "a limb stretches");
      brushed = brushed || view.ray(middle, upper) || view.ray(middle, lower);
    }
    brushes += brushed ? 1 : 0;
    for (const std::size_t side : sides) check_foot(side, before, view);
  }

  void check_foot(std::size_t side, const Pose& before, const LevelView& view) {
    if (!planted(side)) {
      slips_[side] = 0;
      return;
    }
    const Vec3 heel = heel_of(skeleton(), pose().joints, side);
    const Vec3 toe = toe_of(skeleton(), pose().joints, side);
    if (before.contact(leg(side)).planted) {
      const Vec3 moved(pose().origin - before.origin);
      slips_[side] += std::min(glm::distance(heel + moved, heel_of(skeleton(), before.joints, side)),
                               glm::distance(toe + moved, toe_of(skeleton(), before.joints, side)));
    }
    require(slips_[side] <= 0.01F * pose().scale, "a planted foot slides");
    require(view.deepest({heel, toe, 0.02F * pose().scale + feet.sole_offset}).has_value(),
            "a planted foot is off the ground");
    const Vec3 ankle = pose().joints[chain_of(leg(side)).end].position;
    for (const Vec3 end : {heel, toe}) {
      require(!view.ray(ankle, end + world_up * (0.02F * pose().scale) - ankle), "a planted foot is in the level");
    }
  }

  MeshScene scene_;
  TriangleCache cache_{4096};
  std::map<std::string, int> faults_;
  std::array<float, 2> slips_{};
  bool was_grounded_ = false;
};

}  // namespace traceur::testing
