// What the checks share.
#pragma once

#include "traceur/backends/conformance.hpp"
#include "traceur/core/random.hpp"

namespace traceur::conformance {

/// One check on its own stage. The first fault is the one that is reported.
class Run {
 public:
  Run(TestStage& on, CheckReport& report) : stage(on), scene(on.scene()), report_(report) {}

  bool expect(bool holds, const std::string& fault);
  bool expect(const Result<>& result) { return expect(result.has_value(), result ? "" : result.error().message); }
  void skip() { report_.skipped = true; }
  bool stopped() const { return report_.skipped || !report_.fault.empty(); }
  BodyId add(const TestBody& body);

  TestStage& stage;
  const Scene& scene;

 private:
  CheckReport& report_;
};

struct NamedCheck {
  std::string name;
  std::function<void(Run&)> run;
};

/// Those with a character, in playing.cpp.
std::vector<NamedCheck> playing_checks();

/// About a metre across; a mesh and a height field are larger.
TestPart sample_part(TestPart::Kind kind);
TestPart box_part(Vec3 half_size);
TestBody box_body(const Box& box);
/// In the world.
std::vector<std::array<Point, 3>> triangles_of(const TestBody& body);

std::vector<SceneTriangle> triangles_in(const Scene& scene, const Box& box, Point origin, Filter filter = {});
Point point_in(const Box& box, Random& random);

}  // namespace traceur::conformance
