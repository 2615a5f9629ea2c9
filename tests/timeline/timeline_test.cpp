#include <gtest/gtest.h>

#include "traceur/timeline/phases.hpp"
#include "traceur/timeline/playhead.hpp"
#include "traceur/timeline/warp.hpp"
#include "traceur/traversal/move_table.hpp"

namespace traceur {
namespace {

Montage swing() {
  Montage montage{"swing", 1};
  montage.sections = {{"late", 0.45F}};
  montage.notifies = {{"begin", 0}, {"grunt", 0.41F}, {"clang", 0.42F}, {end_notify, 0.8F}, {"never", 0.9F}};
  montage.windows = {{"brief", 0.40F, 0.415F}, {"hit", 0.415F, 0.6F}, {"long", 0.2F, 1}};
  return montage;
}

Montage hop() {
  Montage montage{"hop", 1};
  montage.root = {{0, {0, 0, 0}}, {0.25F, {0, 1, 0.1F}}, {0.5F, {0, 1, 1}}, {1, {0, 1, 2}}};
  return montage;
}

void append(std::string& log, const Cue& cue) {
  log.append(cue.kind == Cue::Kind::open    ? "+"
             : cue.kind == Cue::Kind::close ? "-"
                                            : "")
      .append(cue.name.view())
      .append(" ");
}

std::string play(const Montage& montage, Playhead& playhead, float step, float until = 9) {
  std::string log;
  while (!playhead.ended() && playhead.time() < until) {
    const float next = playhead.time() + step;
    while (const std::optional<Cue> cue = playhead.next(montage, next)) append(log, *cue);
  }
  return log;
}

TEST(Playhead, ReportsEveryCueOnceAndInOrderAtAnyTickRate) {
  for (const float step : {0.001F, 0.05F, 0.3F, 5.0F}) {
    Playhead playhead(swing(), 0);
    EXPECT_EQ(play(swing(), playhead, step), "begin +long +brief grunt -brief +hit clang -hit -long end ");
    EXPECT_EQ(playhead.time(), 0.8F);
    EXPECT_FALSE(playhead.interrupt(swing()));
  }
}

TEST(Playhead, StartsAtASectionWithItsWindowsOpen) {
  Playhead playhead(swing(), section_time(swing(), "late").value());
  EXPECT_EQ(play(swing(), playhead, 0.1F), "+long +hit -hit -long end ");
  EXPECT_EQ(section_time(swing(), "early").error().message,
            "section \"early\" is not in the montage \"swing\", which has \"late\"");
}

TEST(Playhead, ClosesWhatItOpenedExactlyOnceWhereverItIsInterrupted) {
  const Montage montage = swing();
  for (int hundredths = 0; hundredths < 90; ++hundredths) {
    Playhead playhead(montage, 0);
    std::string log = play(montage, playhead, 0.01F, 0.01F * static_cast<float>(hundredths));
    while (const std::optional<Cue> cue = playhead.interrupt(montage)) append(log, *cue);
    EXPECT_FALSE(playhead.next(montage, 1));
    for (const std::string name : {"brief ", "hit ", "long "}) {
      EXPECT_EQ(log.find('+' + name) == std::string::npos, log.find('-' + name) == std::string::npos) << log;
      EXPECT_EQ(log.find('-' + name), log.rfind('-' + name)) << log;
    }
  }
}

TEST(Curves, PassThroughTheirKeysWithoutOvershoot) {
  EXPECT_EQ(root_at(hop(), 0.25F).position, Vec3(0, 1, 0.1F));
  for (int i = 0; i <= 100; ++i) EXPECT_LE(root_at(hop(), 0.01F * static_cast<float>(i)).position.y, 1);

  Montage montage = hop();
  montage.tuck = {{0, {}, 0}, {1, {{0, 0.2F, 0}, {0, 0.4F, 0}, 0.2F}}};
  const Capsule upright{{0, 0.6F, 0}, {0, 3, 0}, 0.6F};
  EXPECT_FLOAT_EQ(tuck_at(montage, 0.5F, upright, 2).radius, 0.5F);
  EXPECT_FLOAT_EQ(tuck_at(montage, 0.5F, upright, 2).b.y, 1.9F);
}

TEST(Warp, EachSwitchWorksAlone) {
  const auto end_of = [](bool translation, bool rotation, bool ignore_height) {
    Montage montage = hop();
    montage.warps = {{"ledge", 0, 0.5F, translation, rotation, ignore_height, {0, 0, -0.5F}}};
    const WarpTarget targets[] = {{"other", Point(0.0), 0}, {"ledge", {7003, 2, 1}, 90}};
    return WarpedRoot(montage, {0, {7000, 0, 0}, 0}, targets).at(montage, 1);
  };
  const auto expect = [](const RootPose& pose, Vec3 position, float yaw) {
    EXPECT_LT(glm::distance(pose.position, position), 1e-5);
    EXPECT_NEAR(pose.yaw, yaw, 1e-4);
  };
  expect(end_of(true, true, false), {3.5F, 2, 1}, 90);
  expect(end_of(true, false, false), {2.5F, 2, 2}, 0);
  expect(end_of(true, true, true), {3.5F, 1, 1}, 90);
  expect(end_of(false, true, false), {2, 1, 0}, 90);
  expect(end_of(false, false, false), {0, 1, 2}, 0);
}

TEST(Warp, KeepsTheShapeOfThePath) {
  Montage montage = hop();
  montage.warps = {{"ledge", 0, 0.5F}};
  const WarpTarget target{"ledge", {0, 3, 0.5}, 0};
  const Vec3 risen = WarpedRoot(montage, {}, {&target, 1}).at(montage, 0.25F).position;
  EXPECT_NEAR(risen.y, 3, 1e-5);
  EXPECT_NEAR(risen.z, 0.05, 1e-5);
  EXPECT_EQ(WarpedRoot(montage, {}, {}).at(montage, 1).position, Vec3(0, 1, 2));
}

TEST(Montage, IsAChainOfContactsFlightsAndSkids) {
  const Montage vault = *find_montage(default_move_table(), "vault");
  std::vector<Support> chain;
  for (float time = 0; time < vault.length; time = phase_at(vault, time).end)
    chain.push_back(phase_at(vault, time).support);
  using enum Support;
  EXPECT_EQ(chain, (std::vector{contact, flight, contact, skid, flight, contact}));
}

TEST(Montage, AFaultIsNamed) {
  const auto complaint = [](auto change) {
    Montage montage = hop();
    change(montage);
    return validate(montage).error().message.substr(15);
  };
  EXPECT_TRUE(validate(swing()));
  EXPECT_EQ(complaint([](Montage& m) { m.length = -1; }), "length is -1, and must be from 0.001 to 600 s");
  EXPECT_EQ(complaint([](Montage& m) { m.windows = {{"w", 0.5F, 2}}; }), "a window is empty, or lies outside it");
  EXPECT_EQ(complaint([](Montage& m) { m.warps = {{"a", 0, 0.6F}, {"b", 0.5F, 1}}; }), "its warp windows overlap");
  EXPECT_EQ(complaint([](Montage& m) { m.root[1].time = 0; }), "its keys are out of order, or lie outside it");
  EXPECT_EQ(complaint([](Montage& m) { m.root[1].position.x = NAN; }),
            "a position is not finite, or is over 1000 m away");
}

}  // namespace
}  // namespace traceur
