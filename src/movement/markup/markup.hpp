// What a game has added to a world's level: paths, volumes and surfaces. A snapshot copies it.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "movement/markup/surfaces.hpp"
#include "movement/markup/volume_set.hpp"
#include "movement/path/path_run.hpp"
#include "traceur/core/memory.hpp"
#include "traceur/traversal/planner.hpp"

namespace traceur {

struct Markup {
  struct Slot {
    /// Its generation stays when the path is removed, so that the next one's differs.
    PathId id;
    /// Null once it is removed.
    std::shared_ptr<const Path> path;
    /// An index into `kinds`.
    std::size_t kind = 0;
    /// None for a path that rides on a body.
    std::array<VolumeId, 2> entries;
  };

  explicit Markup(Allocator* host = nullptr)
      : kinds(host),
        paths(host),
        vacancies(host),
        carried_paths(host),
        volumes(host),
        surfaces{Vector<SurfaceDef>(host)} {}

  Vector<std::shared_ptr<const PathKind>> kinds;
  Vector<Slot> paths;
  /// Places in `paths` to reuse.
  Vector<std::uint32_t> vacancies;
  /// The places of those that ride on bodies, in order.
  Vector<std::uint32_t> carried_paths;
  VolumeSet volumes;
  SurfaceSet surfaces;
};

/// Where a body of `shape` that follows `plan` first touches a `no_traversal` volume.
std::optional<Point> forbidden_place(const VolumeSet& volumes, const Plan& plan, const Capsule& shape);

}  // namespace traceur
