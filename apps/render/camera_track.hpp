// Where the camera stands, and what is cut away, to keep one character in view.
#pragma once

#include <span>
#include <vector>

#include "render/frame.hpp"
#include "render/level_geometry.hpp"
#include "traceur/world/character.hpp"

namespace traceur::render {

enum class View : std::uint8_t { side, front, follow, top };

/// A character after one tick.
struct Mark {
  double time = 0;
  State state = State::idle;
  Point feet{0.0};
  float yaw = 0;
  WorldCapsule capsule;
  /// It did not travel here from the mark before: it was teleported, or the ticks between were left out.
  bool jumped = false;
  /// It is in a parkour move.
  bool in_move = false;
  /// As CharacterView::state_name().
  Name title;

  Point centre() const { return 0.5 * (capsule.a + capsule.b); }
};

struct Framing {
  View view = View::side;
  /// Seconds: the part of the track that is shown.
  double from = 0;
  double to = 0;
  /// The picture's width over its height.
  float aspect = 1;
  /// Metres: the character's standing height.
  float height = 1.8F;
  /// 2 shows the character twice as large.
  float zoom = 1;
  /// Degrees to carry the camera round the character, anticlockwise from above.
  float orbit = 0;
  /// An animation gets a looser frame than a sheet, and a cut that stays the same throughout.
  bool animated = false;
  bool may_cut = true;
};

/// It sees the whole track at once, so the camera is smooth without lagging.
class CameraTrack {
 public:
  /// Seconds of track that it uses before and after a picture's time.
  static constexpr double foresight = 1.5;

  /// `track` is in order of time, and not empty. `level` must outlive the camera track.
  CameraTrack(std::vector<Mark> track, const LevelGeometry& level, const Framing& framing);

  /// A frame with its camera, sun and cutaway set.
  Frame frame_at(double time) const;
  /// One frame that has room for the character at all of `times`.
  Frame frame_for_all(std::span<const double> times) const;

 private:
  /// What the camera does at one mark.
  struct Setup {
    Point target{0.0};
    /// The yaw that the view is relative to. It counts whole turns, so that it can be averaged.
    double heading = 0;
    /// Metres from the character's centre to the cut.
    double clearance = 0;
    bool hidden = false;
  };

  /// The marks within `seconds` of one, without a jump between, as indices from the first up to but not the last.
  std::pair<std::size_t, std::size_t> neighbours(std::size_t mark, double seconds) const;
  template <typename Value>
  auto smoothed(std::size_t mark, double seconds, const Value& value) const;
  std::size_t mark_at(double time) const;

  void aim();
  std::size_t find_obstructions();
  void steady_the_cut();
  /// Degrees from the heading to the direction of the camera.
  float bearing() const;
  Camera camera_for(const Setup& setup, float frame_height) const;
  float frame_height() const;
  Vec3 cut_normal(const Setup& setup) const;
  Frame frame_for(const Setup& setup, float frame_height) const;
  Cutaway cutaway_for(const Setup& setup, Point centre, Point lowest) const;
  Point lowest_feet(std::size_t first, std::size_t last) const;

  std::vector<Mark> track_;
  const LevelGeometry* level_;
  Framing framing_;
  /// 1 puts the camera on the character's right, and -1 on its left.
  float side_ = 1;
  std::vector<Setup> setups_;
  /// The marks from `from` to `to`, as neighbours() gives them.
  std::pair<std::size_t, std::size_t> shown_;
  float main_heading_;
};

}  // namespace traceur::render
