// The volumes that an actor is in.
#include <algorithm>

#include "world/actor.hpp"

namespace traceur {
namespace {

bool holds(const VolumeList& list, VolumeId id) { return std::ranges::find(list, id) != list.end(); }

WorldCapsule at(Point feet, const Capsule& shape) {
  return {feet + Point(shape.a), feet + Point(shape.b), shape.radius};
}

}  // namespace

void Actor::raise_volume(EventKind kind, const Volume& volume) {
  Event& event = raise(kind, volume.def.type);
  event.volume = volume.id;
  event.path = volume.path;
}

void Actor::sense_volumes(Point from) {
  const VolumeSet& volumes = simulation_.state.markup.volumes;
  const WorldCapsule capsule = at(motion_.position, state_.shape);
  VolumeList inside;
  for (const VolumeId id : state_.volumes) {
    const Volume& volume = *volumes.find(id);
    if (!state_.dead && touches(volume, capsule)) {
      inside.push_back(id);
    } else {
      raise_volume(EventKind::volume_end, volume);
    }
  }
  // A fast fall would pass through a thin volume between two ticks, so the way here counts too.
  const int places = 1 + static_cast<int>(glm::distance(from, motion_.position) / capsule.radius);
  for (int i = 1; i <= places && !state_.dead; ++i) {
    const Point feet =
        i == places ? motion_.position : glm::mix(from, motion_.position, static_cast<double>(i) / places);
    volumes.for_each_touching(at(feet, state_.shape), [&](const Volume& volume) {
      if (holds(inside, volume.id) || holds(state_.volumes, volume.id)) return;
      if (!inside.push_back(volume.id)) return note(Diagnostic::too_many_volumes);
      raise_volume(EventKind::volume_start, volume);
    });
  }
  state_.volumes = inside;
}

void Actor::leave_volumes(std::optional<VolumeId> only) {
  VolumeList kept;
  for (const VolumeId id : state_.volumes) {
    if (only && id != *only) {
      kept.push_back(id);
    } else {
      raise_volume(EventKind::volume_end, *simulation_.state.markup.volumes.find(id));
    }
  }
  state_.volumes = kept;
}

std::optional<Point> Actor::forbidden_place(const Plan& plan) {
  return traceur::forbidden_place(simulation_.state.markup.volumes, plan, state_.shape);
}

}  // namespace traceur
