// The surfaces of one world.
#pragma once

#include "traceur/core/memory.hpp"
#include "traceur/motion/controller.hpp"
#include "traceur/movement/surface.hpp"

namespace traceur {

struct SurfaceSet {
  /// Fails, and changes nothing, if one is not valid or is given twice.
  Result<> assign(std::span<const SurfaceDef> surfaces);
  /// Null for plain ground.
  const SurfaceDef* find(const Source& source) const;
  /// Metres a second along the ground there.
  Vec3 belt_at(const Source& source, Vec3 normal) const;

  /// In order of tag; and then of body, with the one for all bodies last.
  Vector<SurfaceDef> all;
};

}  // namespace traceur
