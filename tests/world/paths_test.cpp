// Ledges, narrow gaps and ladders: their rules, and the body on them.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/body_watch.hpp"

namespace traceur::testing {
namespace {

const Input back = go(Gait::run, 180);

// "start end"; a cancel that was an interruption is "cut".
std::string edges(const Trial& trial) {
  std::string text;
  for (const Event& event : trial.events) {
    const std::string_view name = name_of(event.kind);
    if (name.starts_with("edge_"))
      text.append(text.empty() ? "" : " ").append(event.interrupted ? "cut" : name.substr(5));
  }
  return text;
}

struct Crossing {
  const char* name;
  State state;
  float speed;
  Mesh level;
  PathDef path;
  /// Two metres beyond the last point.
  Point far_side;
};

void PrintTo(const Crossing& crossing, std::ostream* out) { *out << crossing.name; }

// `side` is +1 for a wall on the left.
Crossing ledge(double side = 1) {
  const Mesh wall = box(0, 4, -5, 5, std::min(0.16 * side, 3 * side), std::max(0.16 * side, 3 * side));
  return {
      side > 0 ? "LedgeWithWallOnLeft" : "LedgeWithWallOnRight",
      State::ledge,
      1.5F,
      floor_slab(-far, 0) + floor_slab(4, far) + box(0, 4, -0.5, 0, -0.14, 0.16) + box(0, 4, -0.5, 0, -0.16, 0) + wall,
      {"ledge", {{0, 0, -0.4}, {0, 0, 4.4}}},
      {0, 0, 6.4}};
}

// Its points are at the very mouths of the gap.
Crossing gap() {
  return {"Gap",
          State::wall_cling,
          1,
          floor_slab() + box(0, 3, 0, 5, 0.225, far) + box(0, 3, 0, 5, -far, -0.225),
          {"wall_cling", {{0, 0, 0}, {0, 0, 3}}},
          {0, 0, 5}};
}

Crossing ladder(double height = 5, double foot = 0, float spacing = 0.3F) {
  return {"Ladder",
          State::ladder,
          1.6F,
          floor_slab() + box(0, far, 0, height),
          {"ladder", {{0, foot, 0}, {0, height, 0}}, {0, 1}, spacing},
          {0, height, 2}};
}

class Walk : public Trial {
 public:
  explicit Walk(const Crossing& crossing, const TrialDef& def = {.position = {0, 0, -2}}) : Trial(crossing.level, def) {
    PathDef placed = crossing.path;
    placed.points = moved({placed.points}, def.turn, def.shift).vertices;
    const Vec3 facing = from_frame(direction_of_yaw(def.turn), on_ground(placed.facing));
    placed.facing = {facing.x, facing.z};
    path = world.add_path(placed).value();
  }

  /// Plays until it is off the path that it is on.
  Sample finish(const Input& input) {
    for (int tick = 0; tick < 3000 && view().path; ++tick) play(input, 0);
    return now();
  }

