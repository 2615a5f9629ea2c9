#include "traceur/backends/mesh_scene.hpp"

#include "traceur/collision/boxes.hpp"

namespace traceur {

void Mesh::add_triangle(Point a, Point b, Point c, SurfaceTag surface) {
  const auto first = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), {a, b, c});
  surfaces.resize(triangles.size());
  surfaces.push_back(surface);
  triangles.push_back({first, first + 1, first + 2});
}

void Mesh::add_quad(Point a, Point b, Point c, Point d, SurfaceTag surface) {
  add_triangle(a, b, c, surface);
  add_triangle(a, c, d, surface);
}

void Mesh::add_box(const Box& box, SurfaceTag surface) {
  // Bits 0, 1 and 2 of a corner's number choose the high x, y and z. Faces are anticlockwise from outside.
  const auto corner = [&box](int number) {
    return Point((number & 1) != 0 ? box.high.x : box.low.x, (number & 2) != 0 ? box.high.y : box.low.y,
                 (number & 4) != 0 ? box.high.z : box.low.z);
  };
  constexpr std::array<std::array<int, 4>, 6> faces{
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  for (const auto& [a, b, c, d] : faces) add_quad(corner(a), corner(b), corner(c), corner(d), surface);
}

void Mesh::add(const Mesh& part, const BodyPlacement& placement, Vec3 scale) {
  const auto first = static_cast<std::uint32_t>(vertices.size());
  const glm::dmat3 rotation = matrix_of(placement);
  const bool mirrors = scale.x * scale.y * scale.z < 0;
  for (const Point& vertex : part.vertices) vertices.push_back(placement.position + rotation * (vertex * Point(scale)));
  surfaces.resize(triangles.size());
  surfaces.insert(surfaces.end(), part.surfaces.begin(), part.surfaces.end());
  for (const auto& [a, b, c] : part.triangles) {
    triangles.push_back({first + a, first + (mirrors ? c : b), first + (mirrors ? b : c)});
  }
  surfaces.resize(triangles.size());
}

}  // namespace traceur
