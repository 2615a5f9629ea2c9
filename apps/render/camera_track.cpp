#include "render/camera_track.hpp"

#include <algorithm>
#include <array>
#include "traceur/core/enum.hpp"

namespace traceur::render {
namespace {

/// Angles are degrees, and lengths are in heights of the character.
struct ViewStyle {
  /// From the heading to the direction of the camera.
  float bearing;
  float elevation;
  float field_of_view;
  /// What the picture spans from bottom to top.
  float frame_height;
  /// The farthest that the cut lies from the character's centre: beyond its hands.
  float clearance;
  /// From the camera round to the sun, which then lights both the character and the wall that it runs at.
  float sun;
};

constexpr EnumTable<View, ViewStyle> styles{{View::side, {-90, 7, 22, 1.55F, 0.40F, -38}},
                                            {View::front, {0, 9, 22, 1.55F, 0.45F, 48}},
                                            {View::follow, {-122, 13, 34, 1.55F, 0.60F, -30}},
                                            {View::top, {-90, 89, 22, 2.20F, 0.80F, -38}}};

/// An animation's frame over a sheet's.
constexpr float animated_looseness = 1.2F;
/// A narrow picture spans at least this part of the frame height from side to side.
constexpr float least_width = 0.8F;
/// Seconds each way over which the camera's aim, and the place of the cut, are averaged.
constexpr double aim_seconds = 0.5;
constexpr double cut_seconds = 0.2;
/// Metres between a cut and the surface that it spares or takes, so that the two never fight.
constexpr double cut_margin = 0.02;
/// Of the eleven from parts_seen_from(). A foot behind a kerb is no reason to cut the level.
constexpr int parts_that_may_hide = 2;

// The axis along which it covers most ground, so that there and back again has one too.
float main_heading(std::span<const Mark> marks) {
  constexpr float least_travel = 0.2F;
  Vec2 doubled(0.0F);
  Vec3 net(0.0F);
  for (std::size_t i = 1; i < marks.size(); ++i) {
    if (marks[i].jumped) continue;
    const Vec3 step = flat(Vec3(marks[i].feet - marks[i - 1].feet));
    doubled += glm::length(step) * Vec2(cos_degrees(2 * yaw_of(step)), sin_degrees(2 * yaw_of(step)));
    net += step;
  }
  if (glm::length(doubled) < least_travel) return marks.back().yaw;
  const float axis = 0.5F * atan2_degrees(doubled.y, doubled.x);
  return glm::dot(net, direction_of_yaw(axis)) < -least_travel / 2 ? axis + 180 : axis;
}

// Points spread over a capsule's outline, and all inside it.
std::vector<Point> parts_seen_from(Point eye, const WorldCapsule& capsule) {
  const float reach = 0.85F * capsule.radius;
  const Point along(unit_or(Vec3(capsule.b - capsule.a), world_up) * reach);
  const Point aside(unit_or(glm::cross(Vec3(eye - capsule.a), Vec3(along)), {1, 0, 0}) * reach);
  std::vector<Point> parts{capsule.a - along, capsule.b + along};
  for (const Point& on_axis : {capsule.a, 0.5 * (capsule.a + capsule.b), capsule.b}) {
    parts.insert(parts.end(), {on_axis - aside, on_axis, on_axis + aside});
  }
  return parts;
}

// Unchanged while it is short, and never longer than `limit`.
Point softly_limited(Point offset, double limit) {
  const double length = glm::length(offset);
  return length > 0 ? offset * (limit * std::tanh(length / limit) / length) : offset;
}

}  // namespace

CameraTrack::CameraTrack(std::vector<Mark> track, const LevelGeometry& level, const Framing& framing)
    : track_(std::move(track)),
      level_(&level),
      framing_(framing),
      setups_(track_.size()),
      shown_(mark_at(framing.from), mark_at(framing.to) + 1),
      main_heading_(main_heading(std::span(track_).subspan(shown_.first, shown_.second - shown_.first))) {
  aim();
  // The right is kept unless it is often blocked and the left is much clearer, so most pictures read left to right.
  if (const std::size_t hidden = find_obstructions();
      framing.view == View::follow && 3 * hidden > shown_.second - shown_.first) {
    side_ = -1;
    if (2 * find_obstructions() > hidden) {
      side_ = 1;
      find_obstructions();
    }
  }
  steady_the_cut();
}

// The first at or after `time`, or else the last.
std::size_t CameraTrack::mark_at(double time) const {
  const auto found = std::ranges::lower_bound(track_, time - 1e-9, {}, &Mark::time);
  return std::min<std::size_t>(found - track_.begin(), track_.size() - 1);
}

std::pair<std::size_t, std::size_t> CameraTrack::neighbours(std::size_t mark, double seconds) const {
  std::size_t first = mark;
  std::size_t last = mark + 1;
  const double time = track_[mark].time;
  while (first > 0 && !track_[first].jumped && time - track_[first - 1].time <= seconds) --first;
  while (last < track_.size() && !track_[last].jumped && track_[last].time - time <= seconds) ++last;
  return {first, last};
}

template <typename Value>
auto CameraTrack::smoothed(std::size_t mark, double seconds, const Value& value) const {
  const auto [first, last] = neighbours(mark, seconds);
  decltype(value(mark)) sum(0.0);
  double total = 0;
  for (std::size_t i = first; i < last; ++i) {
    const double weight = ease(static_cast<float>(1 - std::abs(track_[i].time - track_[mark].time) / seconds));
    sum += value(i) * weight;
    total += weight;
  }
  return sum / total;
}

void CameraTrack::aim() {
  std::vector<double> yaws{track_[0].yaw};
  for (std::size_t i = 1; i < track_.size(); ++i) {
    yaws.push_back(yaws.back() + wrap_degrees(track_[i].yaw - track_[i - 1].yaw));
  }
  // How far the character may stray from the middle; and a little room for arms overhead.
  const double slack = framing_.height * (framing_.animated ? 0.2 : 0.07) / framing_.zoom;
  const Point lift(0, 0.04 * framing_.height, 0);
  for (std::size_t mark = 0; mark < track_.size(); ++mark) {
    const Point centre = track_[mark].centre();
    const Point drift = smoothed(mark, aim_seconds, [&](std::size_t i) { return track_[i].centre() - centre; });
    setups_[mark].target = centre + lift + softly_limited(drift, slack);
    setups_[mark].heading = framing_.view == View::follow
                                ? smoothed(mark, foresight, [&](std::size_t i) { return yaws[i]; })
                                : main_heading_;
  }
}

// Returns the number of marks shown at which something hides the character.
std::size_t CameraTrack::find_obstructions() {
  std::size_t hidden = 0;
  for (std::size_t mark = 0; mark < track_.size(); ++mark) {
    Setup& setup = setups_[mark];
    const Point eye = camera_for(setup, frame_height()).eye;
    const Point normal(framing_.view == View::top ? world_up : cut_normal(setup));
    const Point centre = track_[mark].centre();
    setup.clearance = styles[framing_.view].clearance * framing_.height;
    int blocked = 0;
    for (const Point& part : parts_seen_from(eye, track_[mark].capsule)) {
      if (const std::optional<Point> hit = level_->first_hit(part, eye)) {
        ++blocked;
        setup.clearance = glm::min(setup.clearance, std::max(glm::dot(*hit - centre, normal) - cut_margin, 0.0));
      }
    }
    setup.hidden = blocked > parts_that_may_hide;
    // The cut's own point has to be in the open.
    if (const std::optional<Point> hit = level_->first_hit(centre, centre + normal * (setup.clearance + cut_margin))) {
      setup.clearance = glm::dot(*hit - centre, normal) - cut_margin;
    }
    if (setup.hidden && mark >= shown_.first && mark < shown_.second) ++hidden;
  }
  return hidden;
}

// An average of least values over the same span is never more than the value itself.
void CameraTrack::steady_the_cut() {
  if (!framing_.animated) return;
  std::vector<double> least;
  for (std::size_t mark = 0; mark < track_.size(); ++mark) {
    const auto [first, last] = neighbours(mark, cut_seconds);
    least.push_back(std::ranges::min(std::span(setups_).subspan(first, last - first), {}, &Setup::clearance).clearance);
  }
  const bool ever_hidden =
      std::ranges::any_of(std::span(setups_).subspan(shown_.first, shown_.second - shown_.first), &Setup::hidden);
  for (std::size_t mark = 0; mark < track_.size(); ++mark) {
    setups_[mark].clearance = smoothed(mark, cut_seconds, [&](std::size_t i) { return least[i]; });
    setups_[mark].hidden = ever_hidden;
  }
}

float CameraTrack::frame_height() const {
  return styles[framing_.view].frame_height * framing_.height * (framing_.animated ? animated_looseness : 1) *
         std::max(1.0F, least_width / framing_.aspect) / framing_.zoom;
}

float CameraTrack::bearing() const { return side_ * styles[framing_.view].bearing + framing_.orbit; }

Camera CameraTrack::camera_for(const Setup& setup, float frame_height) const {
  const ViewStyle& style = styles[framing_.view];
  const Vec3 level = direction_of_yaw(static_cast<float>(setup.heading) + bearing());
  const Vec3 toward_eye = level * cos_degrees(style.elevation) + world_up * sin_degrees(style.elevation);
  const float distance = 0.5F * frame_height / tan_degrees(0.5F * style.field_of_view);
  return {setup.target + Point(toward_eye * distance), setup.target, style.field_of_view};
}

// Square to the heading, so that the obstacles on the way are cut straight across, and facing the camera.
Vec3 CameraTrack::cut_normal(const Setup& setup) const {
  return direction_of_yaw(static_cast<float>(setup.heading) + 90 * std::round(bearing() / 90));
}

Point CameraTrack::lowest_feet(std::size_t first, std::size_t last) const {
  return std::ranges::min(std::span(track_).subspan(first, last - first), {},
                          [](const Mark& mark) { return mark.feet.y; })
      .feet;
}

Cutaway CameraTrack::cutaway_for(const Setup& setup, Point centre, Point lowest) const {
  if (framing_.view == View::top) return {.base = centre + Point(0, setup.clearance, 0)};
  const Vec3 normal = cut_normal(setup);
  return {.base = lowest + Point(0, cut_margin, 0),
          .wall = centre + Point(normal) * setup.clearance,
          .normal = normal,
          .glass_depth = framing_.view == View::front ? 0.6F * framing_.height : 0};
}

// In an animation the sun stands still, though the camera turns.
Frame CameraTrack::frame_for(const Setup& setup, float frame_height) const {
  constexpr float sun_rise = 1.15F;
  Frame frame{.camera = camera_for(setup, frame_height)};
  const float heading = framing_.animated ? main_heading_ : static_cast<float>(setup.heading);
  frame.sun = direction_of_yaw(heading + bearing() + side_ * styles[framing_.view].sun) + world_up * sun_rise;
  return frame;
}

Frame CameraTrack::frame_at(double time) const {
  const std::size_t mark = mark_at(time);
  Setup setup = setups_[mark];
  Point centre = track_[mark].centre();
  if (mark > 0 && !track_[mark].jumped) {
    const double back = std::max(0.0, (track_[mark].time - time) / (track_[mark].time - track_[mark - 1].time));
    setup.target = glm::mix(setup.target, setups_[mark - 1].target, back);
    setup.heading = glm::mix(setup.heading, setups_[mark - 1].heading, back);
    setup.clearance = glm::mix(setup.clearance, setups_[mark - 1].clearance, back);
    centre = glm::mix(centre, track_[mark - 1].centre(), back);
  }
  Frame frame = frame_for(setup, frame_height());
  if (framing_.may_cut && (setup.hidden || framing_.view != View::follow)) {
    const auto [first, last] = framing_.animated ? shown_ : neighbours(mark, foresight);
    frame.cutaway = cutaway_for(setup, centre, lowest_feet(first, last));
  }
  return frame;
}

Frame CameraTrack::frame_for_all(std::span<const double> times) const {
  Setup setup = setups_[mark_at(times[times.size() / 2])];
  const Camera first_try = camera_for(setup, 1);
  const Point back = glm::normalize(first_try.eye - first_try.target);
  const Point right = glm::normalize(glm::cross(Point(world_up), back));
  const glm::dmat3 axes(right, glm::cross(back, right), back);
  const Point normal(framing_.view == View::top ? world_up : cut_normal(setup));
  Box seen;
  Point nearest = track_[mark_at(times[0])].centre();
  bool hidden = false;
  for (const double time : times) {
    const std::size_t mark = mark_at(time);
    const Point place = (track_[mark].centre() - setup.target) * axes;
    seen = {glm::min(seen.low, place), glm::max(seen.high, place)};
    if (glm::dot(track_[mark].centre() - nearest, normal) > 0) nearest = track_[mark].centre();
    setup.clearance = std::min(setup.clearance, setups_[mark].clearance);
    hidden = hidden || setups_[mark].hidden;
  }
  setup.target += axes * (0.5 * (seen.low + seen.high));
  const Vec3 size = Vec3(seen.high - seen.low) + Vec3(1.1F, 1.45F, 0) * framing_.height;
  const float for_depth = size.z * tan_degrees(0.5F * first_try.field_of_view);
  Frame frame = frame_for(setup, (std::max(size.y, size.x / framing_.aspect) + for_depth) / framing_.zoom);
  if (framing_.may_cut && (hidden || framing_.view != View::follow)) {
    frame.cutaway = cutaway_for(setup, nearest, lowest_feet(shown_.first, shown_.second));
  }
  return frame;
}

}  // namespace traceur::render
