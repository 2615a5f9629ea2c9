#include "bullet/bullet_shapes.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btMultiSphereShape.h>
#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <LinearMath/btConvexHullComputer.h>

#include "traceur/collision/boxes.hpp"

namespace traceur {
namespace {

// Metres. A thinner margin round a convex shape is not worth its facets.
constexpr double least_margin = 0.002;

Frame frame_of(const btTransform& transform) {
  const btMatrix3x3& basis = transform.getBasis();
  return {{from_bullet(basis.getColumn(0)), from_bullet(basis.getColumn(1)), from_bullet(basis.getColumn(2))},
          from_bullet(transform.getOrigin())};
}

// Takes the Y axis to another.
Frame along(int axis) {
  Frame frame{glm::dmat3(0.0)};
  for (int column = 0; column < 3; ++column) frame.linear[column][(column + axis + 2) % 3] = 1;
  return frame;
}

Box bounds_of(const btCollisionShape& shape) {
  btVector3 low;
  btVector3 high;
  shape.getAabb(btTransform::getIdentity(), low, high);
  return {from_bullet(low), from_bullet(high)};
}

HullFaces bullet_hull(std::span<const Point> points) {
  if (points.empty()) return {};
  btConvexHullComputer computer;
  computer.compute(&points[0].x, sizeof(Point), static_cast<int>(points.size()), 0, 0);
  HullFaces faces(computer.faces.size());
  for (int face = 0; face < computer.faces.size(); ++face) {
    const btConvexHullComputer::Edge* first = &computer.edges[computer.faces[face]];
    for (const auto* edge = first; edge != first || faces[face].empty(); edge = edge->getNextEdgeOfFace()) {
      faces[face].push_back(computer.original_vertex_index[edge->getTargetVertex()]);
    }
  }
  return faces;
}

// Any convex shape is a core with a margin round it, and other bodies rest on the margin.
Facets convex_facets(const btConvexShape& shape) {
  const Support core = [&](Point way) {
    return from_bullet(shape.localGetSupportingVertexWithoutMargin(to_bullet(way)));
  };
  std::vector<Point> points;
  if (shape.isPolyhedral()) {
    const auto& polyhedron = static_cast<const btPolyhedralConvexShape&>(shape);
    for (int i = 0; i < polyhedron.getNumVertices(); ++i) {
      btVector3 vertex;
      polyhedron.getVertex(i, vertex);
      points.push_back(from_bullet(vertex));
    }
    // A btConvexTriangleMeshShape lists no vertices, and is known only by its support function.
    if (points.empty() && core(Point(1.0)) == core(Point(-1.0))) return {};
  }
  points = surface_points(std::move(points), core, bullet_hull);
  const double margin = shape.getMargin();
  if (margin >= least_margin) {
    const Support whole = [&](Point way) { return core(way) + way * margin; };
    points = surface_points(with_faces_moved_out(points, margin, bullet_hull), whole, bullet_hull);
  }
  return hull_facets(points, bullet_hull);
}

// For spheres that are stretched, Bullet gives a point of the surface that is not the furthest.
Facets multi_sphere_facets(const btMultiSphereShape& shape) {
  if (shape.getSphereCount() == 0) return {};
  const Point scale = from_bullet(shape.getLocalScaling());
  const Support support = [&](Point way) {
    const Point unscaled(unit_or(Vec3(way * scale), world_up));
    const auto on = [&](int i) {
      return scale * (from_bullet(shape.getSpherePosition(i)) + unscaled * double{shape.getSphereRadius(i)});
    };
    Point furthest = on(0);
    for (int i = 1; i < shape.getSphereCount(); ++i) {
      if (glm::dot(on(i) - furthest, way) > 0) furthest = on(i);
    }
    return furthest;
  };
  return hull_facets(surface_points({}, support, bullet_hull), bullet_hull);
}

Facets plane_facets(const btStaticPlaneShape& plane, double reach) {
  btVector3 first;
  btVector3 second;
  btPlaneSpace1(plane.getPlaneNormal(), first, second);
  const Point centre = from_bullet(plane.getPlaneNormal()) * double{plane.getPlaneConstant()};
  const Point u = from_bullet(first) * reach;
  const Point v = from_bullet(second) * reach;
  return quartered({{centre - u - v, centre + u - v, centre + u + v}, {centre - u - v, centre + u + v, centre - u + v}},
                   4);
}

// Bullet scales a mesh's corners and keeps their order, which turns a mirrored one inside out.
bool is_mirrored(const btConcaveShape& shape) {
  const btVector3& scale = shape.getLocalScaling();
  const bool wraps = shape.getShapeType() == SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE;
  return (scale.x() * scale.y() * scale.z() < 0) !=
         (wraps && is_mirrored(*static_cast<const btScaledBvhTriangleMeshShape&>(shape).getChildShape()));
}

template <typename Use>
void for_each_triangle(const btConcaveShape& shape, const Box& box, const Use& use) {
  struct Callback final : btTriangleCallback {
    Callback(const Use& with, bool turn_over) : use(with), mirrored(turn_over) {}
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
      use(Facet{from_bullet(corners[0]), from_bullet(corners[mirrored ? 2 : 1]),
                from_bullet(corners[mirrored ? 1 : 2])});
    }
    const Use& use;
    bool mirrored;
  } callback(use, is_mirrored(shape));
  shape.processAllTriangles(&callback, to_bullet(box.low), to_bullet(box.high));
}

class BulletMesh final : public HostMesh {
 public:
  explicit BulletMesh(const btConcaveShape& shape) : shape_(shape) {}

