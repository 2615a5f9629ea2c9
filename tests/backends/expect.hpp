// What the tests of every back end expect.
#pragma once

#include "traceur/backends/conformance.hpp"

namespace traceur::testing {

/// Runs the whole suite, and returns how many checks were skipped.
int expect_conformance(const std::function<std::unique_ptr<TestStage>()>& make_stage);
/// That of the first triangle below (x, 50, z); not a number if there is none.
double height_at(const Scene& scene, double x, double z, Filter filter = {});
/// That the scene holds one convex solid, which reaches `reach(direction)` metres along each unit vector, and whose
/// triangles face outward and leave no hole.
void expect_convex(const Scene& scene, const std::function<double(Vec3)>& reach);
/// That a crowd among the scene's bodies, near the origin, ends with the same bits with a second thread. Returns
/// whether the world used that thread.
bool expect_same_on_two_threads(const Scene& scene);

}  // namespace traceur::testing
