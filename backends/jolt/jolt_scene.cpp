// One file, because Jolt's headers are slow to compile.
#include "traceur/backends/jolt_scene.hpp"

#include <Jolt/Jolt.h>  // must come before Jolt's other headers
//
#include <Jolt/Geometry/ConvexHullBuilder.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <utility>

#include "host/host_bodies.hpp"
#include "traceur/collision/boxes.hpp"

namespace traceur {
namespace {

template <typename Vector>
Point from_jolt(const Vector& v) {
  return {v.GetX(), v.GetY(), v.GetZ()};
}
Point from_jolt(const JPH::Float3& v) { return {v.x, v.y, v.z}; }
Quat from_jolt(JPH::Quat q) { return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()}; }
Box from_jolt(const JPH::AABox& box) { return {from_jolt(box.mMin), from_jolt(box.mMax)}; }
JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }
JPH::AABox to_jolt(const Box& box) { return {to_jolt(Vec3(box.low)), to_jolt(Vec3(box.high))}; }

BodyPlacement placement_of(const JPH::Body& body) {
  return {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())};
}

// Kilograms; 0 unless it is a dynamic rigid body.
float mass_of(const JPH::Body& body) {
  const float inverse = body.IsDynamic() && body.IsRigidBody() ? body.GetMotionProperties()->GetInverseMass() : 0;
  return inverse > 0 ? 1 / inverse : 0;
}

/// A shape without children, about its centre of mass.
class Leaf final : public HostMesh {
 public:
  explicit Leaf(const JPH::TransformedShape& leaf) : shape_(leaf.mShape), scale_(leaf.GetShapeScale()) {}

  void find(const MeshSearch& search) const override {
    for_each_triangle(search.box, [&](const Facet& facet) {
      search.offer(facet);
      return search.delivery.wants_more();
    });
  }

  Box bounds() const { return from_jolt(shape_->GetLocalBounds().Scaled(scale_)); }

  Facets facets() const {
    Facets all;
    for_each_triangle(widened(bounds(), 1), [&](const Facet& facet) {
      all.push_back(facet);
      return true;
    });
    return all;
  }

 private:
  template <typename Use>
  void for_each_triangle(const Box& box, const Use& use) const {
    // A hull stops at the first face that does not fit, and says nothing.
    constexpr int batch = JPH::ConvexHullShape::cMaxPointsInHull;
    JPH::Shape::GetTrianglesContext context;
    shape_->GetTrianglesStart(context, to_jolt(box), JPH::Vec3::sZero(), JPH::Quat::sIdentity(), scale_);
    std::array<JPH::Float3, std::size_t{3} * batch> corners;
    while (const int count = shape_->GetTrianglesNext(context, batch, corners.data())) {
      for (int i = 0; i < 3 * count; i += 3) {
        if (!use(Facet{from_jolt(corners[i]), from_jolt(corners[i + 1]), from_jolt(corners[i + 2])})) return;
      }
    }
  }

  JPH::RefConst<JPH::Shape> shape_;
  JPH::Vec3 scale_;
};

HullFaces jolt_hull(std::span<const Point> points) {
  // Metres within which points count as one plane.
  constexpr float tolerance = 1e-4F;
  JPH::ConvexHullBuilder::Positions positions;
  for (const Point& point : points) positions.push_back(to_jolt(Vec3(point)));
  JPH::ConvexHullBuilder builder(positions);
  const char* error = nullptr;
  if (builder.Initialize(INT_MAX, tolerance, error) != JPH::ConvexHullBuilder::EResult::Success) return {};
  HullFaces faces;
  for (const JPH::ConvexHullBuilder::Face* face : builder.GetFaces()) {
    std::vector<std::uint32_t>& corners = faces.emplace_back();
    for (const auto* edge = face->mFirstEdge; edge != face->mFirstEdge || corners.empty(); edge = edge->mNextEdge) {
      corners.push_back(edge->mStartIdx);
    }
  }
  return faces;
}

