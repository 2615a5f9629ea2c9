#include "traceur/core/debug_draw.hpp"

#include <utility>

namespace traceur {
namespace {

Vec3 any_square_to(Vec3 axis) { return unit_or(glm::cross(axis, world_up), {1, 0, 0}); }

// From `centre + from`, turning toward `centre + toward`.
void add_arc(DebugDraw& out, Point centre, Vec3 from, Vec3 toward, int degrees, Colour colour) {
  constexpr int step = 20;
  const auto at = [&](int angle) {
    const auto turned = static_cast<float>(angle);
    return centre + Point(from * cos_degrees(turned) + toward * sin_degrees(turned));
  };
  for (int angle = 0; angle < degrees; angle += step) out.line(at(angle), at(angle + step), colour);
}

}  // namespace

void DebugDraw::line(Point from, Point to, Colour colour) { lines.push_back({from, to, colour}); }

void DebugDraw::arrow(Point from, Point to, Colour colour) {
  constexpr float head_length = 0.08F;
  const Vec3 along = unit_or(Vec3(to - from), world_up);
  const Vec3 side = any_square_to(along);
  line(from, to, colour);
  for (const Vec3 barb : {side, -side, glm::cross(along, side), glm::cross(side, along)}) {
    line(to, to + Point((0.4F * barb - along) * head_length), colour);
  }
}

void DebugDraw::cross(Point place, float size, Colour colour) {
  for (const Point reach : {Point(size, 0, 0), Point(0, size, 0), Point(0, 0, size)}) {
    line(place - reach, place + reach, colour);
  }
}

void DebugDraw::capsule(const WorldCapsule& shape, Colour colour) {
  const Vec3 axis = unit_or(Vec3(shape.b - shape.a), world_up);
  const Vec3 side = any_square_to(axis) * shape.radius;
  const Vec3 front = glm::cross(axis, side);
  add_arc(*this, shape.a, side, front, 360, colour);
  add_arc(*this, shape.b, side, front, 360, colour);
  for (const Vec3 spoke : {side, front}) {
    add_arc(*this, shape.a, spoke, -axis * shape.radius, 180, colour);
    add_arc(*this, shape.b, spoke, axis * shape.radius, 180, colour);
    line(shape.a + Point(spoke), shape.b + Point(spoke), colour);
    line(shape.a - Point(spoke), shape.b - Point(spoke), colour);
  }
}

void DebugDraw::label(Point place, std::string text, Colour colour) {
  labels.push_back({place, std::move(text), colour});
}

void DebugDraw::clear() {
  lines.clear();
  labels.clear();
}

}  // namespace traceur
