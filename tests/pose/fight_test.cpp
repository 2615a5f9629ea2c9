// The body in a fight: it agrees with the simulation, keeps its feet, and never pops.
#include <gtest/gtest.h>

#include "support/body_watch.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"
#include "traceur/pose/rig.hpp"
#include "traceur/pose/sockets.hpp"

namespace traceur::testing {
namespace {

// Each weapon is watched as the joints are. The metres a second are those of a grip, which never outruns the hand.
class Fighter : public Trial {
 public:
  explicit Fighter(const Mesh& level = floor_slab(), TrialDef def = {})
      : Trial(level, armed(std::move(def))), body_(*this) {
    watch = [this, check_body = watch] {
      check_body();
      check_weapons();
    };
  }

  void press(const Input& input, float seconds) {
    play(input, world.tick_seconds());
    play({.move = input.move, .draw = input.draw, .aim = input.aim}, seconds);
  }
  void take(const Name& weapon) { press({.equip = weapon}, 1.5F); }
  const Transform& grip(const Name& weapon) const {
    const auto found =
        std::ranges::find(view().weapons, weapon, [](const WeaponRef& carried) { return carried->name; });
    return view().pose->weapons[static_cast<std::size_t>(found - view().weapons.begin())];
  }
  std::string faults() const { return fault + body_.faults() + weapon_fault_; }

 private:
  static TrialDef armed(TrialDef def) {
    if (def.weapons.empty()) def.weapons = default_weapons();
    return def;
  }

  void check_weapons() {
    const Pose& pose = *view().pose;
    for (std::size_t i = 0; i < last_.size() && weapon_fault_.empty(); ++i) {
      const float speed = glm::distance(pose.weapons[i].position, last_[i].position) / world.tick_seconds();
      if (!(speed < 21))
        weapon_fault_ = "weapon " + std::to_string(i) + " pops on tick " + std::to_string(world.tick());
    }
    last_ = pose.weapons;
  }

