#include "movement/markup/markup.hpp"

namespace traceur {

std::optional<Point> forbidden_place(const VolumeSet& volumes, const Plan& plan, const Capsule& shape) {
  if (volumes.size() == 0) return std::nullopt;
  for (const Waypoint& point : plan.path) {
    const Point feet = plan.origin + Point(point.position);
    bool forbidden = false;
    volumes.for_each_touching({feet + Point(shape.a), feet + Point(shape.b), shape.radius}, [&](const Volume& volume) {
      forbidden = forbidden || volume.def.type == no_traversal_volume;
    });
    if (forbidden) return feet;
  }
  return std::nullopt;
}

}  // namespace traceur
