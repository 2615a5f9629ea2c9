// What the hands and feet of a capture bear on, and how it travels.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "import/clips/capture.hpp"
#include "traceur/timeline/montage.hpp"

namespace traceur::io {

/// A stretch in which a limb keeps still.
struct Plant {
  Limb limb = Limb::foot_l;
  float begin = 0;
  float end = 0;
  /// Under the toes, or under the palm.
  Vec3 place{0.0F};
};

/// Metres above the floor within which a plant is on it.
inline constexpr float floor_band = 0.12F;

/// In order of their beginnings. `drift` is the velocity of the ground under a capture that is made in place, whose
/// floor must be at 0. A hand counts only if the body moves on it.
std::vector<Plant> find_plants(const Capture& capture, Vec3 drift = Vec3(0.0F));
/// The height of the floor that a capture spends the stretch from 0 to `until` seconds on.
float floor_of(const Capture& capture, float until);
/// The height of the lower end of a sole.
float sole_height(const Skeleton& skeleton, const Joints& joints, std::size_t side);

/// A roll or a crawl does not, and is no gait.
bool keeps_upright(const Capture& capture);

enum class RootSource : std::uint8_t { bone, hips, feet, none };

/// The first of these that shows any travel. The floor must be at 0, here and below.
RootSource find_root_source(const Capture& capture);
/// Level, in m/s: how fast the root would have to go for the feet on the floor to keep still.
Vec3 velocity_from_feet(const Capture& capture);
/// For each frame, from the origin. From the feet, the travel is also added to the capture.
std::vector<RootPlace> root_path(Capture& capture, RootSource source);

/// The seconds between which it makes one cycle of steps along the unit vector `way`, or nothing if it makes none.
std::optional<Vec2> find_cycle(const Capture& capture, Vec3 way);
/// Of a closed cycle that is made in place for that velocity: left, then right.
std::array<Stance, 2> find_stances(const Capture& cycle, Vec3 velocity);

}  // namespace traceur::io