  PathId path;
};

class OnPath : public ::testing::TestWithParam<Crossing> {};

INSTANTIATE_TEST_SUITE_P(, OnPath, ::testing::Values(ledge(1), ledge(-1), gap(), ladder()),
                         [](const auto& run) { return run.param.name; });

TEST_P(OnPath, IsCrossedFromEitherEndAtItsSpeedWithNoSnapAndASoundBody) {
  const Crossing& crossing = GetParam();
  for (int round = 0; round < 6; ++round) {
    const bool forward = round % 2 == 0;
    const float yaw = forward ? 0.0F : 180.0F;
    const float rate = 30.0F * static_cast<float>(1 << (round / 2));
    const Point start = (forward ? Point(0, 0, -2) : crossing.far_side) + Point(0.03 * round - 0.07, 0, 0);
    Walk walk(crossing, {start, yaw, rate, 71.0F * static_cast<float>(round), {900.0 * round, 3, 0}});
    const BodyWatch body(walk);
    const Input input = go(static_cast<Gait>(round % 3), yaw);
    ASSERT_TRUE(walk.play_until(crossing.state, input));
    walk.play(input, 1.9F);
    EXPECT_NEAR(glm::length(walk.now().velocity), crossing.speed, 0.01);
    walk.finish(input);
    const Sample end = walk.play({}, 1);
    EXPECT_EQ(edges(walk), "start end");
    EXPECT_EQ(end.state, State::idle);
    EXPECT_NEAR(end.position.y, forward ? crossing.far_side.y : 0, 0.01);
    for (std::size_t i = 1; i < walk.samples.size(); ++i) {
      ASSERT_LE(glm::distance(walk.samples[i].position, walk.samples[i - 1].position) * rate, 6.1) << i;
      ASSERT_LE(std::abs(wrap_degrees(walk.samples[i].yaw - walk.samples[i - 1].yaw)) * rate, 1000) << i;
    }
    EXPECT_EQ(walk.fault + body.faults(), "") << "round " << round;
  }
}

TEST(Gap, OneWhoDiesInItWithNoRagdollStaysUntilItsFloorOrItsWallGoes) {
  for (const bool floor_goes : {false, true}) {
    Crossing crossing = gap();
    crossing.level = box(-9, 9, -3, -2) + floor_slab(-9, -0.5) + box(0, 3, -2, 5, 0.225, far);
    Walk walk(crossing);
    ASSERT_TRUE(walk.world.tune(walk.id, {.ragdoll = {.on_death = false}}));
    const BodyId floor = walk.scene.add_body(floor_slab(-0.5, 9)).value();
    const BodyId wall = walk.scene.add_body(box(0, 3, -2, 5, -far, -0.225)).value();
    const Point middle = walk.play(go(), 2.3F).position;
    ASSERT_EQ(walk.view().state, State::wall_cling);
    ASSERT_TRUE(walk.world.damage(walk.id, 1000));
    EXPECT_LT(glm::distance(walk.play({}, 2).position, middle), 0.001);

    ASSERT_TRUE(walk.scene.remove_body(floor_goes ? floor : wall));
    EXPECT_NEAR(walk.play({}, 1).position.y, floor_goes ? -2 : 0, 0.01);
    EXPECT_EQ(walk.view().capsule.radius == ControllerSettings{}.radius, !floor_goes);
    EXPECT_EQ(walk.fault, "");
  }
}

TEST_P(OnPath, StopsWithEveryLimbPlantedAndTurnsBack) {
  Walk walk(GetParam());
  const BodyWatch body(walk);
  walk.play(go(), 1.7F);
  for (const float seconds : {0.1F, 0.23F, 0.07F, 0.31F}) {
    const Sample stopped = walk.play({}, 0.7F);
    EXPECT_EQ(stopped.state, GetParam().state);
    EXPECT_LT(glm::distance(walk.play({}, 0.3F).position, stopped.position), 1e-4);
    for (const Contact& contact : walk.view().pose->contacts) EXPECT_TRUE(contact.planted) << seconds;
    walk.play(go(), seconds);
  }
  EXPECT_LT(walk.finish(back).position.z, 0);
  EXPECT_EQ(edges(walk), "start cancel");
  EXPECT_EQ(walk.fault + body.faults(), "");
}

TEST_P(OnPath, EndsOnceAndRestoresSprintAndJumpHoweverItIsLeft) {
  const auto wave = std::make_shared<const Montage>(Montage{"wave", 0.2F});
  const std::vector<std::function<Result<>(Walk&)>> ways{
      [](Walk& w) {
        return w.world.teleport(w.id, {0, 0, -9});
      },
      [](Walk& w) { return w.world.damage(w.id, 100); },
      [](Walk& w) { return w.world.cancel_move(w.id); },
      [](Walk& w) {
        return w.world.launch(w.id, {0, 3, 0});
      },
      [](Walk& w) { return w.world.remove_path(w.path); },
      [](Walk& w) { return w.world.take_over(w.id); },
      [&](Walk& w) {
        return w.world.play_montage(w.id, wave).or_else([&](const Error&) { return w.world.cancel_move(w.id); });
      },
      [](Walk& w) { return w.world.remove(w.id); }};
  for (std::size_t way = 0; way < ways.size(); ++way) {
    for (const float seconds : {0.1F, 1.5F}) {
      Walk walk(GetParam());
      ASSERT_TRUE(walk.play_until(GetParam().state, go()));
      walk.play({.move = {0, 1}, .gait = Gait::sprint, .jump = true}, seconds);
      EXPECT_TRUE(walk.world.is_locked(walk.id, "sprint") && walk.world.is_locked(walk.id, "jump"));
      EXPECT_FALSE(walk.world.unlock(walk.id, "jump"));
      ASSERT_TRUE(walk.world.set_input(walk.id, {}) && ways[way](walk));
      if (walk.world.character(walk.id)) {
        walk.play({}, 4);
      } else {
        walk.world.step();
        walk.events.insert(walk.events.end(), walk.world.events().begin(), walk.world.events().end());
      }
      EXPECT_EQ(edges(walk), "start cut") << way;
      EXPECT_FALSE(walk.world.is_locked(walk.id, "sprint") || walk.world.is_locked(walk.id, "jump"));
      EXPECT_TRUE(walk.events_of(EventKind::jump).empty());
      EXPECT_EQ(walk.events_of(EventKind::window_open).size(), walk.events_of(EventKind::window_close).size());
      // The checker takes a teleport for a passage through the level.
      EXPECT_EQ(way == 0 ? "" : walk.fault, "") << way;
    }
  }
}

TEST_P(OnPath, IsStoppedByWhatBlocksIt) {
  const bool climbs = GetParam().state == State::ladder;
  Crossing crossing = GetParam();
  crossing.level = crossing.level + (climbs ? box(-2, 0, 3.5, 3.6) : box(2, 2.1, 0, 3));
  Walk walk(crossing);
  const BodyWatch body(walk);
  const Sample stopped = walk.play(go(), 5);
  EXPECT_EQ(stopped.state, crossing.state);
  EXPECT_NEAR(climbs ? stopped.position.y : stopped.position.z, climbs ? 1.75 : 1.6, 0.02);
  EXPECT_LT(glm::length(stopped.velocity), 0.01);
  const std::size_t events = walk.events.size();
  walk.play(go(), 3);
  EXPECT_EQ(walk.events.size(), events);
  walk.finish(back);
  EXPECT_EQ(edges(walk) + walk.fault + body.faults(), "start cancel");
}

TEST_P(OnPath, SurvivesRandomInputAtAnySize) {
  for (const float size : {0.7F, 1.0F}) {
    Walk walk(GetParam(), {.position = {0, 0, -1.5}, .tuning = {scaled(ControllerSettings{}, size)}});
    Random random(5);
    for (int turn = 0; turn < 120; ++turn) {
      if (!walk.view().path && glm::length(walk.now().position) > 3) {
        ASSERT_EQ(walk.fault, "");
        ASSERT_TRUE(walk.world.teleport(walk.id, {0, 0, -1.5}));
        walk.tick();
        walk.fault.clear();
      }
      Input input = go(Gait::sprint, random.below(3) == 0 ? random.between(0, 360) : 0.0F);
      input.crouch = random.below(9) == 0;
      input.drop = random.below(15) == 0;
      ASSERT_TRUE(random.below(20) != 0 || walk.world.cancel_move(walk.id));
      walk.play(input, random.between(0.05F, 0.8F));
    }
    const std::size_t starts = walk.events_of(EventKind::edge_start).size();
    EXPECT_GT(starts, 3U);
    EXPECT_EQ(starts, walk.events_of(EventKind::edge_end).size() + walk.events_of(EventKind::edge_cancel).size() +
                          (walk.view().path ? 1 : 0));
    EXPECT_EQ(walk.fault, "");
  }
}

TEST(Ledge, HasItsBackAndBothHandsToTheWallOnEitherSide) {
  for (const double side : {1.0, -1.0}) {
    Walk walk(ledge(side));
    const BodyWatch body(walk);
    EXPECT_NEAR(walk.play(go(), 2).yaw, -90 * side, 0.1);
    const Pose& pose = *walk.view().pose;
    for (const Bone hand : {Bone::hand_l, Bone::hand_r})
      EXPECT_NEAR(side * (pose.origin.x + pose.joints[hand].position.x), 0.12, 0.02);
  }
}

TEST(Ledge, StopsAtABreakAndFallsIfTheShelfGoes) {
  Crossing broken = ledge();
  broken.level = floor_slab(-far, 0) + box(0, 4, -5, 5, 0.16, 3);
  Walk walk(broken);
  const BodyId shelf = walk.scene.add_body(box(0, 2, -0.5, 0, -0.16, 0.16)).value();
  EXPECT_NEAR(walk.play(go(), 4).position.z, 2, 0.15);
  ASSERT_TRUE(walk.scene.remove_body(shelf));
  EXPECT_EQ(walk.play({}, 0.5F).state, State::fall);
  EXPECT_EQ(edges(walk), "start cut");
}

// Steers along the points in turn. Returns the slowest and the fastest speed of the cycle.
std::pair<float, float> follow(Walk& walk, const std::vector<Point>& points) {
  std::vector<float> speeds;
  for (std::size_t next = 1; walk.samples.size() < 1500 && edges(walk) != "start end";) {
    const Vec3 way = glm::normalize(flat(Vec3(points[next] - points[next - 1])));
    if (next + 1 < points.size() && glm::dot(Vec3(points[next] - walk.now().position), way) < 0.1F) ++next;
    const Point before = walk.now().position;
    const Sample now = walk.play({.move = {way.x, way.z}}, 0);
    const Montage* montage = walk.view().montage;
    if (montage != nullptr && !montage->holds.empty())
      speeds.push_back(60 * static_cast<float>(glm::distance(before, now.position)));
  }
  if (speeds.size() < 9) return {0, 0};
  const auto [slowest, fastest] = std::minmax_element(speeds.begin() + 4, speeds.end() - 4);
  return {*slowest, *fastest};
}

TEST(Path, RisesRoundATowerAtAnEvenSpeed) {
  // The shelf climbs 1.2 m in half a turn, on a circle of radius 3 that leaves the origin along +Z.
  const auto at = [](float degrees, double radius, double above = 0) {
    return Point(3 - radius * cos_degrees(degrees), degrees / 150 + above, radius * sin_degrees(degrees));
  };
  Crossing tower{.level = box(-9, 0, -1, 0, -2, 2) + box(-9, 0, 0.2, 1.2, 4, 8), .path = {"ledge"}};
  for (int step = 0; step < 60; ++step) {
    const float from = 3.0F * static_cast<float>(step);
    tower.level.add_quad(at(from, 2.8), at(from + 3, 2.8), at(from + 3, 3.2), at(from, 3.2));
    tower.level.add_quad(at(from, 2.8), at(from + 3, 2.8), at(from + 3, 2.8, 3), at(from, 2.8, 3));
  }
  for (const float degrees : {0.0F, 30.0F, 60.0F, 90.0F, 120.0F, 150.0F, 180.0F})
    tower.path.points.push_back(at(degrees, 3));
  Walk walk(tower);
  const BodyWatch body(walk);
  walk.play(go(), 0.5F);
  const auto [slowest, fastest] = follow(walk, tower.path.points);
  EXPECT_EQ(edges(walk) + walk.fault + body.faults(), "start end");
  EXPECT_NEAR(slowest, 1.5, 0.03);
  EXPECT_NEAR(fastest, 1.5, 0.03);
  for (const Sample& sample : walk.samples) {
    if (sample.position.z < 0.3) continue;
    ASSERT_NEAR(glm::length(flat(Vec3(sample.position - Point(3, 0, 0)))), 3, 0.01);
  }
}

TEST(Path, TurnsAnOutsideAndAnInsideCorner) {
  const Mesh shelves =
      box(0, 2.17, -0.5, 0, -0.17, 0.17) + box(1.83, 2.17, -0.5, 0, 0, 2.17) + box(2, 4, -0.5, 0, 1.83, 2.17);
  const Crossing corners{.level = floor_slab(-far, 0) + floor_slab(4, far) + shelves + box(0, 1.83, -5, 5, 0.17, 9) +
                                  box(0, 4, -5, 5, 2.17, 9),
                         .path = {"ledge", {{0, 0, -0.4}, {0, 0, 2}, {2, 0, 2}, {2, 0, 4.4}}}};
  Walk walk(corners);
  const BodyWatch body(walk);
  EXPECT_GT(follow(walk, corners.path.points).first, 0.7);
  EXPECT_EQ(edges(walk) + walk.fault + body.faults(), "start end");
}

TEST(Path, TheNearestThatIsHeadedAlongIsTaken) {
  Trial trial(floor_slab());
  const auto add = [&](Point from, Point to) { return trial.world.add_path({"ledge", {from, to}}).value(); };
  add({0.4, 0, 0}, {0.4, 0, 4});
  add({0, 0, -0.5}, {4, 0, -0.5});
  const PathId nearest = add({-0.1, 0, 0}, {-0.1, 0, 4});
  add({-0.3, 0, 0}, {-0.3, 0, 4});
  ASSERT_TRUE(trial.play_until(State::ledge, go()));
  EXPECT_EQ(trial.view().path, nearest);
  EXPECT_EQ(trial.events_of(EventKind::volume_start).front().name, path_entry_volume);
  EXPECT_FALSE(trial.world.remove_volume(trial.view().volumes.front()));
}

TEST(Path, AGameAddsAKindWithItsOwnSpeedMontagesAndLocks) {
  PathKind kind = default_path_kinds().front();
  kind.name = "beam";
  kind.speed = 0.8F;
  kind.locks = {};
  kind.locks.push_back("attack");
  Montage cycle = *kind.left_or_up.cycle;
  cycle.notifies = {{"creak", 0.1F}};
  kind.left_or_up.cycle = std::make_shared<const Montage>(cycle);
  Trial trial(floor_slab());
  const PathDef beam{"beam", {{0, 0, -2}, {0, 0, 9}}};
  EXPECT_EQ(trial.world.add_path(beam).error().message, "kind \"beam\" has not been defined");
  ASSERT_TRUE(trial.world.define_path_kind(kind) && trial.world.add_path(beam));
  EXPECT_NEAR(trial.play(go(), 3).velocity.z, 0.8, 0.01);
  EXPECT_EQ(trial.events_of(EventKind::edge_start).at(0).name, "beam");
  EXPECT_EQ(trial.events_of(EventKind::notify).size(), 3U);
  EXPECT_TRUE(trial.world.is_locked(trial.id, "attack"));
  EXPECT_NEAR(trial.play(go(Gait::sprint), 1).velocity.z, 1.2, 0.01);
  EXPECT_EQ(trial.play({.jump = true}, 0.1F).state, State::jump);
  EXPECT_EQ(edges(trial), "start cut");
  kind.right_or_down.exit = nullptr;
  EXPECT_FALSE(trial.world.define_path_kind(kind));
}

TEST(Path, RefusesBadInput) {
  Trial trial(floor_slab());
  const std::vector<PathDef> bad{{"ledge", {{0, 0, 0}}},
                                 {"ledge", {{0, 0, 0}, {0, 0, 0}, {0, 0, 3}}},
                                 {"ledge", {{0, 0, 0}, {0, 0, NAN}}},
                                 {"ledge", {{0, 0, 0}, {0, 3, 0}}},
                                 {"ledge", {{0, 0, 0}, {0, 0, 5000}}},
                                 {"ladder", {{0, 3, 0}, {0, 0, 0}}, {0, 1}},
                                 {"ladder", {{0, 0, 0}, {0, 3, 0}}},
                                 {"ladder", {{0, 0, 0}, {0, 3, 0}}, {0, 1}, 0}};
  for (const PathDef& def : bad) EXPECT_FALSE(trial.world.add_path(def));
  EXPECT_FALSE(trial.world.remove_path({}));
}

TEST(Ladder, HasHandsAndFeetOnRealRungsAndNeverAboveTheLast) {
  for (const float spacing : {0.22F, 0.3F, 0.37F}) {
    const Crossing crossing = ladder(4.1, 0, spacing);
    const std::vector<Point> rungs = rungs_of(crossing.path);
    EXPECT_NEAR(rungs[0].y - rungs[1].y, spacing, 1e-5);
    Walk walk(crossing);
    const BodyWatch body(walk);
    std::size_t holds = 0;
    for (const Input& input : {go(), back}) {
      ASSERT_TRUE(walk.play_until(State::ladder, input));
      while (walk.play(input, 0).state == State::ladder) {
        for (const Event& event : walk.world.events()) {
          if ((event.kind != EventKind::footstep && event.kind != EventKind::hand_plant) || walk.view().motion.grounded)
            continue;
          ++holds;
          EXPECT_TRUE(std::ranges::any_of(rungs, [&](Point rung) { return std::abs(rung.y - event.place.y) < 0.001; }))
              << event.place.y;
        }
      }
    }
    EXPECT_GT(holds, 2 * rungs.size());
    EXPECT_EQ(edges(walk) + walk.fault + body.faults(), "start end start end") << spacing;
  }
}

TEST(Ladder, WithNoFloorAtItsHeadEndsWithTheHandsOnTheLastRung) {
  Crossing crossing = ladder(9);
  crossing.path.points.back().y = 4;
  Walk walk(crossing);
  const BodyWatch body(walk);
  EXPECT_EQ(walk.play(go(), 5).state, State::ladder);
  for (const Limb hand : {Limb::hand_l, Limb::hand_r}) {
    EXPECT_TRUE(walk.view().pose->contact(hand).planted);
    EXPECT_NEAR(walk.view().pose->contact(hand).place.y, 4, 0.001);
  }
}

TEST(Ladder, IsClimbedInsideAnyNumberOfVolumes) {
  for (const int volumes : {16, 100}) {
    Walk walk(ladder());
    for (int i = 0; i < volumes; ++i) walk.world.add_volume({.type = "fog", .radius = 30}).value();
    EXPECT_NEAR(walk.play(go(), 6).position.y, 5, 0.01) << volumes;
  }
}

TEST(Ladder, IsSlidDownOrLetGo) {
  Walk walk(ladder(9));
  const BodyWatch body(walk);
  walk.play(go(), 5);
  EXPECT_NEAR(walk.play({.crouch = true}, 0.5F).velocity.y, -5, 0.01);
  EXPECT_EQ(walk.play({}, 1).velocity.y, 0);
  EXPECT_NEAR(walk.finish({.crouch = true}).position.y, 0, 0.01);
  walk.play(go(), 2);
  EXPECT_EQ(walk.play({.drop = true}, 0.1F).state, State::fall);
  EXPECT_NEAR(walk.play({}, 2).position.y, 0, 0.01);
  EXPECT_EQ(edges(walk) + walk.fault + body.faults(), "start cancel start cut");
}

TEST(Ladder, IsNotGrabbedFromBehindFromAfarOrInPassing) {
  const Crossing standing_free{.level = floor_slab(), .path = ladder().path};
  Walk behind(standing_free, {.position = {0, 0, 2}});
  behind.play(back, 1.5F);
  Walk afar(ladder(), {.position = {0, 0, -1.5}});
  afar.play({.face = {0, 1}, .traverse = true}, 1);
  afar.play(go(), 0.1F);
  Walk passing(ladder(), {.position = {-3, 0, -0.5}});
  passing.play(go(Gait::run, 65), 2);
  EXPECT_GT(passing.now().position.x, 2);
  EXPECT_EQ(edges(behind) + edges(afar) + edges(passing), "");
}

TEST(Ladder, LetsTheClimberOffWhereverItsFootIs) {
  for (const double foot : {-1.0, -0.2, 0.4}) {
    Walk walk(ladder(5, foot));
    EXPECT_GT(walk.play(go(), 2).position.y, 1.5);
    EXPECT_NEAR(walk.finish(back).position.y, 0, 0.01);
    EXPECT_EQ(edges(walk) + walk.fault, "start cancel") << foot;
  }
}

TEST(Ladder, MayLeanOrEndOffTheFloorAtItsHead) {
  const Crossing leaning{.level = floor_slab() + strip({{0, 0}, {1, 4}, {far, 4}}),
                         .path = {"ladder", {{0, 0, 0}, {0, 4, 1}}, {0, 1}}};
  Crossing tall = ladder(4);
  tall.path.points.back().y = 4.9;
  Crossing low = ladder(4);
  low.path.points.back().y = 3.8;
  for (const Crossing& crossing : {leaning, tall, low, ladder(1.1)}) {
    Walk walk(crossing);
    const BodyWatch body(walk);
    EXPECT_GT(walk.play(go(), 4).position.y, 1);
    for (int tick = 0; tick < 600 && walk.now().position.z > -1; ++tick) walk.play(back, 0);
    EXPECT_EQ(edges(walk) + walk.fault + body.faults(), "start end start end") << crossing.path.points.back().y;
  }
}

TEST(Ladder, StartsNoParkourMove) {
  Walk walk(ladder());
  ASSERT_TRUE(walk.play_until(State::ladder, go()));
  EXPECT_FALSE(walk.world.preview(walk.id));
  EXPECT_NEAR(walk.finish(charge()).position.y, 5, 0.01);
  EXPECT_EQ(walk.moves() + edges(walk), "start end");
}

}  // namespace
}  // namespace traceur::testing
