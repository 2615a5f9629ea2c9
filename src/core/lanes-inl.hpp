// SIMD floats and 3D vectors, with one problem in each lane. Highway includes this once for each instruction set.
//
// Every lane does the same IEEE operations whatever its neighbours hold, and nothing is fused or approximated:
// that is why all instruction sets, and all orders of the problems, give the same bits.
#if defined(TRACEUR_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TRACEUR_LANES_INL
#undef TRACEUR_LANES_INL
#else
#define TRACEUR_LANES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <span>

#include "traceur/core/math.hpp"

// Forced inlining makes functions so large that Clang takes many minutes to sanitize them.
#if HWY_IS_ASAN
#undef HWY_INLINE
#define HWY_INLINE inline
#endif

HWY_BEFORE_NAMESPACE();
namespace traceur::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
inline constexpr std::size_t lanes = hn::MaxLanes(Tag());

struct Vectors {
  Floats x, y, z;
};

HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Vectors all(const Vec3& v) { return {all(v.x), all(v.y), all(v.z)}; }
HWY_INLINE bool none(Mask mask) { return hn::AllFalse(Tag(), mask); }
HWY_INLINE unsigned bits_of(Mask mask) {
  std::uint8_t bytes[8];
  hn::StoreMaskBits(Tag(), mask, bytes);
  return bytes[0];
}

HWY_INLINE Vectors add(const Vectors& a, const Vectors& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vectors sub(const Vectors& a, const Vectors& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vectors times(const Vectors& a, Floats s) { return {a.x * s, a.y * s, a.z * s}; }
HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Vectors choose(Mask mask, const Vectors& yes, const Vectors& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}
/// Finite even for 0, so that no lane ever holds a NaN, which instruction sets treat differently.
HWY_INLINE Floats reciprocal(Floats positive) { return all(1) / hn::Max(positive, all(1e-20F)); }

struct Floats4 {
  Floats x, y, z, w;
};

/// Swaps the rows and the columns of each 4 by 4 block.
HWY_INLINE Floats4 transposed(const Floats4& rows) {
#if HWY_TARGET == HWY_SCALAR
  return rows;
#else
  const Floats4 half{hn::InterleaveLower(Tag(), rows.x, rows.z), hn::InterleaveUpper(Tag(), rows.x, rows.z),
                     hn::InterleaveLower(Tag(), rows.y, rows.w), hn::InterleaveUpper(Tag(), rows.y, rows.w)};
  return {hn::InterleaveLower(Tag(), half.x, half.z), hn::InterleaveUpper(Tag(), half.x, half.z),
          hn::InterleaveLower(Tag(), half.y, half.w), hn::InterleaveUpper(Tag(), half.y, half.w)};
#endif
}

/// Room for a struct of vectors that is about to be filled. On ARM, GCC cannot compile such a struct's own constructor.
template <typename Wide>
union Unset {
  HWY_INLINE Unset() {}  // NOLINT(modernize-use-equals-default): that would be deleted
  Wide value;
};

/// Where each lane's record is. A record is at least four floats, and nothing else.
template <typename Record>
struct Records {
  /// The last job stands in for any that are lacking.
  template <typename Job>
  HWY_INLINE Records(std::span<const Job> jobs, Record* Job::*member) {
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < lanes; ++lane) at[lane] = jobs[std::min(lane, jobs.size() - 1)].*member;
  }
  HWY_INLINE explicit Records(std::span<Record> records) {
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < lanes; ++lane) at[lane] = &records[std::min(lane, records.size() - 1)];
  }

  /// `wide` has the layout of a record, with Floats for each float.
  template <typename Wide>
  HWY_INLINE void load(Wide& wide) const {
    constexpr std::size_t count = sizeof(Wide) / sizeof(Floats);
    for (std::size_t next = 0; next < count; next += 4) {
      const std::size_t first = std::min(next, count - 4);
      const Floats4 four = transposed({load_row(0, first), load_row(1, first), load_row(2, first), load_row(3, first)});
      float* into = reinterpret_cast<float*>(&wide) + first * lanes;
      hn::Store(four.x, Tag(), into);
      hn::Store(four.y, Tag(), into + lanes);
      hn::Store(four.z, Tag(), into + 2 * lanes);
      hn::Store(four.w, Tag(), into + 3 * lanes);
    }
  }

  template <typename Wide>
  HWY_INLINE void store(const Wide& wide) const {
    constexpr std::size_t count = sizeof(Wide) / sizeof(Floats);
    for (std::size_t next = 0; next < count; next += 4) {
      const std::size_t first = std::min(next, count - 4);
      const float* from = reinterpret_cast<const float*>(&wide) + first * lanes;
      const Floats4 four = transposed({hn::Load(Tag(), from), hn::Load(Tag(), from + lanes),
                                       hn::Load(Tag(), from + 2 * lanes), hn::Load(Tag(), from + 3 * lanes)});
      store_row<Tag>(four.x, 0, first);
      store_row<Tag>(four.y, 1, first);
      store_row<Tag>(four.z, 2, first);
      store_row<Tag>(four.w, 3, first);
    }
  }

  std::array<Record*, lanes> at;

 private:
  HWY_INLINE auto* floats_of(std::size_t lane) const {
    return reinterpret_cast<std::conditional_t<std::is_const_v<Record>, const float, float>*>(at[lane]);
  }

  // A row is four floats of one record, and with eight lanes, the same four of a second. With one lane it is a float.
  template <typename D = Tag>
  HWY_INLINE Floats load_row(std::size_t row, std::size_t first) const {
    if constexpr (hn::MaxLanes(D()) == 8) {
      const hn::Half<D> half;
      return Combine(D(), hn::LoadU(half, floats_of(row + 4) + first), hn::LoadU(half, floats_of(row) + first));
    } else {
      return hn::LoadU(D(), lanes == 4 ? floats_of(row) + first : floats_of(0) + first + row);
    }
  }

  template <typename D = Tag>
  HWY_INLINE void store_row(hn::Vec<D> values, std::size_t row, std::size_t first) const {
    if constexpr (hn::MaxLanes(D()) == 8) {
      const hn::Half<D> half;
      hn::StoreU(LowerHalf(half, values), half, floats_of(row) + first);
      hn::StoreU(UpperHalf(half, values), half, floats_of(row + 4) + first);
    } else {
      hn::StoreU(values, D(), lanes == 4 ? floats_of(row) + first : floats_of(0) + first + row);
    }
  }
};

}  // namespace traceur::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
