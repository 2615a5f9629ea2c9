// The volumes that a character is in.
#include <algorithm>

#include "movement/context.hpp"

namespace traceur {
namespace {

bool holds(const VolumeList& list, VolumeId id) { return std::ranges::find(list, id) != list.end(); }

}  // namespace

void MovementContext::raise_volume(EventKind kind, const Volume& volume) {
  Event& event = raise(kind, volume.def.type);
  event.volume = volume.id;
  event.path = volume.path;
}

void MovementContext::sense_volumes(Point from) {
  const VolumeSet& volumes = world.markup.volumes;
  const WorldCapsule capsule = capsule_at(motion().position, character.shape);
  VolumeList inside;
  for (const VolumeId id : character.volumes) {
    const Volume& volume = *volumes.find(id);
    if (!character.dead && touches(volume, capsule)) {
      inside.push_back(id);
    } else {
      raise_volume(EventKind::volume_end, volume);
    }
  }
  // A fast fall would pass through a thin volume between two ticks, so the way here counts too.
  const int places = 1 + static_cast<int>(glm::distance(from, motion().position) / capsule.radius);
  for (int i = 1; i <= places && !character.dead; ++i) {
    const Point feet =
        i == places ? motion().position : glm::mix(from, motion().position, static_cast<double>(i) / places);
    volumes.for_each_touching(capsule_at(feet, character.shape), [&](const Volume& volume) {
      if (holds(inside, volume.id) || holds(character.volumes, volume.id)) return;
      if (!inside.push_back(volume.id)) return note(Diagnostic::too_many_volumes);
      raise_volume(EventKind::volume_start, volume);
    });
  }
  character.volumes = inside;
}

void MovementContext::leave_volumes(std::optional<VolumeId> only) {
  VolumeList kept;
  for (const VolumeId id : character.volumes) {
    if (only && id != *only) {
      kept.push_back(id);
    } else {
      raise_volume(EventKind::volume_end, *world.markup.volumes.find(id));
    }
  }
  character.volumes = kept;
}

}  // namespace traceur
