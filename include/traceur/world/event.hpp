// What happened on a tick, for sound, effects and game logic. Metres and seconds. An Event is a plain value, and a copy
// may go to any thread.
#pragma once

#include <string_view>

#include "traceur/collision/scene.hpp"
#include "traceur/traversal/path.hpp"
#include "traceur/traversal/refusal.hpp"
#include "traceur/traversal/volume.hpp"

namespace traceur {

/// docs/reference/world.md lists them by topic.
enum class EventKind : std::uint8_t {
  jump,
  land,           ///< `amount` is the fall in metres, and `speed` the downward speed.
  hard_landing,   ///< Follows `land` after a fall too long for any roll. The game decides the damage.
  move_start,     ///< `name` is the kind of move.
  move_end,       ///< One for each `move_start`.
  refusal,        ///< A wanted move was refused, for another reason or obstacle than on the tick before.
  montage_start,  ///< Of a game's own montage, named by `name`.
  montage_end,    ///< One for each `montage_start`.
  notify,         ///< `name` is the notify's.
  window_open,    ///< `name` is the window's.
  window_close,   ///< One for each `window_open`.
  teleport,
  damage,        ///< `amount` is the health lost, `other` the attacker if any, and `name` its weapon.
  footstep,      ///< Of a posed character. `name` is the limb's, and the place, body and surface are those under it.
  hand_plant,    ///< Likewise.
  edge_start,    ///< It has begun to enter a path. `name` is the path's kind.
  edge_end,      ///< It has left the path by the far end. Each `edge_start` has this or `edge_cancel`.
  edge_cancel,   ///< It has left by the end that it came in by, or with `interrupted`, in any other way.
  volume_start,  ///< Its capsule has met a volume. `name` is the volume's type.
  volume_end,    ///< One for each `volume_start`.
  route_found,   ///< `name` says why it searched, and `amount` is the seconds that the way should take.
  goal_reached,
  goal_failed,   ///< `name` is "off_mesh", "no_way" or "blocked".
  crushed,       ///< `body` has left it no room. It is held until there is some, and the game decides the damage.
  action_start,  ///< `name` is the action's. Each attack of a combo has its own.
  action_end,    ///< One for each `action_start`.
  equipped,      ///< The weapon in hand has changed. `name` is the new one's, or "none".
  hit,           ///< Its weapon, `name`, has taken `amount` of health from `other`, at `place`.
  shot,          ///< An arrow has left its bow, `name`, from `place` and at `speed`.
  impact,        ///< Its blade or its arrow has met the level, at `place`, `body` and `surface`.
  warp_refused,  ///< There is no floor with standing room at `place`. `name` is the reason.
  death,         ///< `other` is the attacker, if any.
  mode_start,    ///< It has entered the movement mode `name`. A mode that has events of its own leaves this out.
  mode_end,      ///< One for each `mode_start`.
  healed,        ///< `amount` is the health gained.
  defended,      ///< It met a blow from `other`, at `place`, with the Defense `name`. `amount` is the damage spared.
  missing_clip,  ///< Of a posed character: its animation set has no clip `name` for a montage, a layer or a mode.
};

/// Whether only a posed character raises it. Such events are in no trace and no saved bytes.
inline bool is_pose_event(EventKind kind) {
  return kind == EventKind::footstep || kind == EventKind::hand_plant || kind == EventKind::missing_clip;
}

/// As the enumerator is spelt.
std::string_view name_of(EventKind kind);

/// One thing that happened to one character. Its kind says which of the other fields count.
struct Event {
  EventKind kind = EventKind::jump;
  CharacterId character;
  Name name;
  /// The character's feet.
  Point place{0.0};
  /// Metres a second.
  float speed = 0;
  float amount = 0;
  /// The obstacle for `move_start`; otherwise the ground.
  BodyId body;
  SurfaceTag surface = 0;
  /// For `move_end`, `montage_end`, `mode_end`, `action_end`, `window_close` and `edge_cancel`: it was cut short.
  bool interrupted = false;
  /// For `refusal`: the nearest miss.
  Refusal refusal;
  /// For the events of a path and of its entry volumes, and for those of any volume.
  PathId path;
  VolumeId volume;
  /// The other party of a `hit`, a `damage`, a `defended` or a `death`. It may have been removed.
  CharacterId other;
};

}  // namespace traceur
