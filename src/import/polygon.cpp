// Polygon triangulation. GLU's sweep-line tessellator takes any outline, with no need of a GL context.
#include <GL/glu.h>
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <memory>

#include "import/readers.hpp"

namespace traceur::io {
namespace {

// The tessellator's time grows with them, and a real polygon has a handful at most.
constexpr std::size_t max_crossings = 10000;

struct Corner {
  /// From the polygon's first corner, which keeps a distant polygon exact.
  Point offset;
  std::uint32_t vertex;
};

struct Tessellation {
  const Model& model;
  Primitive& primitive;
  Point origin;
  std::deque<Corner> corners;
  std::size_t crossings = 0;
  std::vector<std::uint32_t> emitted;
};

void GLAPIENTRY emit(const Corner* corner, Tessellation* job) { job->emitted.push_back(corner->vertex); }

// Where corners coincide, or edges cross.
void GLAPIENTRY combine(const double* place, Corner** sources, const float* /*weights*/, Corner** out,
                        Tessellation* job) {
  Primitive& primitive = job->primitive;
  *out = sources[0];
  if (sources[2] == nullptr) return;
  if (++job->crossings > max_crossings) {
    refuse(job->model.file, 0, fmt::format("a face crosses itself more than {} times", max_crossings));
  }
  if (!primitive.influences.empty()) return;  // no joint would move a new vertex
  const Point offset(place[0], place[1], place[2]);
  *out = &job->corners.emplace_back(Corner{offset, static_cast<std::uint32_t>(primitive.positions.size())});
  primitive.positions.push_back(job->origin + offset);
  const auto copy = [&](auto& values) {
    if (!values.empty()) values.push_back(values[sources[0]->vertex]);
  };
  copy(primitive.normals);
  copy(primitive.colours);
  copy(primitive.uvs);
}

// With a callback for these, it emits plain triangles in place of fans and strips.
void GLAPIENTRY ignore_edge_flag(GLboolean /*flag*/) {}

void tessellate(const Model& model, std::span<const std::uint32_t> corners, Point normal, Primitive& primitive) {
  Tessellation job{model, primitive, primitive.positions[corners[0]]};
  const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> glu(gluNewTess(), gluDeleteTess);
  if (!glu) throw std::bad_alloc();
  using Callback = void(GLAPIENTRY*)();
  gluTessCallback(glu.get(), GLU_TESS_VERTEX_DATA, reinterpret_cast<Callback>(emit));
  gluTessCallback(glu.get(), GLU_TESS_COMBINE_DATA, reinterpret_cast<Callback>(combine));
  gluTessCallback(glu.get(), GLU_TESS_EDGE_FLAG, reinterpret_cast<Callback>(ignore_edge_flag));
  gluTessNormal(glu.get(), normal.x, normal.y, normal.z);
  gluTessBeginPolygon(glu.get(), &job);
  gluTessBeginContour(glu.get());
  for (const std::uint32_t vertex : corners) {
    Corner& corner = job.corners.emplace_back(Corner{primitive.positions[vertex] - job.origin, vertex});
    gluTessVertex(glu.get(), &corner.offset.x, &corner);
  }
  gluTessEndContour(glu.get());
  gluTessEndPolygon(glu.get());
  for (std::size_t i = 2; i < job.emitted.size(); i += 3) {
    primitive.triangles.push_back({job.emitted[i - 2], job.emitted[i - 1], job.emitted[i]});
  }
}

}  // namespace

void add_polygon(const Model& model, std::span<const std::uint32_t> corners, Primitive& primitive) {
  const auto fan_normal = [&](std::size_t i) {
    const Point first = primitive.positions[corners[0]];
    return glm::cross(primitive.positions[corners[i - 1]] - first, primitive.positions[corners[i]] - first);
  };
  Point normal(0.0);
  for (std::size_t i = 2; i < corners.size(); ++i) normal += fan_normal(i);
  // A fan covers the polygon exactly unless one of its triangles is turned over.
  for (std::size_t i = 2; i < corners.size() && is_finite(normal); ++i) {
    if (glm::dot(fan_normal(i), normal) < 0) return tessellate(model, corners, normal, primitive);
  }
  for (std::size_t i = 2; i < corners.size(); ++i) {
    primitive.triangles.push_back({corners[0], corners[i - 1], corners[i]});
  }
}

}  // namespace traceur::io
