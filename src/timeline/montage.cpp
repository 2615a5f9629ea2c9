#include "traceur/timeline/montage.hpp"

#include <algorithm>

#include "traceur/core/setting.hpp"
#include "traceur/core/text.hpp"

namespace traceur {
namespace {

// Seconds and metres. Anything larger is a mistake of units.
constexpr float longest = 600;
constexpr float furthest = 1000;

bool is_near(Vec3 v) { return glm::dot(v, v) <= furthest * furthest; }

// The first fault, or nothing.
std::string fault_in(const Montage& montage) {
  const auto inside = [&](float time) { return time >= 0 && time <= montage.length; };
  const auto spans = [&](const auto& w) { return inside(w.begin) && inside(w.end) && w.begin < w.end; };
  const auto marks = [&](const auto& marker) { return inside(marker.time); };
  const auto all = [](const auto& list, const auto& holds) { return std::all_of(list.begin(), list.end(), holds); };
  const auto pairs = [](const auto& list, const auto& holds) {
    return std::adjacent_find(list.begin(), list.end(), [&](auto& a, auto& b) { return !holds(a, b); }) == list.end();
  };
  const auto rising = [](const auto& a, const auto& b) { return a.time < b.time; };

  if (montage.name.empty()) return "it needs a name";
  for (const Result<>& checked : {check_range("length", montage.length, 0.001F, longest, "s"),
                                  check_range("body_height", montage.body_height, 0.01F, furthest, "m"),
                                  check_range("pace", montage.pace, 0, 100, "m/s")}) {
    if (!checked) return checked.error().message;
  }
  if (montage.notifies.size() > Montage::max_notifies || montage.windows.size() > Montage::max_windows ||
      montage.warps.size() > Montage::max_warps || montage.holds.size() > Montage::max_holds) {
    return "it may have " + std::to_string(Montage::max_notifies) + " notifies, " +
           std::to_string(Montage::max_windows) + " windows, " + std::to_string(Montage::max_warps) +
           " warp windows and " + std::to_string(Montage::max_holds) + " holds at most";
  }
  if (!all(montage.sections, [&](const Marker& m) { return marks(m) && m.time < montage.length; })) {
    return "a section starts outside it";
  }
  if (!all(montage.notifies, marks)) return "a notify lies outside it";
  if (!pairs(montage.notifies, [](auto& a, auto& b) { return a.time <= b.time; }))
    return "its notifies are out of order";
  if (!all(montage.windows, spans) || !all(montage.warps, spans) || !all(montage.holds, spans)) {
    return "a window is empty, or lies outside it";
  }
  if (!pairs(montage.warps, [](auto& a, auto& b) { return a.end <= b.begin; })) return "its warp windows overlap";
  if (!all(montage.root, marks) || !pairs(montage.root, rising) || !all(montage.tuck, marks) ||
      !pairs(montage.tuck, rising)) {
    return "its keys are out of order, or lie outside it";
  }
  const auto near_offset = [](const auto& window) { return is_near(window.offset); };
  if (!all(montage.root, [](auto& key) { return is_near(key.position) && is_finite(key.yaw); }) ||
      !all(montage.warps, near_offset) || !all(montage.holds, near_offset)) {
    return "a position is not finite, or is over 1000 m away";
  }
  const auto sound = [&](const TuckKey& key) {
    const bool sized = key.shape.radius >= 0.02F * montage.body_height && key.shape.radius <= montage.body_height;
    return is_near(key.shape.a) && is_near(key.shape.b) && key.weight >= 0 && key.weight <= 1 &&
           (sized || (key.weight == 0 && key.shape.radius == 0));
  };
  if (!all(montage.tuck, sound)) return "a tuck needs a weight from 0 to 1, and a radius from 2% to all of body_height";
  return {};
}

}  // namespace

Result<> validate(const Montage& montage) {
  const std::string fault = fault_in(montage);
  if (fault.empty()) return {};
  return fail("montage " + quoted_text(montage.name) + ": " + fault);
}

}  // namespace traceur
