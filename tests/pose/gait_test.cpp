// The gaits, measured in the same way as motion capture of people. The figures are printed for
// docs/guides/animation.md.
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>

#ifdef TRACEUR_HAS_ASSIMP
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#endif

#include "pose/actor.hpp"
#include "support/trial.hpp"

namespace traceur::testing {
namespace {

constexpr double frame_rate = 120;

// The right leg on one frame.
struct Leg {
  Point hip, knee, ankle, ball;
};

struct Figures {
  double speed, cadence, stride, leg, on_ground, stance_knee, swing_knee, hip_height, bob;
};

// Over the first whole stride, from one furthest reach of the ankle to the next.
Figures measure(const char* name, const std::vector<Leg>& frames) {
  const Point way = glm::normalize((frames.back().hip - frames.front().hip) * Point(1, 0, 1));
  const auto lead = [&](std::size_t i) { return glm::dot(frames[i].ankle - frames[i].hip, way); };
  std::vector<std::size_t> peaks;
  for (std::size_t i = 1; i + 1 < frames.size(); ++i) {
    const bool apart = peaks.empty() || i > peaks.back() + 40;
    if (apart && lead(i) > 0.15 && lead(i) >= lead(i - 1) && lead(i) > lead(i + 1)) peaks.push_back(i);
  }
  const auto count = static_cast<double>(peaks.at(1) - peaks[0]);
  Figures figures{.cadence = 120 * frame_rate / count,
                  .stride = glm::dot(frames[peaks[1]].hip - frames[peaks[0]].hip, way),
                  .leg = glm::distance(frames[0].hip, frames[0].knee) + glm::distance(frames[0].knee, frames[0].ankle)};
  figures.speed = figures.stride * frame_rate / count;
  double lowest_ankle = 1e9;
  double lowest_hip = 1e9;
  double highest_hip = -1e9;
  for (std::size_t i = peaks[0]; i < peaks[1]; ++i) {
    const Leg& leg = frames[i];
    const double knee = acos_degrees(
        static_cast<float>(glm::dot(glm::normalize(leg.knee - leg.hip), glm::normalize(leg.ankle - leg.knee))));
    const bool down = glm::distance(leg.ball, frames[i + 1].ball) * frame_rate < 0.35 + 0.3 * figures.speed;
    figures.on_ground += down ? 1 / count : 0;
    if (down && lead(i) > -0.2) figures.stance_knee = std::max(figures.stance_knee, knee);
    figures.swing_knee = std::max(figures.swing_knee, knee);
    figures.hip_height += leg.hip.y / count;
    lowest_ankle = std::min(lowest_ankle, leg.ankle.y);
    lowest_hip = std::min(lowest_hip, leg.hip.y);
    highest_hip = std::max(highest_hip, leg.hip.y);
  }
  figures.hip_height = (figures.hip_height - lowest_ankle) / figures.leg;
  figures.bob = highest_hip - lowest_hip;
  std::printf(
      "%s: %.2f m/s, %.0f steps a minute, stride %.2f m, down %.0f%%, knee %.0f and %.0f, hip %.2f, bob %.1f cm\n",
      name, figures.speed, figures.cadence, figures.stride, 100 * figures.on_ground, figures.stance_knee,
      figures.swing_knee, figures.hip_height, 100 * figures.bob);
  return figures;
}

Figures mannequin_at(float speed) {
  Actor actor(floor_slab(), {0, 0, -20}, 0, frame_rate);
  actor.body.run_speed = speed;
  actor.input = go();
  actor.play(2);
  std::vector<Leg> frames;
  double opposition = 0;
  actor.play(3, [&] {
    frames.push_back({actor.at(Bone::thigh_r), actor.at(Bone::shin_r), actor.at(Bone::foot_r), actor.at(Bone::toes_r)});
    opposition +=
        (actor.at(Bone::hand_l).z - actor.at(Bone::hand_r).z) * (actor.at(Bone::shin_r).z - actor.at(Bone::shin_l).z);
  });
  EXPECT_GT(opposition / static_cast<double>(frames.size()), 0.03) << "the arms must swing against the legs";
  EXPECT_EQ(actor.faults(), "");
  return measure("mannequin", frames);
}

TEST(Gaits, GrowQuickerLongerAndLighterWithSpeed) {
  const std::array gaits{mannequin_at(1.5F), mannequin_at(4), mannequin_at(6)};
  EXPECT_GT(gaits[0].on_ground, 0.5);
  EXPECT_LT(gaits[0].stance_knee, 25);
  for (std::size_t i = 1; i < gaits.size(); ++i) {
    EXPECT_GT(gaits[i].cadence, gaits[i - 1].cadence);
    EXPECT_GT(gaits[i].stride, gaits[i - 1].stride);
    EXPECT_LT(gaits[i].on_ground, gaits[i - 1].on_ground);
  }
}

#ifdef TRACEUR_HAS_ASSIMP
std::vector<Leg> read_capture(const std::string& file) {
  constexpr double metres_per_unit = 0.05644;
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(file, 0);
  if (scene == nullptr) throw std::runtime_error(importer.GetErrorString());
  const std::span channels(scene->mAnimations[0]->mChannels, scene->mAnimations[0]->mNumChannels);
  const auto place = [&](const char* joint, unsigned frame) {
    aiVector3D point;
    for (const aiNode* node = scene->mRootNode->FindNode(joint); node != nullptr; node = node->mParent) {
      const aiNodeAnim& keys = **std::ranges::find(channels, node->mName, &aiNodeAnim::mNodeName);
      point = keys.mRotationKeys[frame].mValue.GetMatrix() * point +
              keys.mPositionKeys[std::min(frame, keys.mNumPositionKeys - 1)].mValue;
    }
    return Point(point.x, point.y, point.z) * metres_per_unit;
  };
  std::vector<Leg> frames;
  // The first frame is a T-pose.
  for (unsigned i = 1; i < channels[0]->mNumRotationKeys; ++i) {
    frames.push_back({place("RightUpLeg", i), place("RightLeg", i), place("RightFoot", i), place("RightToeBase", i)});
  }
  return frames;
}

TEST(Gaits, AreCloseToMotionCaptureAtTheSameSpeed) {
  const char* data = std::getenv("TRACEUR_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "TRACEUR_TEST_DATA is not set";
  for (const char* name : {"cmu_02_01.bvh", "cmu_09_01.bvh"}) {
    const Figures person = measure(name, read_capture(std::string(data) + "/clips/" + name));
    const Figures ours = mannequin_at(static_cast<float>(person.speed));
    EXPECT_NEAR(ours.cadence / person.cadence, 1, 0.07);
    EXPECT_NEAR(ours.stride / person.stride, 1, 0.07);
    EXPECT_NEAR(ours.on_ground, person.on_ground, 0.08);
    EXPECT_NEAR(ours.stance_knee, person.stance_knee, 18);
    EXPECT_NEAR(ours.swing_knee, person.swing_knee, 18);
    EXPECT_NEAR(ours.hip_height, person.hip_height, 0.04);
    EXPECT_NEAR(ours.bob, person.bob, 0.04);
  }
}
#endif

}  // namespace
}  // namespace traceur::testing