  BodyWatch body_;
  decltype(Pose::weapons) last_;
  std::string weapon_fault_;
};

// The same height, with other lengths of arm and leg.
AnimationSetRef proportioned(float arms, float legs) {
  const Skeleton mannequin = mannequin_skeleton();
  Skeleton skeleton = mannequin;
  const float hips = mannequin.rest[Bone::thigh_l].y;
  const float ankles = mannequin.rest[Bone::foot_l].y;
  const float new_hips = ankles + (hips - ankles) * legs;
  for (Vec3& joint : skeleton.rest) {
    if (joint.y > ankles) {
      joint.y = joint.y <= hips ? ankles + (joint.y - ankles) * legs
                                : glm::mix(new_hips, mannequin.height, traceur::ramp(joint.y, hips, mannequin.height));
    }
  }
  for (const std::size_t side : sides) {
    const Chain chain = chain_of(arm(side));
    for (const Bone bone : {chain.middle, chain.end}) {
      skeleton.rest[bone] = skeleton.rest[chain.root] + (mannequin.rest[bone] - mannequin.rest[chain.root]) * arms;
    }
  }
  return make_animation_set(skeleton, built_in_clips(skeleton)).value();
}

const std::vector<AnimationSetRef>& figures() {
  static const std::vector sets{mannequin_animations(), proportioned(0.78F, 0.8F), proportioned(1.2F, 1.12F)};
  return sets;
}

// Plays a whole combo. Returns the metres by which the drawn blade's ends miss the simulation's in a hit window.
float worst_miss(Fighter& fighter, int swings) {
  fighter.take("sword");
  float worst = 0;
  std::vector<const Attack*> seen;
  for (float time = 0; time < 2.2F; time += fighter.world.tick_seconds()) {
    fighter.play({.attack = time < 1.2F}, fighter.world.tick_seconds());
    const CharacterView view = fighter.view();
    const Attack* attack = view.action.attack;
    if (attack == nullptr) continue;
    const NotifyWindow hit = *std::ranges::find(attack->montage->windows, hit_window, &NotifyWindow::name);
    if (view.action.time < hit.begin || view.action.time > hit.end) continue;
    if (std::ranges::count(seen, attack) == 0) seen.push_back(attack);
    const float size = view.tuning->controller.height / attack->montage->body_height;
    const BladeKey key = blade_at(*attack, view.action.time);
    const Transform& grip = fighter.grip("sword");
    const Vec3 forward = direction_of_yaw(view.motion.yaw);
    const Vec3 tip = grip.position + grip.rotation * world_up * (view.weapon->length * size);
    worst = std::max({worst, glm::distance(grip.position, from_frame(forward, key.hilt) * size),
                      glm::distance(tip, from_frame(forward, key.tip) * size)});
    EXPECT_LT(glm::distance(grip.position, view.pose->joints[Bone::hand_r].position), 0.1F * size);
  }
  EXPECT_EQ(std::ssize(seen), swings);
  return worst;
}

TEST(FightPose, TheDrawnBladeIsTheOneThatIsSwept) {
  for (const AnimationSetRef& figure : figures()) {
    for (const auto& [tick_rate, size] : {std::pair(30.0F, 1.0F), std::pair(60.0F, 0.6F), std::pair(120.0F, 1.5F)}) {
      Fighter fighter(floor_slab(),
                      {.yaw = 70, .tick_rate = tick_rate, .tuning = {scaled(ControllerSettings{}, size)}});
      ASSERT_TRUE(fighter.world.set_posing(fighter.id, Posing{figure}));
      EXPECT_LT(worst_miss(fighter, 3), 0.005F) << tick_rate << " Hz, figure " << &figure - figures().data();
    }
  }
}

TEST(FightPose, AnAttackWithNoClipIsLedByItsBlade) {
  Weapon axe = *find_weapon(default_weapons(), "sword");
  axe.attacks.resize(1);
  Montage chop = *axe.attacks[0].montage;
  chop.name = "chop";
  axe.attacks[0].montage = std::make_shared<const Montage>(chop);
  Fighter fighter(floor_slab(), {.weapons = {std::make_shared<const Weapon>(axe)}});
  EXPECT_LT(worst_miss(fighter, 1), 0.005F);
  EXPECT_EQ(fighter.faults(), "");
}

TEST(FightPose, TheArrowOnTheStringPointsTheWayThatItWillFly) {
  for (const AnimationSetRef& figure : figures()) {
    Fighter fighter;
    ASSERT_TRUE(fighter.world.set_posing(fighter.id, Posing{figure}));
    fighter.take("bow");
    EXPECT_FALSE(fighter.view().pose->nock);
    for (const Point aim : {Point(0, 1.5, 20), Point(4, 9, 1), Point(-1, 0, -2)}) {
      for (const Vec2 move : {Vec2(0.0F), Vec2(0.5F, 0)}) {
        fighter.play({.move = move, .draw = true, .aim = aim}, 0.9F);
        const CharacterView view = fighter.view();
        ASSERT_TRUE(view.pose->nock);
        const Transform& bow = fighter.grip("bow");
        const Vec3 arrow = bow.position + bow.rotation * world_up * arrow_shelf - *view.pose->nock;
        EXPECT_LT(acos_degrees(glm::dot(glm::normalize(arrow), view.action.direction)), 2);
        EXPECT_GT(glm::length(arrow), 0.5F);
      }
    }
  }
}

TEST(FightPose, AWeaponChangesPlacesOnlyWhileTheHandIsOnIt) {
  for (const AnimationSetRef& figure : figures()) {
    Fighter fighter;
    ASSERT_TRUE(fighter.world.set_posing(fighter.id, Posing{figure}));
    for (const Name name : {"sword", "bow", "warp", "none"}) {
      const Weapon* held = fighter.view().weapon;
      for (int tick = 0; tick < 100; ++tick) {
        fighter.play({.move = {0, name == "bow" ? 1 : 0}, .equip = tick == 0 ? name : Name()}, 1.0F / 60);
        const CharacterView view = fighter.view();
        for (const WeaponRef& weapon : view.weapons) {
          const auto gap = [&](const Socket& socket) {
            return glm::distance(socket_on(view.pose->joints, socket, 1).position, fighter.grip(weapon->name).position);
          };
          EXPECT_LT(gap(weapon.get() == view.weapon ? weapon->in_hand : weapon->stowed), 1e-4F);
          if ((weapon.get() == held) != (weapon.get() == view.weapon)) {
            EXPECT_LT(std::max(gap(weapon->in_hand), gap(weapon->stowed)), 0.01F) << weapon->name.view();
          }
        }
        held = view.weapon;
      }
      EXPECT_EQ(held != nullptr ? held->name : "none", name);
    }
  }
}

TEST(FightPose, ABladeReboundsFromAWallAndIsNeverDrawnThroughIt) {
  for (const double gap : {0.6, 1.0, 1.3}) {
    Fighter fighter(floor_slab() + box(0, 1, 0, 4), {.position = {0, 0, -gap}});
    fighter.take("sword");
    for (int tick = 0; tick < 150; ++tick) {
      fighter.play({.attack = tick % 25 == 0}, 0);
      const Transform& grip = fighter.grip("sword");
      const Vec3 tip = grip.position + grip.rotation * world_up * fighter.view().weapon->length;
      ASSERT_LT(fighter.view().pose->origin.z + tip.z, 0.03) << gap << " m away, on tick " << tick;
    }
  }
}

TEST(FightPose, FeetStepAndNeverSkate) {
  const std::vector<std::pair<const char*, Mesh>> levels{{"level", floor_slab()},
                                                         {"slope", floor_slab() + ramp(20)},
                                                         {"stairs", floor_slab() + stairs(12, 0.16, 0.32)},
                                                         {"wall", floor_slab() + box(0.2, 1, 0, 3)}};
  for (const auto& [name, level] : levels) {
    for (const float tick_rate : {30.0F, 120.0F}) {
      Fighter fighter(level, {.position = {0, 0, -0.4}, .tick_rate = tick_rate});
      fighter.take("sword");
      const std::size_t steps = fighter.events_of(EventKind::footstep).size();
      for (const float wait : {0.3F, 0.5F, 1.5F}) fighter.press({.attack = true}, wait);
      EXPECT_GE(fighter.events_of(EventKind::footstep).size(), steps + (name == levels.back().first ? 3 : 4)) << name;
      fighter.press({.backstep = true}, 1.2F);
      EXPECT_TRUE(fighter.view().pose->contact(Limb::foot_l).planted &&
                  fighter.view().pose->contact(Limb::foot_r).planted);
      EXPECT_EQ(fighter.faults(), "") << name << " at " << tick_rate << " Hz";
    }
  }
}

TEST(FightPose, NothingPopsWhenAnActionIsCutShort) {
  struct Act {
    Name weapon;
    Input input;
  };
  const Point aim(3, 5, 4);
  for (const Act& act : {Act{"none", {.equip = "sword"}}, Act{"sword", {.move = {0, 1}, .equip = "bow"}},
                         Act{"sword", {.attack = true}}, Act{"bow", {.attack = true, .aim = aim}},
                         Act{"warp", {.attack = true, .aim = Point(0, 0, 2)}}, Act{"sword", {.backstep = true}}}) {
    const int ticks = act.weapon == "warp" ? 30 : act.input.attack ? 100 : 70;
    for (int cut = 1; cut < ticks; cut += 7) {
      Fighter fighter;
      fighter.take(act.weapon);
      fighter.press(act.input, 0);
      fighter.play({.move = act.input.move, .attack = act.input.attack, .aim = act.input.aim},
                   static_cast<float>(cut) / 60);
      const Vec3 push = direction_of_yaw(static_cast<float>(cut * 47)) * 0.4F;
      ASSERT_TRUE(cut % 3 == 0 ? fighter.world.cancel_move(fighter.id)
                               : fighter.world.damage(fighter.id, 1, {.push = push}));
      fighter.play({}, 0.5F);
      EXPECT_EQ(fighter.faults(), "") << act.weapon.view() << ", cut on tick " << cut;
    }
  }
}

TEST(FightPose, AWeaponIsShownStowedWhileTheHandsClimb) {
  Fighter fighter(floor_slab() + box(0, 3, 0, 2.2));
  fighter.take("sword");
  ASSERT_TRUE(fighter.play_until(State::climb, charge()));
  fighter.play(charge(), 0.7F);
  ASSERT_EQ(fighter.view().state, State::climb);
  EXPECT_EQ(fighter.view().pose->grips[1], 0);
  fighter.play({}, 2);
  EXPECT_EQ(fighter.view().pose->grips[1], 1);
  EXPECT_EQ(fighter.faults(), "");
}

TEST(FightPose, ABladeAtRestKeepsOutOfAWallAndTheFloor) {
  Fighter fighter(floor_slab() + box(0, 1, 0, 3), {.position = {0, 0, -0.7}});
  const auto tip = [&] {
    const Transform& grip = fighter.grip("sword");
    return fighter.view().pose->origin +
           Point(grip.position + grip.rotation * world_up * fighter.view().weapon->length);
  };
  fighter.take("sword");
  EXPECT_LT(tip().z, 0);
  ASSERT_TRUE(fighter.world.damage(fighter.id, 1000));
  fighter.play({}, 2);
  EXPECT_GT(tip().y, 0);
}

}  // namespace
}  // namespace traceur::testing
