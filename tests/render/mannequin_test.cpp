#include "traceur/pose/mannequin.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace traceur {
namespace {

using Place = std::array<float, 3>;
Place place_of(Vec3 v) { return {v.x, v.y, v.z}; }

Bone main_bone(const SkinnedMesh::Vertex& vertex) {
  return static_cast<Bone>(vertex.joints[std::ranges::max_element(vertex.weights) - vertex.weights.begin()]);
}

Box bounds_of(const SkinnedMesh& mesh, const std::set<Bone>& bones) {
  Box box{Point(9.0), Point(-9.0)};
  for (const SkinnedMesh::Vertex& vertex : mesh.vertices) {
    if (!bones.empty() && !bones.contains(main_bone(vertex))) continue;
    box = {glm::min(box.low, Point(vertex.position)), glm::max(box.high, Point(vertex.position))};
  }
  return box;
}

TEST(MannequinMesh, IsClosedAndFacesOutward) {
  const SkinnedMesh mesh = mannequin_mesh();
  EXPECT_GT(mesh.indices.size() / 3, 3000U);
  EXPECT_LE(mesh.indices.size() / 3, 12000U);
  std::map<std::pair<Place, Place>, int> edges;
  float volume = 0;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return mesh.vertices.at(mesh.indices[first + i % 3]); };
    const Vec3 area = glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
    volume += glm::dot(area, corner(0).position) / 6;
    for (std::size_t i = 0; i < 3; ++i) {
      ++edges[{place_of(corner(i).position), place_of(corner(i + 1).position)}];
      ASSERT_NEAR(glm::length(corner(i).normal), 1, 1e-5);
      ASSERT_GT(glm::dot(area, corner(i).normal), 0) << "at height " << corner(i).position.y;
    }
  }
  for (const auto& [edge, count] : edges) {
    ASSERT_EQ(count, 1);
    ASSERT_TRUE(edges.contains({edge.second, edge.first}));
  }
  // An athlete's 75 litres or so, and the overlap of the shells.
  EXPECT_GT(volume, 0.06F);
  EXPECT_LT(volume, 0.10F);
}

TEST(MannequinMesh, FitsItsSkeleton) {
  const SkinnedMesh mesh = mannequin_mesh();
  const Skeleton skeleton = mannequin_skeleton();
  EXPECT_NEAR(bounds_of(mesh, {}).high.y, skeleton.height, 1e-3);
  EXPECT_NEAR(bounds_of(mesh, {}).low.y, 0, 1e-3);
  const auto rest = [&](Bone bone) { return skeleton.rest[static_cast<std::size_t>(bone)]; };
  const Box foot = bounds_of(mesh, {Bone::foot_l, Bone::toes_l});
  EXPECT_NEAR(foot.low.z, (rest(Bone::foot_l) + skeleton.heel).z, 1e-3);
  EXPECT_NEAR(foot.high.z, (rest(Bone::toes_l) + skeleton.toe).z, 1e-3);
  const Box head = bounds_of(mesh, {Bone::head});
  EXPECT_LT(glm::distance(Vec3(0.5 * (head.low + head.high)), rest(Bone::head) + skeleton.head_centre), 0.02F);

  for (const SkinnedMesh::Vertex& vertex : mesh.vertices) {
    ASSERT_NEAR(std::reduce(vertex.weights.begin(), vertex.weights.end()), 1, 1e-6);
    for (std::size_t i = 0; i < vertex.joints.size(); ++i) {
      ASSERT_LT(vertex.joints[i], bone_count);
      ASSERT_GE(vertex.weights[i], 0);
      ASSERT_TRUE(vertex.weights[i] == 0 || glm::distance(vertex.position, skeleton.rest[vertex.joints[i]]) < 0.45F);
    }
  }
}

TEST(MannequinMesh, IsTheSameOnBothSides) {
  const SkinnedMesh mesh = mannequin_mesh();
  const Skeleton skeleton = mannequin_skeleton();
  const auto mirrors = [](Vec3 a, Vec3 b) { return glm::distance(a, {-b.x, b.y, b.z}) < 1e-4F; };
  const auto anchor = [&](const SkinnedMesh::Vertex& vertex) {
    return skeleton.rest[static_cast<std::size_t>(main_bone(vertex))];
  };
  for (const SkinnedMesh::Vertex& vertex : mesh.vertices) {
    ASSERT_TRUE(std::ranges::any_of(mesh.vertices,
                                    [&](const SkinnedMesh::Vertex& other) {
                                      return other.colour == vertex.colour &&
                                             mirrors(vertex.position, other.position) &&
                                             mirrors(vertex.normal, other.normal) &&
                                             mirrors(anchor(vertex), anchor(other));
                                    }))
        << "at height " << vertex.position.y;
  }
}

}  // namespace
}  // namespace traceur
