#include <gmock/gmock.h>

#include <cstring>

#include "support/fairground.hpp"
#include "support/modes.hpp"
#include "support/three_threads.hpp"

namespace traceur::testing {
namespace {

using ::testing::HasSubstr;

Mesh tunnel() { return floor_slab() + box(-1, 2, 0.7, 3); }

Input rolling() {
  Input input = go();
  input.crouch = true;
  return input;
}

float seconds_rolled(World& world, CharacterId id) {
  float seconds = 0;
  std::memcpy(&seconds, world.mode_memory(id, "ball").data(), sizeof seconds);
  return seconds;
}

MovementMode resting(const Name& name, ModeFlags flags = {}) {
  return {.name = name, .flags = flags, .step = [](ModeCall&) {}};
}

TEST(Modes, AGamesModeMovesTheCharacterAndIsNamedInTheViewAndInEvents) {
  Visits visits;
  Trial trial(tunnel());
  must(trial.world.add_mode(ball_mode(&visits)));
  trial.play(rolling(), 0.1F);
  EXPECT_EQ(trial.view().state, State::custom);
  EXPECT_EQ(trial.view().state_name(), "ball");
  EXPECT_GT(trial.play(go(), 2).position.z, 3);
  EXPECT_EQ(trial.view().mode.view(), "walk");
  ASSERT_EQ(trial.events_of(EventKind::mode_end).size(), 1U);
  EXPECT_EQ(trial.events_of(EventKind::mode_start).at(0).name.view(), "ball");
  EXPECT_FALSE(trial.events_of(EventKind::mode_end)[0].interrupted);
  EXPECT_EQ(visits.interrupted, 0);
  EXPECT_EQ(trial.fault, "");
}

TEST(Modes, InterruptedOnAnyTickItLeavesOnceAndNobodyIsInTheLevel) {
  using Interruption = std::function<Result<>(World&, CharacterId)>;
  const std::vector<std::pair<const char*, Interruption>> ways{
      {"cancel", [](World& world, CharacterId id) { return world.cancel_move(id); }},
      {"hit",
       [](World& world, CharacterId id) {
         return world.damage(id, 1, {.push = {1, 0, 0}});
       }},
      {"kill", [](World& world, CharacterId id) { return world.damage(id, 1000); }},
      {"launch",
       [](World& world, CharacterId id) {
         return world.launch(id, {0, 6, 0});
       }},
      {"teleport",
       [](World& world, CharacterId id) {
         return world.teleport(id, {0, 0, 9});
       }},
      {"take over", [](World& world, CharacterId id) { return world.take_over(id); }}};
  for (const auto& [name, interrupt] : ways) {
    for (int tick = 1; tick <= 90; ++tick) {
      SCOPED_TRACE(std::string(name) + " on tick " + std::to_string(tick));
      Visits visits;
      Trial trial(tunnel());
      must(trial.world.add_mode(ball_mode(&visits)));
      must(trial.world.set_input(trial.id, rolling()));
      for (int i = 0; i < tick; ++i) trial.tick();
      must(interrupt(trial.world, trial.id));
      trial.play({}, 2);
      ASSERT_EQ(visits.entered, 1);
      ASSERT_EQ(visits.left, 1);
      ASSERT_EQ(visits.interrupted, 1);
      ASSERT_EQ(trial.events_of(EventKind::mode_end).size(), 1U);
      ASSERT_EQ(trial.fault, "");
    }
  }
}

TEST(Modes, RemovingTheCharacterEndsItsModeAndClearsItsMemory) {
  Visits visits;
  Trial trial(tunnel());
  must(trial.world.add_mode(ball_mode(&visits)));
  trial.play(rolling(), 0.8F);
  must(trial.world.remove(trial.id));
  EXPECT_EQ(visits.left, 1);
  EXPECT_EQ(seconds_rolled(trial.world, trial.world.spawn({.position = {0, 0, -3}}).value()), 0);
}

TEST(Modes, ACallEntersOneOrSaysWhyNot) {
  Trial trial(tunnel());
  World& world = trial.world;
  must(world.add_mode(ball_mode(nullptr)));
  must(world.add_mode(resting("sit")));
  EXPECT_THAT(world.enter_mode(trial.id, "fly").error().message, HasSubstr("no mode is named \"fly\""));
  for (const char* name : {"parkour", "hang", "path", "montage", "external"})
    EXPECT_FALSE(world.enter_mode(trial.id, name)) << name;
  must(world.lock(trial.id, "ball"));
  EXPECT_THAT(world.enter_mode(trial.id, "ball").error().message, HasSubstr("locked"));
  trial.play(rolling(), 0.05F);
  EXPECT_EQ(trial.view().mode.view(), "walk");
  must(world.unlock(trial.id, "ball"));

  must(world.enter_mode(trial.id, "ball"));
  trial.play(go(), 0.8F);
  EXPECT_THAT(world.enter_mode(trial.id, "sit").error().message, HasSubstr("no room"));
  trial.play(go(), 0.65F);
  must(world.enter_mode(trial.id, "sit"));
  EXPECT_EQ(trial.view().state_name(), "sit");
}

TEST(Modes, AFaultyOneIsRefusedWithTheReason) {
  Trial trial(floor_slab());
  const auto reason = [&](const MovementMode& mode) { return trial.world.add_mode(mode).error().message; };
  EXPECT_THAT(reason(resting("")), HasSubstr("no name"));
  EXPECT_THAT(reason(resting("hang")), HasSubstr("built in"));
  EXPECT_THAT(reason({.name = "idle"}), HasSubstr("no step"));
  MovementMode large = resting("large");
  large.memory = MovementMode::max_memory + 1;
  EXPECT_THAT(reason(large), HasSubstr("1024"));
  while (trial.world.modes().size() < MovementMode::max_modes)
    must(trial.world.add_mode(resting(std::string_view("m" + std::to_string(trial.world.modes().size())))));
  EXPECT_THAT(reason(resting("more")), HasSubstr("64 modes"));
}

TEST(Modes, OneThatGivesNonsenseIsInterruptedWhereItWas) {
  Trial trial(floor_slab());
  MovementMode mode = resting("broken");
  mode.step = [](ModeCall& call) {
    call.motion().velocity = Vec3(NAN);
    call.move_and_slide();
    call.motion().position.x = NAN;
  };
  mode.pose = [](const ModeCall&, ModePose& pose) { pose.target(Limb::hand_l) = {Point(NAN), world_up, 1}; };
  must(trial.world.add_mode(mode));
  must(trial.world.enter_mode(trial.id, "broken"));
  must(trial.world.set_posing(trial.id, Posing{}));
  EXPECT_NEAR(trial.tick().position.z, -3, 1e-6);
  EXPECT_EQ(trial.view().state, State::idle);
  EXPECT_TRUE(is_finite(trial.view().pose->joints[Bone::hand_l].position));
}

TEST(Modes, RulesAreAskedInOrderAndOneThatOverridesTakesFromAMove) {
  const auto eager = [](const Name& name, int order) {
    MovementMode mode = resting(name);
    mode.order = order;
    mode.rule = [](ModeCall& call) { call.enter(); };
    return mode;
  };
  Trial ordered(floor_slab());
  must(ordered.world.add_mode(eager("late", 2)));
  must(ordered.world.add_mode(eager("early", 1)));
  ordered.play({}, 0.2F);
  EXPECT_EQ(ordered.view().state_name(), "early");

  for (const bool overrides : {false, true}) {
    Trial trial(floor_slab() + box(0, 0.3, 0, 1));
    MovementMode water = resting("water", {.overrides = overrides});
    water.rule = [](ModeCall& call) {
      if (call.volume() != nullptr) call.enter();
    };
    must(trial.world.add_mode(water));
    ASSERT_TRUE(trial.world.add_volume({.type = "water", .centre = {0, 1, 0.15}, .size = {4, 2, 0.1}}));
    trial.play(charge(), 2);
    EXPECT_EQ(trial.view().state_name(), overrides ? "water" : "move");
    EXPECT_EQ(trial.events_of(EventKind::move_end).at(0).interrupted, overrides);
    EXPECT_EQ(trial.fault, "");
  }
}

TEST(Modes, FlagsAllowActionsAndForbidHitReactions) {
  Trial trial(floor_slab(), {.weapons = default_weapons()});
  must(trial.world.add_mode(resting("bound")));
  must(trial.world.add_mode(resting("mounted", {.actions = true, .hit_reactions = false})));
  must(trial.world.enter_mode(trial.id, "bound"));
  trial.play({.equip = "sword"}, 1);
  EXPECT_EQ(trial.view().weapon, nullptr);
  must(trial.world.enter_mode(trial.id, "mounted"));
  trial.play({}, 1);
  EXPECT_NE(trial.view().weapon, nullptr);
  must(trial.world.damage(trial.id, 10));
  EXPECT_EQ(trial.view().state_name(), "mounted");
  EXPECT_EQ(trial.view().health, 90);
}

TEST(Modes, ARefusalIsToldOnceWithTheModesName) {
  Trial trial(floor_slab());
  MovementMode mode = resting("dash");
  mode.rule = [](ModeCall& call) { call.refuse({{}, Check::speed, 1, 3, call.motion().position}); };
  must(trial.world.add_mode(mode));
  trial.play({}, 1);
  ASSERT_EQ(trial.events_of(EventKind::refusal).size(), 1U);
  EXPECT_THAT(describe(trial.view().refusals.front()), HasSubstr("no dash: the speed is 1.00 m/s"));
}

TEST(Modes, OneAsksThePlannerAndHandsOverToItsMove) {
  Trial trial(floor_slab() + box(0, 5, 0, 1.2), {.position = {0, 0, -1}});
  MovementMode mode = resting("wade");
  mode.transition = [](ModeCall& call) { call.take(call.plan(call.input())); };
  must(trial.world.add_mode(mode));
  must(trial.world.enter_mode(trial.id, "wade"));
  EXPECT_NEAR(trial.play(go(), 1.5F).position.y, 1.2, 0.01);
  EXPECT_EQ(trial.moves(), "mantle");
  EXPECT_FALSE(trial.events_of(EventKind::mode_end).at(0).interrupted);
}

TEST(Modes, AnAttachedOneGoesWithItsBodyAndKeepsThatSpeed) {
  Fairground fair(floor_slab());
  BodyId crane = fair.add(box(0, 1, 8, 9, 0, 1), steady({2, 0, 0}));
  MovementMode mode = resting("hook", {.riding = ModeFlags::Riding::attached});
  mode.user = &crane;
  mode.enter = [](ModeCall& call) { call.attach_to(*static_cast<BodyId*>(call.user())); };
  must(fair.world.add_mode(mode));
  const CharacterId id = fair.spawn({0, 0, 0});
  must(fair.world.teleport(id, {0, 5, 0}));
  must(fair.world.enter_mode(id, "hook"));
  fair.play(1);
  EXPECT_NEAR(fair.feet(id).x, 2, 0.05);
  EXPECT_NEAR(fair.feet(id).y, 5, 1e-3);
  must(fair.world.cancel_move(id));
  fair.play(0.5);
  EXPECT_NEAR(fair.feet(id).x, 3, 0.05);
}

TEST(Modes, HandsAndFeetGoToTheirTargetsAndComeAwayWithoutAPop) {
  Trial trial(floor_slab());
  must(trial.world.teleport(trial.id, {0, 3, 0}));
  MovementMode mode = resting("bar");
  mode.pose = [](const ModeCall&, ModePose& pose) {
    pose.clip = "dangle";
    pose.target(Limb::hand_l) = {{0.2, 5.2, 0.1}, {0, 0, -1}, 1, 1};
    pose.target(Limb::foot_r) = {{-0.1, 3.6, 0.4}, {0, 0, -1}, 1};
  };
  must(trial.world.add_mode(mode));
  must(trial.world.set_posing(trial.id, Posing{}));
  must(trial.world.enter_mode(trial.id, "bar"));
  const auto hand = [&] { return trial.view().pose->joints[Bone::hand_l].position; };
  Vec3 last = hand();
  trial.watch = [&] { EXPECT_LT(glm::distance(std::exchange(last, hand()), hand()), 0.35F); };
  trial.play({}, 0.5F);
  const Pose& pose = *trial.view().pose;
  EXPECT_TRUE(pose.contact(Limb::hand_l).planted && pose.contact(Limb::foot_r).planted);
  EXPECT_FALSE(pose.contact(Limb::hand_r).planted);
  EXPECT_LT(glm::distance(pose.origin + Point(hand()), Point(0.2, 5.2, 0.1)), 0.07);
  EXPECT_EQ(pose.grips[0], 1);
  must(trial.world.cancel_move(trial.id));
  trial.play({}, 0.4F);
  EXPECT_FALSE(trial.view().pose->contact(Limb::hand_l).planted);
}

TEST(Modes, MemoryIsInSavedBytesWhateverTheOrderOfTheModes) {
  Trial first(tunnel());
  must(first.world.add_mode(resting("sit")));
  must(first.world.add_mode(ball_mode(nullptr)));
  first.play(rolling(), 0.8F);
  const std::vector<std::byte> bytes = first.world.save();
  const std::vector<std::byte> alone = first.world.save_character(first.id).value();
  const Point end = first.play(go(), 2).position;

  Trial second(tunnel());
  EXPECT_THAT(second.world.load(bytes).error().message, HasSubstr("mode \"ball\", which this world lacks"));
  MovementMode grown = ball_mode(nullptr);
  grown.memory = 24;
  must(second.world.add_mode(grown));
  for (const bool whole : {true, false}) {
    must(whole ? second.world.load(bytes) : second.world.load_character(second.id, alone));
    EXPECT_NEAR(seconds_rolled(second.world, second.id), 0.8, 1e-4);
    EXPECT_EQ(second.play(go(), 2).position, end);
  }
  EXPECT_THAT(first.world.load(second.world.save()).error().message, HasSubstr("24 bytes"));
}

TEST(Modes, OneThatIsAddedLaterLeavesTheMemoryOfTheOthers) {
  Trial trial(tunnel());
  const CharacterId other = trial.world.spawn({.position = {5, 0, -3}}).value();
  must(trial.world.add_mode(ball_mode(nullptr)));
  must(trial.world.set_input(other, rolling()));
  trial.play({}, 0.5F);
  MovementMode later = resting("later");
  later.memory = 100;
  must(trial.world.add_mode(later));
  EXPECT_EQ(seconds_rolled(trial.world, trial.id), 0);
  EXPECT_NEAR(seconds_rolled(trial.world, other), 0.5, 1e-4);
}

// The gap is far longer than any built-in link.
Mesh gorge() { return box(-8, 0, -1, 0, -4, 4) + box(70, 78, -2, -1, -4, 4); }
const Goal far_side{.place = {2, -1, 75}};

TEST(ModeLinks, AnAgentCrossesByOneTheSameOnAnyNumberOfThreadsAndThroughALoad) {
  Point start(0, 0, -2);
  ThreeThreads threads;
  std::vector<std::byte> ends[2];
  for (const bool threaded : {false, true}) {
    Fairground fair(gorge(), {.tasks = threaded ? &threads : nullptr});
    must(fair.world.add_mode(glide_mode(&start)));
    const CharacterId id = fair.spawn({2, 0, -6});
    must(fair.world.go_to(id, far_side));
    ASSERT_TRUE(fair.play_until(id, State::custom, 10));
    if (threaded) must(fair.world.load(fair.world.save()));
    fair.play(20);
    EXPECT_EQ(fair.view(id).goal_status, GoalStatus::arrived);
    ends[threaded ? 1 : 0] = fair.world.save();
  }
  EXPECT_EQ(ends[0], ends[1]);
}

TEST(ModeLinks, OneIsKeptOnlyWhileItWorksAndIsAllowed) {
  Point start(0, 0, -2);
  Fairground fair(gorge());
  const CharacterId id = fair.spawn({2, 0, -6});
  const auto has_way = [&] { return fair.world.find_route(id, fair.feet(id), far_side).has_value(); };
  EXPECT_FALSE(has_way());
  must(fair.world.add_mode(glide_mode(&start)));
  ASSERT_TRUE(has_way());
  const std::vector<RoutePoint> route = fair.world.find_route(id, fair.feet(id), far_side).value();
  const auto link = std::ranges::find(route, Passage::mode, &RoutePoint::passage);
  ASSERT_NE(link, route.end());
  EXPECT_EQ(fair.world.modes()[link->mode].name.view(), "glide");

  must(fair.world.lock(id, "glide"));
  EXPECT_FALSE(has_way());
  must(fair.world.unlock(id, "glide"));
  const BodyId wall = fair.scene.add_body(box(40, 40.2, -5, 5, -4, 4)).value();
  EXPECT_FALSE(has_way());
  ASSERT_TRUE(fair.scene.remove_body(wall));
  EXPECT_TRUE(has_way());
  start.x = 30;
  must(fair.world.add_mode(glide_mode(&start)));
  EXPECT_FALSE(has_way());
}

}  // namespace
}  // namespace traceur::testing