  void find(const MeshSearch& search) const override {
    for_each_triangle(shape_, search.box, [&](const Facet& facet) { search.offer(facet); });
  }

 private:
  const btConcaveShape& shape_;
};

struct Reader {
  void read(const btCollisionShape& shape, const Frame& frame) const {
    switch (shape.getShapeType()) {
      case EMPTY_SHAPE_PROXYTYPE:
        return;
      case BOX_SHAPE_PROXYTYPE:
        return geometry.add(
            box_facets(from_bullet(static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin().absolute())),
            frame);
      case SPHERE_SHAPE_PROXYTYPE:
        return geometry.add(capsule_facets(static_cast<const btSphereShape&>(shape).getRadius(), 0), frame);
      case CAPSULE_SHAPE_PROXYTYPE: {
        const auto& capsule = static_cast<const btCapsuleShape&>(shape);
        return geometry.add(capsule_facets(capsule.getRadius(), capsule.getHalfHeight()),
                            frame.after(along(capsule.getUpAxis())));
      }
      case CYLINDER_SHAPE_PROXYTYPE: {
        const auto& cylinder = static_cast<const btCylinderShape&>(shape);
        const double half = cylinder.getHalfExtentsWithMargin()[cylinder.getUpAxis()];
        return geometry.add(cone_facets(-half, cylinder.getRadius(), half, cylinder.getRadius()),
                            frame.after(along(cylinder.getUpAxis())));
      }
      case MULTI_SPHERE_SHAPE_PROXYTYPE:
        return geometry.add(multi_sphere_facets(static_cast<const btMultiSphereShape&>(shape)), frame);
      case STATIC_PLANE_PROXYTYPE:
        return geometry.add(plane_facets(static_cast<const btStaticPlaneShape&>(shape), plane_reach), frame);
      case COMPOUND_SHAPE_PROXYTYPE:
        return read_children(static_cast<const btCompoundShape&>(shape), frame);
      case GIMPACT_SHAPE_PROXYTYPE:
        return read_gimpact(static_cast<const btGImpactShapeInterface&>(shape), frame);
      case TRIANGLE_MESH_SHAPE_PROXYTYPE:
      case SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE:
      case MULTIMATERIAL_TRIANGLE_MESH_PROXYTYPE:
      case TERRAIN_SHAPE_PROXYTYPE:
        return geometry.add(std::make_unique<BulletMesh>(static_cast<const btConcaveShape&>(shape)), bounds_of(shape),
                            frame);
      default:
        if (shape.isConvex()) return geometry.add(convex_facets(static_cast<const btConvexShape&>(shape)), frame);
        if (shape.isConcave() && copy(static_cast<const btConcaveShape&>(shape), frame)) return;
        geometry.fault = std::string("its shape, ") + shape.getName() + ", has no fixed triangles";
    }
  }

  template <typename Compound>
  void read_children(const Compound& compound, const Frame& frame) const {
    for (int i = 0; i < compound.getNumChildShapes(); ++i) {
      read(*compound.getChildShape(i), frame.after(frame_of(compound.getChildTransform(i))));
    }
  }

  // A search of one of these writes to it, so it is copied.
  void read_gimpact(const btGImpactShapeInterface& shape, const Frame& frame) const {
    if (shape.getGImpactShapeType() == CONST_GIMPACT_COMPOUND_SHAPE) {
      read_children(shape, frame);
    } else if (!copy(shape, frame)) {
      geometry.fault = "its GImpact mesh is empty, or has had no updateBound()";
    }
  }

  bool copy(const btConcaveShape& shape, const Frame& frame) const {
    Facets facets;
    for_each_triangle(shape, widened(bounds_of(shape), 1), [&](const Facet& facet) { facets.push_back(facet); });
    geometry.add(facets, frame);
    return !facets.empty();
  }

  Geometry& geometry;
  double plane_reach;
};

}  // namespace

ShapeKey key_of(const btCollisionShape& shape) {
  // A soft body's box follows it about.
  if (shape.isSoftBody()) return {&shape, 0};
  const Box bounds = bounds_of(shape);
  std::uint64_t hash = hashed(hashed(shape.getShapeType(), bounds.low), bounds.high);
  hash = hashed(hash, from_bullet(shape.getLocalScaling()));
  if (!shape.isCompound()) return {&shape, hash};
  // Moving a child does not change a compound's revision.
  const auto& compound = static_cast<const btCompoundShape&>(shape);
  for (int i = 0; i < compound.getNumChildShapes(); ++i) {
    const Frame frame = frame_of(compound.getChildTransform(i));
    hash = hashed(hashed(hashed(hash, frame.shift), frame.linear[0]), frame.linear[1]);
    if (compound.getChildShape(i)->isCompound()) hash ^= key_of(*compound.getChildShape(i)).second;
  }
  return {&shape, hashed(hash, compound.getUpdateRevision())};
}

void read_shape(const btCollisionShape& shape, double plane_reach, Geometry& geometry) {
  Reader{geometry, plane_reach}.read(shape, {});
}

}  // namespace traceur