Facets convex_facets(const JPH::ConvexShape& shape, JPH::Vec3 scale) {
  JPH::ConvexShape::SupportBuffer buffer;
  const auto* own = shape.GetSupportFunction(JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer, scale);
  const Support support = [own](Point way) { return from_jolt(own->GetSupport(to_jolt(Vec3(way)))); };
  return hull_facets(surface_points({}, support, jolt_hull), jolt_hull);
}

// Jolt's own triangles for round shapes are too coarse: its cylinder has eight sides at any size.
Facets facets_of(const JPH::TransformedShape& leaf) {
  const JPH::Shape& shape = *leaf.mShape;
  const Point scale = from_jolt(leaf.GetShapeScale());
  const double width = std::abs(scale.x);
  const Box bounds = Leaf(leaf).bounds();
  switch (shape.GetSubType()) {
    case JPH::EShapeSubType::Sphere:
      return capsule_facets(width * static_cast<const JPH::SphereShape&>(shape).GetRadius(), 0);
    case JPH::EShapeSubType::Capsule: {
      const auto& capsule = static_cast<const JPH::CapsuleShape&>(shape);
      return capsule_facets(width * capsule.GetRadius(), width * capsule.GetHalfHeightOfCylinder());
    }
    case JPH::EShapeSubType::Cylinder: {
      const double radius = width * static_cast<const JPH::CylinderShape&>(shape).GetRadius();
      return cone_facets(bounds.low.y, radius, bounds.high.y, radius);
    }
    case JPH::EShapeSubType::TaperedCylinder: {
      const auto& cone = static_cast<const JPH::TaperedCylinderShape&>(shape);
      double bottom = width * cone.GetBottomRadius();
      double top = width * cone.GetTopRadius();
      if (scale.y < 0) std::swap(bottom, top);
      return cone_facets(bounds.low.y, bottom, bounds.high.y, top);
    }
    case JPH::EShapeSubType::Plane:
      return quartered(Leaf(leaf).facets(), 4);
    case JPH::EShapeSubType::Box:
    case JPH::EShapeSubType::Triangle:
    case JPH::EShapeSubType::ConvexHull:
      return Leaf(leaf).facets();
    default:
      return convex_facets(static_cast<const JPH::ConvexShape&>(shape), leaf.GetShapeScale());
  }
}

void read_shape(const void* address, Geometry& geometry) {
  const auto& shape = *static_cast<const JPH::Shape*>(address);
  if (shape.GetType() == JPH::EShapeType::SoftBody) {
    geometry.fault = "it is a soft body, and has no fixed triangles";
    return;
  }
  geometry.keep = std::make_shared<JPH::RefConst<JPH::Shape>>(&shape);
  const Point centre = from_jolt(shape.GetCenterOfMass());
  JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
  shape.CollectTransformedShapes(to_jolt(widened(from_jolt(shape.GetLocalBounds()), 1)), JPH::Vec3::sZero(),
                                 JPH::Quat::sIdentity(), JPH::Vec3::sReplicate(1), {}, leaves, {});
  for (const JPH::TransformedShape& leaf : leaves.mHits) {
    const Frame frame{matrix_of({.rotation = from_jolt(leaf.mShapeRotation)}),
                      centre + from_jolt(leaf.mShapePositionCOM)};
    const JPH::EShapeType type = leaf.mShape->GetType();
    if (type == JPH::EShapeType::Convex || type == JPH::EShapeType::Plane) {
      geometry.add(facets_of(leaf), frame);
    } else if (type != JPH::EShapeType::Empty) {
      geometry.add(std::make_unique<Leaf>(leaf), Leaf(leaf).bounds(), frame);
    }
  }
}

// Only a mutable compound changes at its address. One inside a static compound cannot move its parent's boxes.
std::uint64_t stamp_of(const JPH::Shape& shape) {
  if (shape.GetType() == JPH::EShapeType::Decorated) {
    return stamp_of(*static_cast<const JPH::DecoratedShape&>(shape).GetInnerShape());
  }
  if (shape.GetSubType() != JPH::EShapeSubType::MutableCompound) return 0;
  std::uint64_t hash = 1;
  for (const JPH::CompoundShape::SubShape& child : static_cast<const JPH::CompoundShape&>(shape).GetSubShapes()) {
    hash ^= std::bit_cast<std::uintptr_t>(child.mShape.GetPtr()) + stamp_of(*child.mShape);
    hash = hashed(hashed(hash, from_jolt(child.GetPositionCOM())), from_jolt(child.GetRotation().GetXYZ()));
  }
  return hash;
}

}  // namespace

