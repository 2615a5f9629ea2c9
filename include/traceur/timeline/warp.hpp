// Motion warping: a montage's root motion, bent to meet targets.
#pragma once

#include <span>

#include "traceur/core/inline_list.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur {

/// Where the root is, from where it began, in the world's axes.
struct RootPose {
  Vec3 position{0.0F};
  float yaw = 0;
};

struct WarpStart {
  /// Seconds of the montage.
  float time = 0;
  Point position{0.0};
  float yaw = 0;
  /// Multiplies the authored motion along each of its axes.
  Vec3 scale{1.0F};
  /// Multiplies the windows' offsets.
  float offset_scale = 1;
  /// A window whose target has been passed already stays level with it, and does not go back.
  bool forward_only = false;
};

/// Plain data. Each call takes the montage that it was made from.
///
/// Within a window, each axis takes up its correction in step with the authored motion along that axis. So a path
/// that rises before it goes forward still does so at any height and distance.
class WarpedRoot {
 public:
  /// A warp window, or the stretch between two.
  struct Stretch {
    float begin = 0;
    float end = 0;
    RootPose from;
    RootSample authored_from;
    /// Metres of authored travel along each axis.
    Vec3 travel{0.0F};
    /// The frame of the authored motion and of `correction`.
    Vec3 forward{0.0F, 0.0F, 1.0F};
    Vec3 correction{0.0F};
    float turn = 0;
    /// The index of its warp window, or -1.
    int window = -1;
  };

  WarpedRoot() = default;
  WarpedRoot(const Montage& montage, const WarpStart& start, std::span<const WarpTarget> targets);

  RootPose at(const Montage& montage, float time) const;
  Vec3 scale() const { return scale_; }
  /// They cover the montage from the start to its end notify.
  std::span<const Stretch> stretches() const { return {stretches_.begin(), stretches_.end()}; }

 private:
  friend class SavedFields;

  RootPose within(const Montage& montage, const Stretch& stretch, float time) const;

  Vec3 scale_{1.0F};
  InlineList<Stretch, 2 * Montage::max_warps + 1> stretches_;
};

/// Null if there is none of that name.
const WarpTarget* find_target(std::span<const WarpTarget> targets, const Name& name);

}  // namespace traceur
