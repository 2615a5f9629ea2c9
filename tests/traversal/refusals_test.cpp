// A refusal is true: on boxes of known sizes, each reason that the planner gives agrees with plain geometry.
#include <gtest/gtest.h>

#include <set>

#include "support/trial.hpp"

namespace traceur::testing {
namespace {

// An obstacle with its face at z = 0, and what is round it. Lengths are in metres, and `unlimited` leaves a part out.
struct Layout {
  explicit Layout(Random& random) {
    const auto sometimes = [&](float chance, float low, float high) {
      const float value = random.between(low, high);
      return random.chance(chance) ? value : unlimited;
    };
    height = random.between(0.4F, 3.6F);
    depth = random.between(0.1F, random.chance(0.5F) ? 0.7F : 2.4F);
    width = std::min(sometimes(0.15F, 0.12F, 0.28F), 8.0F);
    overhang =
        width > 1 && depth > 0.7F && height > 2 ? std::min(sometimes(0.4F, 0.1F, 0.6F), depth - 0.1F) : unlimited;
    if (overhang > 0.6F) overhang = 0;
    ceiling = width > 1 ? sometimes(0.25F, 0.8F, 1.7F) : unlimited;
    space_behind = width > 1 ? sometimes(0.25F, 0.52F, 0.58F) : unlimited;
    drop = std::min(sometimes(0.2F, 3.1F, 5), 6.0F);
    if (drop == 6) drop = 0;
    yaw = width > 1 && random.chance(0.15F) ? random.between(48, 58) : 0.0F;
    speed = random.between(0, 6);
  }

  Mesh mesh() const {
    Mesh level = floor_slab(-far, depth) + box(depth, far, -drop - 1, -drop) +
                 box(overhang, depth, 0, height - 0.1, -width / 2, width / 2) +
                 box(0, depth, height - 0.1, height, -width / 2, width / 2);
    if (ceiling < unlimited) level = level + box(0, depth, height + ceiling, 9);
    if (space_behind < unlimited) level = level + box(depth + space_behind, depth + 3, -drop, 9);
    return level;
  }

  float height, depth, width, overhang, ceiling, space_behind, drop, yaw, speed;
};

// What the reason must have measured; or empty if it has no business being given.
std::optional<float> truth_of(const Refusal& refusal, const Layout& layout) {
  switch (refusal.check) {
    case Check::angle:
      return layout.yaw;
    case Check::top:
      return layout.height > refusal.measured - 0.2F ? std::optional(refusal.measured) : std::nullopt;
    case Check::gap:
      return 0.0F;
    case Check::height:
      return layout.height;
    case Check::depth:
      return layout.depth;
    case Check::speed:
      return refusal.measured < refusal.limit ? layout.speed : refusal.measured;
    case Check::width:
      return layout.width;
    case Check::room:
    case Check::headroom:
      return layout.ceiling;
    case Check::landing_room:
      return layout.space_behind;
    case Check::landing_floor:
      return layout.drop;
    default:
      return std::nullopt;
  }
}

TEST(Refusals, AgreeWithPlainGeometry) {
  Random random(21);
  const ControllerSettings body;
  const MoveTable table = default_move_table();
  std::set<Check> seen;
  for (int round = 0; round < test_rounds(600); ++round) {
    const Layout layout(random);
    MeshScene scene;
    ASSERT_TRUE(scene.add_body(layout.mesh()));
    TriangleCache cache;
    const Vec3 heading = direction_of_yaw(layout.yaw);
    const Point start(heading * -1.1F);
    Surroundings level(scene, {}, start, cache, cache);
    MotionState state = *place_character(body, start, layout.yaw, 0.1F, level);
    state.velocity = heading * layout.speed;
    const Decision decision = plan_move(body, table, state, {.move = {heading.x, heading.z}}, level);
    for (const Refusal& refusal : decision.refusals) {
      SCOPED_TRACE("round " + std::to_string(round) + ": " + describe(refusal));
      seen.insert(refusal.check);
      if (refusal.check == Check::path || refusal.check == Check::distance) {
        // Only a tight place or a harder way than another row's stops a move that is within every limit.
        EXPECT_TRUE(decision.plan || layout.ceiling < unlimited || layout.space_behind < unlimited);
        continue;
      }
      const std::optional<float> truth = truth_of(refusal, layout);
      ASSERT_TRUE(truth);
      EXPECT_NEAR(refusal.measured, *truth, refusal.check == Check::angle ? 1 : 0.03);
      EXPECT_NE(refusal.measured, refusal.limit);
    }
  }
  for (const Check check : {Check::angle, Check::top, Check::gap, Check::height, Check::depth, Check::speed,
                            Check::width, Check::room, Check::headroom, Check::landing_room, Check::landing_floor})
    EXPECT_TRUE(seen.contains(check)) << name_of(check);
}

}  // namespace
}  // namespace traceur::testing
