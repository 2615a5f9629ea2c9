#include "traceur/timeline/curves.hpp"

#include <algorithm>
#include <glm/vec4.hpp>

#include "traceur/core/text.hpp"

namespace traceur {
namespace {

using Channels = glm::vec<4, float>;

Channels channels_of(const RootKey& key) { return {key.position, key.yaw}; }

Channels chord(const std::vector<RootKey>& keys, std::size_t from) {
  return (channels_of(keys[from + 1]) - channels_of(keys[from])) / (keys[from + 1].time - keys[from].time);
}

// The harmonic mean of the chords on either side, or 0 at a turning point, keeps a cubic within its keys.
Channels slope_at(const std::vector<RootKey>& keys, std::size_t index) {
  if (index == 0) return chord(keys, 0);
  const Channels before = chord(keys, index - 1);
  if (index + 1 == keys.size()) return before;
  const Channels after = chord(keys, index);
  Channels slope(0.0F);
  for (int i = 0; i < 4; ++i) {
    if (before[i] * after[i] > 0) slope[i] = 2 * before[i] * after[i] / (before[i] + after[i]);
  }
  return slope;
}

// The key that starts the span holding `time`, and how far through that span it is. There must be two keys or more.
template <typename Key>
std::pair<std::size_t, float> locate(const std::vector<Key>& keys, float time) {
  const auto after = std::upper_bound(keys.begin() + 1, keys.end() - 1, time,
                                      [](float wanted, const Key& key) { return wanted < key.time; });
  const auto before = after - 1;
  return {before - keys.begin(), glm::clamp((time - before->time) / (after->time - before->time), 0.0F, 1.0F)};
}

Capsule mixed(const Capsule& from, const Capsule& to, float share) {
  return {from.a + (to.a - from.a) * share, from.b + (to.b - from.b) * share,
          from.radius + (to.radius - from.radius) * share};
}

}  // namespace

RootSample root_at(const Montage& montage, float time) {
  const std::vector<RootKey>& keys = montage.root;
  if (keys.size() < 2) return {};
  const auto [index, t] = locate(keys, time);
  const float span = keys[index + 1].time - keys[index].time;
  const Channels from = channels_of(keys[index]);
  const Channels value = from + (channels_of(keys[index + 1]) - from) * ease(t) +
                         (slope_at(keys, index) * (1 - t) - slope_at(keys, index + 1) * t) * (span * t * (1 - t));
  RootSample sample{Vec3(value), value.w, glm::abs(Vec3(value) - keys[index].position)};
  for (std::size_t i = 0; i < index; ++i) sample.travelled += glm::abs(keys[i + 1].position - keys[i].position);
  return sample;
}

Capsule tuck_at(const Montage& montage, float time, const Capsule& upright, float scale) {
  const auto shape_of = [&](const TuckKey& key) {
    // A tucked shape stands as far off the floor as the upright one does.
    const Vec3 clearance = world_up * (upright.a.y - upright.radius);
    const Capsule sized{key.shape.a * scale + clearance, key.shape.b * scale + clearance, key.shape.radius * scale};
    return mixed(upright, sized, key.weight);
  };
  if (montage.tuck.empty()) return upright;
  if (time >= montage.tuck.back().time) return shape_of(montage.tuck.back());
  if (time <= montage.tuck.front().time) return shape_of(montage.tuck.front());
  const auto [index, share] = locate(montage.tuck, time);
  return mixed(shape_of(montage.tuck[index]), shape_of(montage.tuck[index + 1]), share);
}

bool airborne_at(const Montage& montage, float time) {
  return std::any_of(montage.windows.begin(), montage.windows.end(), [time](const NotifyWindow& window) {
    return time > window.begin && time < window.end && window.name == airborne_window;
  });
}

float end_time(const Montage& montage, float from) {
  for (const Marker& notify : montage.notifies) {
    if (notify.time > from && notify.name == end_notify) return notify.time;
  }
  return montage.length;
}

Result<float> section_time(const Montage& montage, const Name& section) {
  if (section.empty()) return 0.0F;
  std::string known;
  for (const Marker& marker : montage.sections) {
    if (marker.name == section) return marker.time;
    known += (known.empty() ? "" : ", ") + quoted_text(marker.name);
  }
  return fail("section " + quoted_text(section) + " is not in the montage " + quoted_text(montage.name) +
              ", which has " + (known.empty() ? "none" : known));
}

}  // namespace traceur
