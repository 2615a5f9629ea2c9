// The functions of traceur/pose/rotation.hpp, with a rotation in each lane. Highway includes this once for each
// instruction set.
#if defined(TRACEUR_ROTATIONS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TRACEUR_ROTATIONS_INL
#undef TRACEUR_ROTATIONS_INL
#else
#define TRACEUR_ROTATIONS_INL
#endif

#include <cstddef>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace traceur::HWY_NAMESPACE {

using Quats = Floats4;
static_assert(offsetof(Quat, x) == 0 && offsetof(Quat, w) == 3 * sizeof(float));

struct Transforms {
  Vectors position;
  Quats rotation;
};

HWY_INLINE Quats identity() { return {all(0), all(0), all(0), all(1)}; }
HWY_INLINE Quats add(const Quats& a, const Quats& b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
HWY_INLINE Quats times(const Quats& q, Floats s) { return {q.x * s, q.y * s, q.z * s, q.w * s}; }
HWY_INLINE Floats dot(const Quats& a, const Quats& b) { return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w); }
HWY_INLINE Quats conjugate(const Quats& q) { return {hn::Neg(q.x), hn::Neg(q.y), hn::Neg(q.z), q.w}; }
HWY_INLINE Quats choose(Mask mask, const Quats& yes, const Quats& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z),
          hn::IfThenElse(mask, yes.w, no.w)};
}

/// `b`, and then `a`.
HWY_INLINE Quats times(const Quats& a, const Quats& b) {
  return {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
          (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

HWY_INLINE Vectors rotated(const Quats& q, const Vectors& v) {
  const Vectors axis{q.x, q.y, q.z};
  const Vectors across = times(cross(axis, v), all(2));
  return add(add(v, times(across, q.w)), cross(axis, across));
}

HWY_INLINE Floats length(const Vectors& v) { return hn::Sqrt(dot(v, v)); }
template <typename Wide>
HWY_INLINE Wide unit(const Wide& v) {
  return times(v, reciprocal(hn::Sqrt(dot(v, v))));
}
HWY_INLINE Vectors unit_or(const Vectors& v, const Vectors& fallback) {
  return choose(dot(v, v) > all(1e-16F), unit(v), fallback);
}
HWY_INLINE Vectors square_to(const Vectors& v, const Vectors& axis) { return sub(v, times(axis, dot(v, axis))); }

/// `share` of `q`, or of its negative: whichever is nearer to `other`.
HWY_INLINE Quats nearest_share(const Quats& q, const Quats& other, Floats share) {
  return times(q, hn::IfThenElse(dot(q, other) < all(0), hn::Neg(share), share));
}
HWY_INLINE Quats blend(const Quats& a, const Quats& b, float share) {
  return unit(add(times(a, all(1 - share)), nearest_share(b, a, all(share))));
}

HWY_INLINE Quats between(const Vectors& from, const Vectors& to, const Vectors& fallback_axis) {
  const Floats w = all(1) + dot(from, to);
  const Vectors axis = cross(from, to);
  return choose(w > all(1e-6F), unit(Quats{axis.x, axis.y, axis.z, w}),
                Quats{fallback_axis.x, fallback_axis.y, fallback_axis.z, all(0)});
}

/// Each of the four candidates is the rotation times four times one of its own parts. The longest is the most exact.
HWY_INLINE Quats from_axes(const Vectors& left, const Vectors& up) {
  const Vectors ahead = cross(left, up);
  const Vectors w{up.z - ahead.y, ahead.x - left.z, left.y - up.x};
  const Floats xy = left.y + up.x;
  const Floats xz = ahead.x + left.z;
  const Floats yz = up.z + ahead.y;
  const Quats by_x{(all(1) + left.x) - (up.y + ahead.z), xy, xz, w.x};
  const Quats by_y{xy, (all(1) + up.y) - (left.x + ahead.z), yz, w.y};
  const Quats by_z{xz, yz, (all(1) + ahead.z) - (left.x + up.y), w.z};
  const Quats by_w{w.x, w.y, w.z, (all(1) + left.x) + (up.y + ahead.z)};
  return unit(choose(hn::Max(by_y.y, by_z.z) > hn::Max(by_w.w, by_x.x), choose(by_z.z > by_y.y, by_z, by_y),
                     choose(by_x.x > by_w.w, by_x, by_w)));
}

}  // namespace traceur::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
