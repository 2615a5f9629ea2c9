#include "mannequin/motions.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur {

std::vector<Clip> mannequin_clips() {
  const Skeleton skeleton = mannequin_skeleton();
  std::vector<Clip> clips;
  add_gait_clips(skeleton, clips);
  add_posture_clips(skeleton, clips);
  add_move_clips(skeleton, clips);
  add_vault_clips(skeleton, clips);
  add_getting_up_clips(skeleton, clips);
  add_path_clips(skeleton, clips);
  add_hanging_clips(skeleton, clips);
  add_mode_clips(skeleton, clips);
  add_combat_clips(skeleton, clips);
  return clips;
}

AnimationSetRef mannequin_animations() { return *make_animation_set(mannequin_skeleton(), mannequin_clips()); }

}  // namespace traceur
