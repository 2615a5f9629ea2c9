// A game's own movement modes, through C.
#include <cmath>
#include <functional>

#include "capi/fixture.hpp"
#include "support/heap_count.hpp"

namespace capi_test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using Call = traceur_mode_call_id;

/// Callbacks that a test writes as lambdas.
struct Script {
  std::function<void(Call)> rule, step, pose, status, links;
  std::vector<bool> left;
};

template <std::function<void(Call)> Script::*Part>
void run(void* user, Call call) {
  if (const auto& part = static_cast<Script*>(user)->*Part) part(call);
}

void fly(Call call, traceur_vec3 velocity) {
  EXPECT_OK(traceur_mode_set_motion(call, velocity, 0));
  EXPECT_OK(traceur_mode_move_and_slide(call));
}

void leave(Call call) {
  traceur_bool left = 0;
  EXPECT_OK(traceur_mode_leave(call, 0, &left));
  EXPECT_TRUE(left);
}

class Modes : public Stage {
 protected:
  traceur_mode_def dash() {
    traceur_mode_def def = fresh(traceur_mode_def_init);
    def.name = {"dash"};
    def.memory = sizeof(uint32_t);
    def.user = &script;
    def.rule = run<&Script::rule>;
    def.step = run<&Script::step>;
    def.pose = run<&Script::pose>;
    def.status = run<&Script::status>;
    def.leave = [](void* user, Call, traceur_bool interrupted) {
      static_cast<Script*>(user)->left.push_back(interrupted != 0);
    };
    def.links = [](void* user, Call call, const traceur_box*, float height, float) {
      EXPECT_FLOAT_EQ(height, 1.8F);
      run<&Script::links>(user, call);
    };
    return def;
  }
  void enter(const traceur_mode_def& def) {
    EXPECT_OK(traceur_world_add_mode(world, &def));
    EXPECT_OK(traceur_character_enter_mode(hero, "dash"));
  }
  void enter_on_traverse() {
    script.rule = [](Call call) {
      traceur_bool entered = 0;
      if (one(traceur_mode_get_input, call).traverse == 0 || one(traceur_mode_get, call).position.z > 11) return;
      EXPECT_OK(traceur_mode_enter(call, nullptr, &entered));
    };
  }

  Script script;
};

TEST_F(Modes, EntersByItsRuleSlidesIntoAWallAndLeaves) {
  enter_on_traverse();
  traceur_hit wall{};
  script.step = [&](Call call) {
    ++*static_cast<uint32_t*>(one(traceur_mode_get, call).memory);
    fly(call, {0, 0, 12});
    const std::vector<traceur_hit> contacts = all(traceur_mode_get_contacts, call);
    if (contacts.empty()) return;
    wall = contacts[0];
    script.rule = nullptr;
    EXPECT_OK(traceur_mode_raise(call, TRACEUR_EVENT_NOTIFY, "thud", 3));
    leave(call);
  };
  const traceur_mode_def def = dash();
  EXPECT_OK(traceur_world_add_mode(world, &def));
  run_on(hero);
  EXPECT_THAT(play(world, 10), Contains("mode_start:dash"));
  EXPECT_EQ(view(hero).state, TRACEUR_STATE_CUSTOM);
  EXPECT_STREQ(view(hero).mode.text, "dash");
  EXPECT_NEAR(view(hero).position.z, 2, 0.01);

  const std::vector<uint8_t> bytes = saved(traceur_world_save, world);
  EXPECT_THAT(play(world, 9), ElementsAre("notify:thud", "mode_end:dash"));
  EXPECT_THAT(script.left, ElementsAre(false));
  EXPECT_NEAR(wall.point.z, 4, 1e-3);
  EXPECT_NEAR(wall.normal.z, -1, 1e-3);
  EXPECT_EQ(wall.body.index, box.index);

  uint32_t steps = 0;
  auto* memory = reinterpret_cast<uint8_t*>(&steps);
  EXPECT_OK(traceur_world_load(world, bytes.data(), bytes.size(), 0));
  EXPECT_OK(traceur_character_get_mode_memory(hero, "dash", memory, sizeof steps));
  EXPECT_EQ(steps, 10U);
  steps = 70;
  EXPECT_OK(traceur_character_set_mode_memory(hero, "dash", memory, sizeof steps));
  play(world, 1);
  EXPECT_OK(traceur_character_get_mode_memory(hero, "dash", memory, sizeof steps));
  EXPECT_EQ(steps, 71U);
  EXPECT_OK(traceur_character_cancel_move(hero));
  EXPECT_THAT(script.left, ElementsAre(false, true));
}

