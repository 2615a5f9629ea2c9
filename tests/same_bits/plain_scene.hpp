// A Scene of boxes that needs no library.
#pragma once

#include <vector>

#include "traceur/collision/scene.hpp"

namespace traceur::testing {

class PlainScene final : public Scene {
 public:
  /// `box` is in the body's own frame. Returns its place among those added.
  std::size_t add(const Box& box, const BodyPlacement& placement = {}, bool movable = false) {
    bodies_.push_back({box, movable});
    place(bodies_.size() - 1, placement);
    ++revision_;
    return bodies_.size() - 1;
  }

  void place(std::size_t index, const BodyPlacement& placement) {
    Body& body = bodies_[index];
    body.placement = placement;
    for (unsigned corner = 0; corner < 8; ++corner) {
      const auto side = [&](int axis) { return (corner >> axis & 1U) != 0 ? body.box.high[axis] : body.box.low[axis]; };
      const Point point = placement.position + glm::dquat(placement.rotation) * Point(side(0), side(1), side(2));
      body.corners[corner] = point;
      body.bounds = corner == 0 ? Box{point, point} : joined(body.bounds, {point, point});
    }
    movable_.clear();
    for (std::uint32_t i = 0; i < bodies_.size(); ++i) {
      if (bodies_[i].movable) movable_.push_back({{i, 1}, bodies_[i].placement, bodies_[i].bounds});
    }
  }

  /// For one that is not movable.
  void set_present(std::size_t index, bool present) {
    if (bodies_[index].present != present) ++revision_;
    bodies_[index].present = present;
  }

  void find_triangles(const Box& box, Point origin, Filter, TriangleSink& sink) const override {
    // The corners of each side, anticlockwise from outside.
    constexpr std::array<std::array<std::size_t, 4>, 6> sides{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    for (std::uint32_t i = 0; i < bodies_.size(); ++i) {
      const Body& body = bodies_[i];
      if (!body.present || !overlap(body.bounds, box)) continue;
      std::array<SceneTriangle, 12> triangles;
      for (std::uint32_t number = 0; number < triangles.size(); ++number) {
        const auto corner = [&](std::size_t which) { return Vec3(body.corners[sides[number / 2][which]] - origin); };
        triangles[number] = {{corner(0), corner(1 + number % 2), corner(2 + number % 2)}, {{i, 1}, number}};
      }
      if (!sink.take(triangles)) return;
    }
  }

  Box bounds() const override { return {Point(-40, -2, -40), Point(40, 10, 40)}; }
  std::uint64_t revision() const override { return revision_; }
  std::span<const MovableBody> movable_bodies() const override { return movable_; }

 private:
  struct Body {
    Box box;
    bool movable = false;
    bool present = true;
    BodyPlacement placement;
    std::array<Point, 8> corners{};
    Box bounds;
  };

  std::vector<Body> bodies_;
  std::vector<MovableBody> movable_;
  std::uint64_t revision_ = 0;
};

}  // namespace traceur::testing
