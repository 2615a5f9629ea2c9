#include "animation.hpp"

#include <fmt/format.h>

#include "duel.hpp"
#include "traceur/pose/blending.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::bench {
namespace {

// The functions that a world's pose is made of.
class OwnAnimator final : public Animator {
 public:
  OwnAnimator(AnimationSetRef set, const std::array<const Clip*, 2>& clips, std::size_t characters)
      : set_(std::move(set)), skeleton_(skeleton_of(*set_)), clips_(clips), bodies_(characters) {}

  void pose(std::size_t character, const AnimationOrder& order) override {
    PoseMix mix;
    mix.add(*clips_[0], order.phase * clips_[0]->length, 1 - order.weight);
    mix.add(*clips_[1], order.phase * clips_[1]->length, order.weight);
    Joints& joints = bodies_[character];
    joints = to_joints(skeleton_, mix.mean());
    for (const std::size_t side : sides) {
      reach(skeleton_, leg(side), joints[chain_of(leg(side)).end].position + world_up * order.lifts[side], joints);
    }
  }

  Vec3 joint(std::size_t character, std::size_t bone) const override { return bodies_[character][bone].position; }

 private:
  AnimationSetRef set_;
  const Skeleton& skeleton_;
  std::array<const Clip*, 2> clips_;
  std::vector<Joints> bodies_;
};

// Each character plays forward at about a cycle a second, from a phase of its own.
AnimationOrder order_for(std::size_t character, std::size_t tick) {
  const auto share = [character](std::size_t period) {
    return static_cast<float>(character % period) / static_cast<float>(period);
  };
  return {wrap_phase(share(97) + static_cast<float>(tick % 60) / 60),
          0.1F + 0.8F * share(13),
          {0.02F + 0.08F * share(7), 0.02F + 0.08F * share(11)}};
}

Duel::Side side_of(const std::shared_ptr<Animator>& animator, std::size_t characters) {
  return {[animator, characters](std::size_t tick) {
    for (std::size_t character = 0; character < characters; ++character) {
      animator->pose(character, order_for(character, tick));
    }
  }};
}

[[maybe_unused]] Result<std::string> compare(const Animator& ours, const Animator& theirs, std::size_t characters) {
  // Metres. The peer compresses its keys, and each solver has its own way to carry a knee round.
  constexpr float tolerance = 0.02F;
  float furthest = 0;
  for (std::size_t character = 0; character < characters; ++character) {
    for (std::size_t bone = 0; bone < bone_count; ++bone) {
      // Ours keeps a foot's rotation where the peer's turns with the shin, so the toes differ by design.
      if (static_cast<Bone>(bone) == Bone::toes_l || static_cast<Bone>(bone) == Bone::toes_r) continue;
      furthest = std::max(furthest, glm::distance(ours.joint(character, bone), theirs.joint(character, bone)));
    }
  }
  if (!(furthest <= tolerance)) return fail(fmt::format("a joint differs by {:.1f} mm", 1000 * furthest));
  return fmt::format("the joints agree within {:.1f} mm", 1000 * furthest);
}

}  // namespace

Duel animation_duel(std::size_t characters) {
  const AnimationSetRef set = mannequin_animations();
  const std::array clips{find_clip(*set, "walk"), find_clip(*set, "run")};
  const std::shared_ptr<Animator> ours = std::make_shared<OwnAnimator>(set, clips, characters);
  Duel duel{"animation", "ozz", side_of(ours, characters)};
#ifdef TRACEUR_HAS_OZZ
  const std::shared_ptr<Animator> theirs = ozz_animator(skeleton_of(*set), clips, characters);
  duel.theirs = side_of(theirs, characters);
  duel.compare = [=] { return compare(*ours, *theirs, characters); };
#endif
  return duel;
}

}  // namespace traceur::bench