TEST_F(Modes, QueriesTheLevelAndTakesAPlannedMove) {
  script.step = [](Call call) {
    const traceur_capsule ball{{0, 0.5, 0}, {0, 0.5, 0}, 0.25F};
    traceur_hit hit{};
    EXPECT_OK(traceur_mode_sweep(call, &ball, {0, 0, 10}, &hit, sizeof hit));
    EXPECT_NEAR(hit.fraction, 0.375, 1e-3);
    EXPECT_OK(traceur_mode_cast_ray(call, {0, 3, 4.5}, {0, -4, 0}, &hit, sizeof hit));
    EXPECT_NEAR(hit.point.y, 1, 1e-4);
    EXPECT_OK(traceur_mode_overlap(call, &ball, &hit, sizeof hit));
    EXPECT_FALSE(hit.hit);
    EXPECT_FLOAT_EQ(one(traceur_mode_get_tuning, call).run_speed, 4);

    const traceur_input input = one(traceur_mode_get_input, call);
    traceur_preview preview{};
    EXPECT_OK(traceur_mode_plan(call, &input, &preview, sizeof preview));
    traceur_bool taken = 0;
    EXPECT_OK(preview.has_move != 0 ? traceur_mode_take_move(call, &input, &taken) : traceur_mode_walk(call, &input));
    EXPECT_EQ(taken, preview.has_move);
  };
  enter(dash());
  run_on(hero);
  EXPECT_THAT(play(world, 140), Contains("move_start:vault"));
  EXPECT_GT(view(hero).position.z, 6);
}

TEST_F(Modes, ReshapesGlidesUnderABarAndSeesItsVolume) {
  add_box({{-2, 0.7, 1}, {2, 3, 1.5}});
  traceur_volume_def water = fresh(traceur_volume_def_init);
  water.type = {"dash"};
  water.radius = 5;
  traceur_volume_id volume{};
  EXPECT_OK(traceur_world_add_volume(world, &water, &volume));
  play(world, 1);
  script.step = [](Call call) {
    EXPECT_FLOAT_EQ(one(traceur_mode_get_volume, call).radius, 5);
    traceur_bool fitted = 0;
    EXPECT_OK(traceur_mode_reshape(call, {0, 0.3F, 0}, {0, 0.3F, 0}, 0.3F, &fitted));
    EXPECT_TRUE(fitted);
    EXPECT_OK(traceur_mode_glide(call, {0, 0, 0.1F}, 0.1F));
  };
  enter(dash());
  play(world, 25);
  EXPECT_NEAR(view(hero).position.z, 2.5, 0.01);
  EXPECT_TRUE(view(hero).grounded);
}

TEST_F(Modes, RidesTheBodyThatItAttachesTo) {
  traceur_body_def movable = fresh(traceur_body_def_init);
  movable.movable = 1;
  const traceur_body_id lift = add_box({{3, 0, 0}, {4, 1, 1}}, movable);
  traceur_vec3 velocity{};
  script.step = [&](Call call) {
    EXPECT_OK(traceur_mode_attach(call, lift));
    EXPECT_OK(traceur_mode_get_body_velocity(call, lift, {}, &velocity));
  };
  static float carried = 0;
  traceur_mode_def def = dash();
  def.riding = TRACEUR_RIDING_ATTACHED;
  def.carry = [](void*, Call, const traceur_shift* shift) { carried = shift->travel.y; };
  enter(def);
  play(world, 1);
  for (int tick = 1; tick <= 20; ++tick) {
    const traceur_placement up{{0, 0.05 * tick, 0}, {0, 0, 0, 1}};
    EXPECT_OK(traceur_body_move(lift, &up));
    play(world, 1);
  }
  EXPECT_NEAR(view(hero).position.y, 1, 0.01);
  EXPECT_NEAR(velocity.y, 3, 0.01);
  EXPECT_NEAR(carried, 0.05, 1e-4);
}

TEST_F(Modes, AsksForAPoseAStateAndALock) {
  script.pose = [](Call call) {
    traceur_mode_pose pose = one(traceur_mode_get_pose, call);
    pose.clip = {"dangle"};
    pose.hand_l = {{0.2, 1.9, 0.2}, {0, 0, -2}, 1, 1};
    EXPECT_OK(traceur_mode_set_pose(call, &pose));
    pose.hand_l.weight = 2;
    EXPECT_FAULT(traceur_mode_set_pose(call, &pose), TRACEUR_REFUSED, "weight");
    EXPECT_FAULT(traceur_mode_move_and_slide(call), TRACEUR_REFUSED, "may not change");
  };
  script.status = [](Call call) {
    traceur_mode_status status = one(traceur_mode_get_status, call);
    status.state = TRACEUR_STATE_VAULT;
    EXPECT_FAULT(traceur_mode_set_status(call, &status), TRACEUR_REFUSED, "vault");
    status.state = TRACEUR_STATE_FALL;
    EXPECT_OK(traceur_mode_set_status(call, &status));
  };
  traceur_mode_def def = dash();
  def.locks = [](void*, Call, const traceur_name* action) -> traceur_bool {
    return std::string(action->text) == "talk" ? 1 : 0;
  };
  EXPECT_OK(traceur_character_set_posing(hero, 1, {}));
  enter(def);
  play(world, 40);
  const traceur_pose pose = one(traceur_character_get_pose, hero);
  EXPECT_TRUE(pose.hand_l.planted);
  EXPECT_NEAR(pose.hand_l.place.y, 1.9, 0.01);
  EXPECT_NEAR(pose.grip_l, 1, 0.01);
  EXPECT_EQ(view(hero).state, TRACEUR_STATE_FALL);
  traceur_bool locked = 0;
  EXPECT_OK(traceur_character_is_locked(hero, "talk", &locked));
  EXPECT_TRUE(locked);
}

