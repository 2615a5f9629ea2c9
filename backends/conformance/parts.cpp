// The shapes that the checks are made of.
#include <algorithm>

#include "conformance/checks.hpp"
#include "host/shapes.hpp"
#include "traceur/collision/boxes.hpp"

namespace traceur::conformance {
namespace {

// Metres.
constexpr double fine = 0.004;

TestPart with_facets(TestPart part, const Facets& facets) {
  for (const auto& [a, b, c] : facets) part.triangles.push_back({Vec3(a), Vec3(b), Vec3(c)});
  return part;
}

// A box whose top is smaller, and off centre, so that its centre of mass is not its origin.
TestPart hull_part() {
  Facets facets = box_facets({0.7, 0.5, 0.6});
  TestPart part{TestPart::Kind::hull};
  for (Facet& facet : facets) {
    for (Point& corner : facet) {
      if (corner.y > 0) corner = {corner.x / 2 + 0.2, 0.8, corner.z / 2};
      if (std::ranges::find(part.points, Vec3(corner)) == part.points.end()) part.points.emplace_back(corner);
    }
  }
  return with_facets(part, facets);
}

// Every cell is flat, so it does not matter along which diagonal an engine cuts it.
TestPart field_part(TestPart::Kind kind) {
  constexpr int size = TestPart::field_size;
  const auto sample = [](int x, int z) {
    const double middle = (size - 1) / 2.0;
    return Point(x - middle, 0.125 * (x * x % 5) + 0.0625 * z, z - middle);
  };
  TestPart part{kind};
  Facets facets;
  for (int z = 0; z < size; ++z) {
    for (int x = 0; x < size; ++x) {
      if (kind == TestPart::Kind::height_field) part.heights.push_back(static_cast<float>(sample(x, z).y));
      if (x == 0 || z == 0) continue;
      facets.push_back({sample(x - 1, z - 1), sample(x - 1, z), sample(x, z)});
      facets.push_back({sample(x - 1, z - 1), sample(x, z), sample(x, z - 1)});
    }
  }
  return with_facets(part, facets);
}

}  // namespace

TestPart box_part(Vec3 half_size) { return with_facets({TestPart::Kind::box, half_size}, box_facets(half_size)); }

TestPart sample_part(TestPart::Kind kind) {
  switch (kind) {
    case TestPart::Kind::box:
      return box_part({0.5F, 0.3F, 0.8F});
    case TestPart::Kind::sphere:
      return with_facets({kind, {0.7F, 0, 0.7F}}, capsule_facets(0.7, 0, fine));
    case TestPart::Kind::capsule:
      return with_facets({kind, {0.4F, 0.6F, 0.4F}}, capsule_facets(0.4, 0.6, fine));
    case TestPart::Kind::cylinder:
      return with_facets({kind, {0.9F, 0.5F, 0.9F}}, cone_facets(-0.5, 0.9, 0.5, 0.9, fine));
    case TestPart::Kind::hull:
      return hull_part();
    default:
      return field_part(kind);
  }
}

TestBody box_body(const Box& box) {
  return {{box_part(Vec3(box.high - box.low) / 2.0F)}, {(box.low + box.high) / 2.0}};
}

std::vector<std::array<Point, 3>> triangles_of(const TestBody& body) {
  std::vector<std::array<Point, 3>> all;
  const glm::dmat3 rotation = matrix_of(body.placement);
  for (const TestPart& part : body.parts) {
    const auto place = [&](Vec3 corner) {
      return body.placement.position + rotation * Point(part.offset + part.rotation * (part.scale * corner));
    };
    for (const auto& [a, b, c] : part.triangles) all.push_back({place(a), place(b), place(c)});
  }
  return all;
}

}  // namespace traceur::conformance
