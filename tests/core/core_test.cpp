#include <gtest/gtest.h>

#include <numbers>

#include "traceur/core/debug_draw.hpp"
#include "traceur/core/inline_list.hpp"
#include "traceur/core/random.hpp"
#include "traceur/core/setting.hpp"
#include "traceur/core/text.hpp"

namespace traceur {
namespace {

constexpr double radians = std::numbers::pi / 180;

TEST(Trigonometry, AgreesWithTheCLibrary) {
  for (int i = -2000; i <= 2000; ++i) {
    const float angle = 0.37F * static_cast<float>(i);
    EXPECT_NEAR(sin_degrees(angle), std::sin(angle * radians), 1e-7);
    EXPECT_NEAR(cos_degrees(angle), std::cos(angle * radians), 1e-7);
    EXPECT_NEAR(wrap_degrees(yaw_of(direction_of_yaw(angle)) - wrap_degrees(angle)), 0, 1e-4);
  }
  EXPECT_FLOAT_EQ(acos_degrees(0.5F), 60);
  EXPECT_FLOAT_EQ(tan_degrees(45), 1);
}

TEST(Trigonometry, IsExactOnTheAxes) {
  EXPECT_EQ(direction_of_yaw(0), Vec3(0, 0, 1));
  EXPECT_EQ(direction_of_yaw(90), Vec3(1, 0, 0));
  EXPECT_EQ(direction_of_yaw(180), Vec3(0, 0, -1));
  EXPECT_EQ(atan2_degrees(0, 0), 0);
  EXPECT_EQ(wrap_degrees(540), -180);
}

TEST(Frames, PutPositiveXOnTheLeft) {
  const Vec3 east = direction_of_yaw(90);
  EXPECT_EQ(from_frame(east, {1, 2, 3}), Vec3(3, 2, -1));
  EXPECT_EQ(into_frame(east, {3, 2, -1}), Vec3(1, 2, 3));
}

TEST(Random, GivesThePublishedSplitMixSequence) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xE220A8397B1DCDAFU);
  EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4U);
}

TEST(Name, IsCutAtItsLimit) {
  const std::string text(40, 'x');
  EXPECT_FALSE(Name::fits(text));
  EXPECT_EQ(Name(text).view(), text.substr(0, Name::max_size));
}

TEST(InlineList, RefusesMoreThanItsCapacity) {
  InlineList<int, 1> list;
  EXPECT_TRUE(list.push_back(4));
  EXPECT_FALSE(list.push_back(5));
  EXPECT_EQ(list.back(), 4);
}

TEST(Text, NamesTheKeyTheValueAndTheLimits) {
  EXPECT_EQ(check_range("radius", -1, 0.05F, 5, "m").error().message, "radius is -1, and must be from 0.05 to 5 m");
  EXPECT_FALSE(check_range("radius", std::nanf(""), 0, 5, "m"));
  EXPECT_EQ(point_text({-0.001, 1.5, -2}), "(0.00, 1.50, -2.00)");
}

TEST(Text, FixedHasEveryDigitAndNamesWhatIsNoNumber) {
  EXPECT_EQ(fixed_text(-12.5, 0), "-12");
  EXPECT_EQ(fixed_text(0.125, 4), "0.1250");
  EXPECT_EQ(fixed_text(-std::numeric_limits<double>::max()).size(), 313U);
  EXPECT_EQ(fixed_text(-std::numeric_limits<double>::infinity()), "-inf");
  EXPECT_EQ(fixed_text(std::nan("")), "nan");
}

TEST(DebugDraw, OutlinesACapsuleOnItsSurface) {
  DebugDraw draw;
  draw.capsule({{0, 1, 0}, {0, 2, 0}, 0.5F}, 0);
  ASSERT_FALSE(draw.lines.empty());
  for (const DebugDraw::Line& line : draw.lines) {
    EXPECT_NEAR(glm::distance(line.to, Point(0, glm::clamp(line.to.y, 1.0, 2.0), 0)), 0.5, 1e-6);
  }
}

}  // namespace
}  // namespace traceur
