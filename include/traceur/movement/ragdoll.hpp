// The ragdoll: a limp body that falls on the level. It is simulation state, which the pose follows. Metres and seconds.
// These are plain values.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x3.hpp>

#include "traceur/core/math.hpp"
#include "traceur/core/setting.hpp"

namespace traceur {

/// The table below says what each does.
struct RagdollSettings {
  bool on_death = true;
  float friction = 0.8F;
  float time_down = 0.4F;
  float get_up_time = 1.15F;

  friend bool operator==(const RagdollSettings&, const RagdollSettings&) = default;
};

inline SettingsTable<RagdollSettings> table_of(const RagdollSettings&) {
  using S = RagdollSettings;
  // clang-format off
  static constexpr Setting<S> numbers[]{
    {"friction", &S::friction, 0.05F, 3, "", "Against the level. Low slides far; high tumbles."},
    {"time_down", &S::time_down, 0, 3600, "s", "That one who was knocked down lies still before it gets up."},
    {"get_up_time", &S::get_up_time, 0.3F, 10, "s", "For a body 1.8 m tall. The clip is played to fit."}};
  static constexpr Setting<S, bool> switches[]{
    {"on_death", &S::on_death, 0, 1, "", "False plays the clip `dead` instead."}};
  // clang-format on
  return {"ragdoll", numbers, {}, switches};
}

/// The points of a ragdoll, which has a person's proportions at its character's height.
struct Ragdoll {
  /// The right of each pair follows the left.
  enum Part : std::uint8_t {
    waist,
    head,
    hip_l,
    hip_r,
    knee_l,
    knee_r,
    ankle_l,
    ankle_r,
    shoulder_l,
    shoulder_r,
    elbow_l,
    elbow_r,
    wrist_l,
    wrist_r
  };
  static constexpr std::size_t part_count = 14;

  /// In the world's axes, from the character's position.
  std::array<Vec3, part_count> points{};

  TRACEUR_INLINE Vec3 hips() const { return (points[hip_l] + points[hip_r]) / 2.0F; }
  TRACEUR_INLINE Vec3 shoulders() const { return (points[shoulder_l] + points[shoulder_r]) / 2.0F; }
  /// The columns are unit: left, up and forward.
  TRACEUR_INLINE glm::mat3 pelvis_axes() const { return axes(points[hip_l] - points[hip_r], points[waist] - hips()); }
  TRACEUR_INLINE glm::mat3 chest_axes() const {
    return axes(points[shoulder_l] - points[shoulder_r], shoulders() - points[waist]);
  }

  /// The way that the lower bone of a limb folds, for the unit direction `upper` of its upper bone. `side` is 1 for the
  /// left and -1 for the right.
  static TRACEUR_INLINE Vec3 knee_fold(const glm::mat3& pelvis, Vec3 upper) {
    return carried(-(pelvis[1] + pelvis[2]), pelvis[2] - pelvis[1], upper);
  }
  static TRACEUR_INLINE Vec3 elbow_fold(const glm::mat3& chest, float side, Vec3 upper) {
    return carried(chest[2] + 0.4F * chest[1], side * chest[0] - chest[1] + 0.4F * chest[2], upper);
  }

 private:
  static TRACEUR_INLINE glm::mat3 axes(Vec3 left, Vec3 up) {
    left = unit_or(left, {1, 0, 0});
    const Vec3 forward = unit_or(glm::cross(left, up), {0, 0, 1});
    return {left, glm::cross(forward, left), forward};
  }
  /// `fold`, which is square to `neutral`, as the least turn from there to `upper` leaves it.
  static TRACEUR_INLINE Vec3 carried(Vec3 fold, Vec3 neutral, Vec3 upper) {
    neutral = glm::normalize(neutral);
    return unit_or(fold - (neutral + upper) * (glm::dot(fold, upper) / glm::max(1 + glm::dot(neutral, upper), 0.1F)),
                   neutral);
  }
};

}  // namespace traceur
