// Checks that a Scene does what Traceur relies on. Call them from your own tests, on one thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "traceur/collision/scene.hpp"
#include "traceur/core/result.hpp"

namespace traceur {

/// Asks any level some thousands of questions, and fails with the first answer that contradicts another. It cannot
/// know what should be there.
Result<> check_scene(const Scene& scene);

/// One shape of a test body, in metres. Its own point `p` lies at `offset + rotation * (scale * p)` in the body.
struct TestPart {
  enum class Kind : std::uint8_t { box, sphere, capsule, cylinder, hull, mesh, height_field };
  /// The samples along each side of a height field. They are 1 m apart, and centred on its origin in X and Z.
  static constexpr int field_size = 16;

  Kind kind = Kind::box;
  /// Of a box. For the round kinds, `x` is the radius and `y` is half the straight part, which lies along Y.
  Vec3 half_size{0.0F};
  /// The corners of a hull.
  std::vector<Vec3> points;
  /// Of a height field, in rows along X.
  std::vector<float> heights;
  /// The surface, for every kind, anticlockwise from outside. An engine that lacks a kind may use these.
  std::vector<std::array<Vec3, 3>> triangles;
  /// The same along every axis for the round kinds.
  Vec3 scale{1.0F};
  Vec3 offset{0.0F};
  Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

/// What a check asks a TestStage to add.
struct TestBody {
  /// With several it is a compound.
  std::vector<TestPart> parts;
  BodyPlacement placement;
  /// It belongs in Scene::movable_bodies(). Without a mass, only TestStage::move() moves it.
  bool movable = false;
  /// Kilograms. A body that has any falls and slides in TestStage::simulate(), with a friction of about 0.5.
  float mass = 0;
  /// 1 or 2.
  std::uint32_t layers = 1;
  SurfaceTag surface = 0;
  bool climbable = true;
  /// It blocks nothing.
  bool sensor = false;
};

/// An empty world of your engine, and your Scene of it. After each call, the scene must show the change.
class TestStage {
 public:
  virtual ~TestStage() = default;

  virtual const Scene& scene() const = 0;
  /// Gives the id that the scene has for it; for a sensor, any.
  virtual Result<BodyId> add(const TestBody& body) = 0;
  virtual void remove(BodyId body) = 0;
  /// For a movable body without a mass.
  virtual void move(BodyId body, const BodyPlacement& placement) = 0;
  /// Adds a body, within 100 m of the origin, for each further kind of shape that your engine has, numbered from 0. It
  /// gives the error of one that the scene refuses, and nothing past the last.
  virtual std::optional<Result<BodyId>> add_other_shape(std::size_t /*number*/) { return std::nullopt; }
  /// Applies the pushes, and steps the physics under gravity. False says that there is none, and skips those checks.
  virtual bool simulate(std::span<const Push> /*pushes*/, float /*seconds*/) { return false; }
};

/// How one check went.
struct CheckReport {
  std::string name;
  bool skipped = false;
  /// What was wrong, and where; empty if nothing was.
  std::string fault;
};

/// Builds small levels of every kind of shape, each on a fresh stage, and queries them and plays on them. It starts
/// two threads if the scene says that it is thread safe.
std::vector<CheckReport> check_conformance(const std::function<std::unique_ptr<TestStage>()>& make_stage);

}  // namespace traceur
