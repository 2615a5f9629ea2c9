#include <algorithm>

#include "core/ranges.hpp"
#include "movement/path/path_run.hpp"
#include "traceur/core/setting.hpp"
#include "traceur/core/text.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur {
namespace {

// Metres. A path has room for its entry and its exit, and a float measures it to a tenth of a millimetre.
constexpr double shortest = 1;
constexpr double longest = 1000;
constexpr double closest_points = 0.01;
// Metres above a ladder's foot. There is no room for a toe under a lower rung.
constexpr float lowest_rung_height = 0.1F;
// Degrees: from upright for a ladder, and from level for any other path.
constexpr float most_lean = 20;
constexpr float steepest = 60;

Result<> validate_points(const std::vector<Point>& points, bool ladder) {
  if (points.size() < 2 || points.size() > PathDef::max_points) {
    return fail("points has " + std::to_string(points.size()) + " entries, and needs 2 to " +
                std::to_string(PathDef::max_points));
  }
  if (!std::ranges::all_of(points, is_in_world)) {
    return fail("points must be within 10,000 km of the origin");
  }
  double length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Point step = points[i] - points[i - 1];
    const double size = glm::length(step);
    const std::string pair = "points " + std::to_string(i) + " and " + std::to_string(i + 1);
    if (size < closest_points) return fail(pair + " are less than 0.01 m apart");
    if (ladder && step.y < size * cos_degrees(most_lean)) {
      return fail(pair + " of a ladder must go up, from its foot to its head, within 20 degrees of upright");
    }
    if (!ladder && std::abs(step.y) > size * sin_degrees(steepest)) {
      return fail(pair + " are steeper than 60 degrees, which only a ladder may be");
    }
    length += size;
  }
  if (length >= shortest && length <= longest) return {};
  return fail("points make a path " + fixed_text(length) + " m long, and it must be 1 to 1000");
}

}  // namespace

Result<> validate(const PathKind& kind) {
  if (kind.name.empty()) return fail("name is empty");
  for (const Result<>& checked : {check_range("speed", kind.speed, 0.1F, 6, "m/s"),
                                  check_range("slide_speed", kind.slide_speed, 0.1F, 20, "m/s")}) {
    if (!checked) return checked;
  }
  for (const PathMontages* montages : {&kind.left_or_up, &kind.right_or_down}) {
    const std::string key = montages == &kind.left_or_up ? "left_or_up" : "right_or_down";
    for (const MontageRef& montage : {montages->entry, montages->cycle, montages->exit}) {
      if (!montage) return fail(key + " needs an entry, a cycle and an exit");
      if (Result<> checked = validate(*montage); !checked) return fail(key + ": " + checked.error().message);
    }
    const Montage& cycle = *montages->cycle;
    if (kind.style != PathStyle::ladder && glm::length(root_at(cycle, cycle.length).position) < 0.05F) {
      return fail(key + ": the cycle " + quoted_text(cycle.name) + " needs root motion, which gives its stride");
    }
  }
  if (!kind.slide) return {};
  return validate(*kind.slide).map_error([](const Error& error) { return Error{"slide: " + error.message}; });
}

Result<> validate(const PathDef& path, PathStyle style) {
  const bool ladder = style == PathStyle::ladder;
  if (Result<> checked = validate_points(path.points, ladder); !checked || !ladder) return checked;
  const float facing = glm::length(path.facing);
  if (!(facing > 1e-3F && is_finite(facing))) return fail("facing must point from the ladder to its wall");
  return check_range("rung_spacing", path.rung_spacing, 0.15F, 0.45F, "m");
}

std::vector<Point> rungs_of(const PathDef& ladder) {
  const Path fixed(ladder);
  const PlacedPath path(fixed);
  std::vector<Point> rungs;
  for (int rung = 0; rung >= static_cast<int>(path.lowest_rung()); --rung) {
    rungs.push_back(path.at(path.rung(static_cast<float>(rung))));
  }
  return rungs;
}

Path::Path(PathDef definition)
    : def(std::move(definition)), spline(def.points), facing(unit_or(on_ground(def.facing), Vec3(0.0F))) {}

PlacedPath::PlacedPath(const Path& path, const BodyMotion* body) : PlacedPath(path) {
  if (body == nullptr) return;
  frame_ = &body->body.placement;
  facing = unit_or(flat(frame_->rotation * facing), Vec3(0.0F));
}

Point PlacedPath::at(float distance) const {
  const Point own = spline_.at(distance);
  return frame_ != nullptr ? frame_->position + glm::dquat(frame_->rotation) * own : own;
}

Vec3 PlacedPath::heading_at(float distance, float reach) const {
  return unit_or(flat(Vec3(at(distance + reach) - at(distance - reach))), {0.0F, 0.0F, 1.0F});
}

float PlacedPath::lowest_rung() const { return std::ceil(rung_at(lowest_rung_height)); }

VolumeDef Path::entry_volume(PathStyle style, bool at_start) const {
  const Point end = at_start ? def.points.front() : def.points.back();
  if (style != PathStyle::ladder) return {.type = path_entry_volume, .centre = end + Point(0, 0.5, 0), .radius = 0.8F};
  return {.type = path_entry_volume,
          .centre = end + Point(facing * (at_start ? -0.5F : 0.5F) + world_up * (at_start ? 0.8F : 0.2F)),
          .size = {0.8F, 1.6F, 1.0F},
          .yaw = yaw_of(facing)};
}

const MontageRef& PathRun::montage(const PathKind& kind) const {
  const PathMontages& montages = handedness() > 0 ? kind.left_or_up : kind.right_or_down;
  if (phase == Phase::sliding) return kind.slide;
  return phase == Phase::entering ? montages.entry : phase == Phase::exiting ? montages.exit : montages.cycle;
}

}  // namespace traceur
