// Turns a capture into the clip and the montage that take a slot's place.
#pragma once

#include <optional>
#include <string>

#include "import/clips/footwork.hpp"
#include "import/clips/slots.hpp"

namespace traceur::io {

/// What a user says about a clip, in place of what would be found. Times are seconds of the capture.
struct Recipe {
  /// One whose offset is left out gets that from the clip.
  template <typename Window>
  struct Given {
    Window window;
    bool has_offset = false;
  };

  std::optional<RootSource> root_motion;
  /// Degrees by which to turn it, so that it goes along +Z.
  std::optional<float> turn;
  /// Metres a second: of a gait, or at which a move is entered.
  std::optional<float> speed;
  /// Metres (up, forward) from where it starts to the near edge of its obstacle; and that obstacle's depth.
  std::optional<Vec2> edge;
  std::optional<float> depth;
  std::optional<bool> upper_body;
  /// These replace the ones that are found under the same names.
  std::vector<Marker> sections;
  std::vector<Marker> notifies;
  std::vector<NotifyWindow> windows;
  /// These replace all that are found.
  std::optional<std::vector<Given<WarpWindow>>> warps;
  std::optional<std::vector<Given<HoldWindow>>> holds;
  /// Where one clip of a list gives way to the next.
  std::vector<float> seams;
  /// Nothing above depends on where it starts, so what is of no use may be cut from its ends.
  bool may_trim = true;
};

struct Baked {
  Clip clip;
  /// Empty for a slot that has none.
  std::optional<Montage> montage;
  std::vector<std::string> warnings;
};

/// Fails if the capture cannot serve. The message is a clause about it, such as "makes no steps".
Result<Baked> bake(const Slot& slot, Capture capture, const Recipe& recipe);
/// Each of walk, run and sprint that is among `clips` must be faster than the one before. The message starts with the
/// one at fault.
Result<> check_gait_order(std::span<const Clip> clips);
/// The path of a weapon's blade through a clip of the mannequin.
std::vector<BladeKey> blade_path(const Clip& clip, const Weapon& weapon);

// What follows is shared by the bakers of each role. They take a capture that stands on 0 and is turned as the recipe
// asks.

Baked bake_rest(const Slot& slot, Capture capture);
Result<Baked> bake_gait(const Slot& slot, Capture capture, const Recipe& recipe);
Baked bake_air(const Slot& slot, Capture capture, const Recipe& recipe);
Baked bake_layer(const Slot& slot, Capture capture, const Recipe& recipe);
Baked bake_dead(const Slot& slot, Capture capture);
Baked bake_get_up(const Slot& slot, Capture capture, const Recipe& recipe);
Baked bake_along_ground(const Slot& slot, Capture capture, const Recipe& recipe);
Result<Baked> bake_obstacle(const Slot& slot, Capture capture, const Recipe& recipe);
Baked bake_routed(const Slot& slot, Capture capture);
Result<Baked> bake_path_cycle(const Slot& slot, Capture capture, const Recipe& recipe);
Baked bake_action(const Slot& slot, Capture capture, const Recipe& recipe);

/// The capture as seen from a root that follows `path`, and a montage with that root motion and its end.
Baked with_root(const Name& name, const Capture& capture, std::span<const RootPlace> path);
/// The frames on which a curve has keys.
std::vector<std::size_t> key_frames(const Capture& capture);
/// A built-in montage's clip with its root motion put back.
Capture capture_of(const Slot& slot);
/// Where the montage's warp target of that name lies, if it plays as authored.
std::optional<Vec3> target_in(const Montage& montage, const Name& target);
/// The first and last frames of its longest flight, if it leaves the floor.
std::optional<std::pair<std::size_t, std::size_t>> flight_of(const Capture& capture);

}  // namespace traceur::io
