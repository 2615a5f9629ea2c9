#include "movement/markup/surfaces.hpp"

#include <algorithm>
#include <tuple>

namespace traceur {

Result<> validate(const SurfaceDef& surface) {
  return check_range("friction", surface.friction, 0, 10, "")
      .and_then([&] { return check_range("speed", surface.speed, 0, 10, ""); })
      .and_then([&] { return check_range("belt", glm::length(surface.belt), 0, 100, "m/s"); });
}

Result<> SurfaceSet::assign(std::span<const SurfaceDef> surfaces) {
  if (surfaces.size() > SurfaceDef::max_count)
    return fail("a world has " + std::to_string(SurfaceDef::max_count) + " surfaces at most");
  const auto title = [](const SurfaceDef& surface) { return "the surface with tag " + std::to_string(surface.tag); };
  for (const SurfaceDef& surface : surfaces) {
    if (Result<> checked = validate(surface); !checked) return fail(title(surface) + ": " + checked.error().message);
  }
  const auto key = [](const SurfaceDef& it) { return std::tuple(it.tag, !it.body, it.body.index, it.body.generation); };
  Vector<SurfaceDef> sorted(surfaces.begin(), surfaces.end(), all.get_allocator());
  std::ranges::sort(sorted, {}, key);
  if (const auto twice = std::ranges::adjacent_find(sorted, {}, key); twice != sorted.end())
    return fail(title(*twice) + " is given twice");
  all = std::move(sorted);
  return {};
}

const SurfaceDef* SurfaceSet::find(const Source& source) const {
  for (auto one = std::ranges::lower_bound(all, source.surface, {}, &SurfaceDef::tag);
       one != all.end() && one->tag == source.surface; ++one) {
    if (!one->body || one->body == source.body) return &*one;
  }
  return nullptr;
}

Vec3 SurfaceSet::belt_at(const Source& source, Vec3 normal) const {
  const SurfaceDef* surface = find(source);
  if (surface == nullptr) return Vec3(0.0F);
  return unit_or(surface->belt - normal * glm::dot(surface->belt, normal), Vec3(0.0F)) * glm::length(surface->belt);
}

}  // namespace traceur