struct JoltScene::State {
  const JPH::Body* find(const JPH::BodyID& id) const {
    const JPH::Body* body = id.IsInvalid() ? nullptr : system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    return body != nullptr && body->IsInBroadPhase() ? body : nullptr;
  }

  void look_at(const JPH::Body& body) {
    if (body.IsSensor()) return;
    const JPH::ObjectLayer layer = body.GetObjectLayer();
    const bool meets = !def.character_layer || system.GetObjectLayerPairFilter().ShouldCollide(
                                                   static_cast<JPH::ObjectLayer>(*def.character_layer), layer);
    BodyTraits traits{meets ? 1U << std::min<std::uint32_t>(layer, 31) : 0};
    if (def.describe) def.describe(body, traits);
    if (traits.layers == 0) return;
    sightings.push_back({id_of(body.GetID()),
                         {body.GetShape(), stamp_of(*body.GetShape())},
                         placement_of(body),
                         traits,
                         !body.IsStatic(),
                         traits.pushable ? mass_of(body) : 0});
  }

  JPH::PhysicsSystem& system;
  JoltSceneDef def;
  JPH::BodyIDVector ids;
  std::vector<Sighting> sightings;
};

JoltScene::JoltScene(JPH::PhysicsSystem& system, JoltSceneDef def)
    : HostScene(def.axes), state_(std::make_unique<State>(State{system, std::move(def)})) {}
JoltScene::~JoltScene() = default;

Result<> JoltScene::sync() {
  if (!JPH::VerifyJoltVersionID()) return fail("Traceur was compiled with other JPH_ definitions than Jolt itself");
  state_->sightings.clear();
  state_->system.GetBodies(state_->ids);
  for (const JPH::BodyID& id : state_->ids) {
    if (const JPH::Body* body = state_->find(id)) state_->look_at(*body);
  }
  return bodies_->update(state_->sightings, read_shape);
}

void JoltScene::sync_motion() {
  for (const MovableBody& known : bodies_->movable()) {
    if (const JPH::Body* body = state_->find(jolt_id_of(known.id))) bodies_->move(known.id, placement_of(*body));
  }
}

void JoltScene::reshaped(const JPH::BodyID& body) { bodies_->reshaped(id_of(body)); }

void JoltScene::apply(std::span<const Push> pushes) {
  for (const Push& wanted : pushes) {
    const JPH::Body* body = state_->find(jolt_id_of(wanted.body));
    if (body == nullptr || mass_of(*body) == 0) continue;
    const JPH::RVec3 centre = body->GetCenterOfMassPosition();
    const HostPush own = bodies_->in_host_axes(wanted, from_jolt(centre));
    const JPH::Vec3 arm = to_jolt(own.lever);
    const JPH::Vec3 turn = arm.Cross(to_jolt(own.push.direction));
    const float give = 1 / mass_of(*body) + turn.Dot(body->GetInverseInertia().Multiply3x3(turn));
    const Vec3 impulse = own.impulse(mass_of(*body), from_jolt(body->GetLinearVelocity()), 1 / give,
                                     from_jolt(body->GetPointVelocityCOM(arm)));
    if (impulse == Vec3(0.0F)) continue;
    state_->system.GetBodyInterface().AddImpulse(body->GetID(), to_jolt(impulse), centre + arm);
  }
}

BodyId JoltScene::id_of(const JPH::BodyID& body) {
  return body.IsInvalid() ? BodyId{} : BodyId{body.GetIndex(), body.GetSequenceNumber() + 1U};
}

JPH::BodyID JoltScene::jolt_id_of(BodyId id) {
  if (!id || id.index > JPH::BodyID::cMaxBodyIndex || id.generation > JPH::BodyID::cMaxSequenceNumber + 1U) return {};
  return JPH::BodyID(id.index, static_cast<JPH::uint8>(id.generation - 1));
}

}  // namespace traceur
