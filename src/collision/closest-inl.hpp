// The closest points of a segment and each of several triangles. Highway includes this once for each instruction set.
#if defined(TRACEUR_CLOSEST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TRACEUR_CLOSEST_INL
#undef TRACEUR_CLOSEST_INL
#else
#define TRACEUR_CLOSEST_INL
#endif

#include "collision/kernels.hpp"
#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace traceur::HWY_NAMESPACE {

static_assert(block_size % lanes == 0);

HWY_INLINE Floats load(const Row& row, std::size_t column) { return hn::Load(Tag(), &row[column]); }
HWY_INLINE Vectors load(const Row* rows, std::size_t column) {
  return {load(rows[0], column), load(rows[1], column), load(rows[2], column)};
}
HWY_INLINE float least_of(Floats values) { return hn::GetLane(hn::MinOfLanes(Tag(), values)); }
HWY_INLINE float most_of(Floats values) { return hn::GetLane(hn::MaxOfLanes(Tag(), values)); }
HWY_INLINE Floats clamp01(Floats t) { return hn::Min(hn::Max(t, all(0)), all(1)); }

/// One triangle in each lane.
struct Triangles {
  HWY_INLINE Triangles(const TriangleBlock& block, std::size_t column)
      : corner{load(&block.rows[0], column), load(&block.rows[3], column), load(&block.rows[6], column)},
        edge{sub(corner[1], corner[0]), sub(corner[2], corner[1]), sub(corner[0], corner[2])},
        normal(load(&block.rows[TriangleBlock::normal_row], column)),
        offset(load(block.rows[TriangleBlock::offset_row], column)) {}

  HWY_INLINE Floats height_of(const Vectors& point) const { return dot(normal, point) - offset; }
  /// Positive on the inner side of an edge: the distance from it, times its length.
  HWY_INLINE Floats inwardness(int i, const Vectors& point) const {
    return dot(cross(normal, edge[i]), sub(point, corner[i]));
  }

  Vectors corner[3];
  Vectors edge[3];
  Vectors normal;
  Floats offset;
};

/// The direction of a capsule's segment, from its first end to its second.
struct Axis {
  HWY_INLINE explicit Axis(const Capsule& shape) : span(all(shape.b - shape.a)), inverse(reciprocal(dot(span, span))) {}
  Vectors span;
  Floats inverse;
};

struct Closest {
  Floats distance;
  /// Unit, from the triangle to the segment.
  Vectors normal;
  /// On the segment.
  Vectors point;
};

/// The way from an edge to the nearest point of the segment, and how far along the segment that is.
template <bool IsSphere>
HWY_INLINE Vectors from_edge(const Vectors& corner, const Vectors& edge, const Vectors& start, const Axis& axis,
                             Floats& along_axis) {
  const Vectors between = sub(start, corner);
  const Floats inverse_edge = reciprocal(dot(edge, edge));
  if constexpr (IsSphere) {
    along_axis = all(0);
    return sub(between, times(edge, clamp01(dot(edge, between) * inverse_edge)));
  } else {
    // Cross products stay exact for an edge that is almost parallel, where the usual determinant cancels.
    const Vectors common = cross(axis.span, edge);
    const Floats guess = clamp01(dot(cross(edge, between), common) * reciprocal(dot(common, common)));
    const Floats shared = dot(axis.span, edge);
    const Floats along_edge = clamp01((shared * guess + dot(edge, between)) * inverse_edge);
    const Vectors to_start = sub(between, times(edge, along_edge));
    along_axis = clamp01(hn::Neg(dot(axis.span, to_start)) * axis.inverse);
    return add(to_start, times(axis.span, along_axis));
  }
}

/// Only the lanes in `wanted` are sure to be right.
template <bool IsSphere>
HWY_INLINE Closest closest(const Triangles& triangles, const Vectors& start, const Axis& axis, Mask wanted) {
  // The point of the segment that is nearest to the plane is the answer, if it lies over the triangle.
  const Floats start_height = triangles.height_of(start);
  Floats middle_height = start_height;
  Floats height = hn::Abs(start_height);
  Vectors nearest = start;
  if constexpr (!IsSphere) {
    const Floats rise = dot(triangles.normal, axis.span);
    const Floats along = clamp01(hn::Neg(start_height * rise) * reciprocal(rise * rise));
    middle_height = start_height + rise * all(0.5F);
    height = hn::Abs(start_height + rise * along);
    nearest = add(start, times(axis.span, along));
  }
  const Vectors facing = times(triangles.normal, hn::IfThenElse(middle_height < all(0), all(-1), all(1)));
  const Mask over_face = hn::Min(hn::Min(triangles.inwardness(0, nearest), triangles.inwardness(1, nearest)),
                                 triangles.inwardness(2, nearest)) >= all(0);
  if (none(hn::AndNot(over_face, wanted))) return {height, facing, nearest};

  Floats along = all(0);
  Vectors away = from_edge<IsSphere>(triangles.corner[0], triangles.edge[0], start, axis, along);
  Floats squared = dot(away, away);
  for (int i = 1; i < 3; ++i) {
    Floats other_along = all(0);
    const Vectors other = from_edge<IsSphere>(triangles.corner[i], triangles.edge[i], start, axis, other_along);
    const Floats other_squared = dot(other, other);
    const Mask nearer = other_squared < squared;
    away = choose(nearer, other, away);
    along = hn::IfThenElse(nearer, other_along, along);
    squared = hn::Min(squared, other_squared);
  }
  const Floats distance = hn::Sqrt(squared);
  // No edge is nearer than the plane. One that seems so is rounding, which grows with the triangle.
  const Mask as_face = hn::Or(over_face, distance <= height + all(1e-6F));
  return {hn::IfThenElse(as_face, height, distance), choose(as_face, facing, times(away, reciprocal(distance))),
          choose(over_face, nearest, add(start, times(axis.span, along)))};
}

}  // namespace traceur::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