TEST_F(Modes, AnAgentCrossesAChasmByItsLink) {
  add_box({{-8, -1, 24}, {8, 0, 34}});
  script.rule = [](Call call) {
    const double z = one(traceur_mode_get, call).position.z;
    traceur_bool entered = 0;
    if (one(traceur_mode_get_input, call).traverse == 0 || z < 10 || z > 12) return;
    EXPECT_OK(traceur_mode_enter(call, "dash", &entered));
  };
  script.step = [](Call call) {
    fly(call, {0, 0.1F, 8});
    if (one(traceur_mode_get, call).position.z > 25) leave(call);
  };
  script.links = [](Call call) {
    traceur_mode_link link = fresh(traceur_mode_link_init);
    link.from = {4, 0, 9};
    link.traverse = 1;
    EXPECT_OK(traceur_mode_offer_link(call, &link));
    EXPECT_FAULT(traceur_mode_move_and_slide(call), TRACEUR_REFUSED, "may not change");
  };
  const traceur_mode_def def = dash();
  EXPECT_OK(traceur_world_add_mode(world, &def));
  traceur_goal goal = fresh(traceur_goal_init);
  goal.place = {0, 0, 31};
  EXPECT_OK(traceur_character_go_to(hero, &goal));
  EXPECT_THAT(play(world, 700), Contains("mode_start:dash"));
  EXPECT_EQ(view(hero).goal_status, TRACEUR_GOAL_ARRIVED);
}

TEST_F(Modes, ItsCallsAllocateNothing) {
  script.step = [](Call call) {
    traceur_hit hit{};
    EXPECT_OK(traceur_mode_cast_ray(call, one(traceur_mode_get, call).position, {0, -1, 0}, &hit, sizeof hit));
    EXPECT_FLOAT_EQ(one(traceur_mode_get_tuning, call).gravity, 16);
    fly(call, {one(traceur_mode_get_input, call).move.x, 0, 0.1F});
  };
  enter(dash());
  play(world, 5);
  const long before = traceur::testing::allocations;
  for (int tick = 0; tick < 20; ++tick) EXPECT_OK(traceur_world_step(world));
  EXPECT_EQ(traceur::testing::allocations - before, 0);
}

TEST_F(Modes, RefusesBadInput) {
  traceur_mode_def def = dash();
  def.step = nullptr;
  EXPECT_FAULT(traceur_world_add_mode(world, &def), TRACEUR_REFUSED, "no step function");
  def = dash();
  def.riding = 9;
  EXPECT_FAULT(traceur_world_add_mode(world, &def), TRACEUR_INVALID, "riding");
  EXPECT_FAULT(traceur_character_enter_mode(hero, "dash"), TRACEUR_REFUSED, "no mode is named");

  Call kept{};
  script.step = [&](Call call) {
    kept = call;
    EXPECT_FAULT(traceur_mode_set_motion(call, {0, 0, 5}, NAN), TRACEUR_INVALID, "yaw");
    EXPECT_FAULT(traceur_mode_set_motion(call, {0, 0, 1e30F}, 0), TRACEUR_REFUSED, "speed");
    EXPECT_FAULT(traceur_mode_glide(call, {0, 0, 200}, 0), TRACEUR_REFUSED, "100 m");
    EXPECT_FAULT(traceur_mode_raise(call, 999, "", 0), TRACEUR_INVALID, "kind");
    EXPECT_FAULT(traceur_mode_attach(call, {{1}, 0, 1}), TRACEUR_STALE, "another scene");
    EXPECT_FAULT(traceur_mode_set_pose(call, nullptr), TRACEUR_REFUSED, "pose callback");
    EXPECT_STATUS(traceur_world_step(world), TRACEUR_BUSY);
    const traceur_refusal tired{.any_move = 1, .check = TRACEUR_CHECK_SPEED, .measured = 1, .limit = 2};
    EXPECT_OK(traceur_mode_refuse(call, &tired));
  };
  enter(dash());
  EXPECT_THAT(play(world, 1), ElementsAre("mode_start:dash", "refusal:speed"));
  EXPECT_EQ(view(hero).velocity.z, 0);
  EXPECT_FAULT(traceur_mode_move_and_slide(kept), TRACEUR_STALE, "mode call");
  std::array<uint8_t, 8> bytes{};
  EXPECT_FAULT(traceur_character_set_mode_memory(hero, "dash", bytes.data(), 8), TRACEUR_REFUSED, "the limit is 4");
  EXPECT_FAULT(traceur_character_set_mode_memory(hero, "parkour", bytes.data(), 8), TRACEUR_REFUSED, "no mode named");
}

}  // namespace
}  // namespace capi_test
