#include "movement/markup/volume_set.hpp"

#include <algorithm>

#include "core/ranges.hpp"
#include "traceur/core/setting.hpp"

namespace traceur {
namespace {

// Metres. Anything larger is a mistake of units.
constexpr float largest = 100000;

glm::mat3 axes_of(const VolumeDef& def) {
  const auto turn = [](int from, int to, float degrees) {
    glm::mat3 axes(1.0F);
    axes[from][from] = axes[to][to] = cos_degrees(degrees);
    axes[from][to] = sin_degrees(degrees);
    axes[to][from] = -axes[from][to];
    return axes;
  };
  return turn(2, 0, def.yaw) * turn(1, 2, def.pitch) * turn(0, 1, def.roll);
}

}  // namespace

Result<> validate(const VolumeDef& volume) {
  if (volume.type.empty()) return fail("type is empty");
  if (!is_in_world(volume.centre)) return fail("centre must be within 10,000 km of the origin");
  for (const float length : {volume.size.x, volume.size.y, volume.size.z}) {
    if (Result<> checked = check_range("size", length, 0, largest, "m"); !checked) return checked;
  }
  if (Result<> checked = check_range("radius", volume.radius, 0, largest, "m"); !checked) return checked;
  if (volume.size == Vec3(0.0F) && volume.radius == 0) return fail("size and radius are both 0, so it holds nothing");
  if (!is_finite(Vec3(volume.yaw, volume.pitch, volume.roll))) return fail("yaw, pitch and roll must be finite");
  return {};
}

Volume make_volume(VolumeId id, const VolumeDef& def, PathId path, bool at_start) {
  const glm::mat3 axes = axes_of(def);
  Vec3 reach(def.radius);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(axes[axis]) * (def.size[axis] / 2);
  return {id, true, def, axes, {def.centre - Point(reach), def.centre + Point(reach)}, path, at_start};
}

bool touches(const Volume& volume, const WorldCapsule& capsule) {
  const Vec3 start = Vec3(capsule.a - volume.def.centre) * volume.axes;
  const Vec3 along = Vec3(capsule.b - capsule.a) * volume.axes;
  const Vec3 half = volume.def.size / 2.0F;
  const float reach = capsule.radius + volume.def.radius;
  // The distance from the box has one low point along the capsule's axis, which halving finds to under a millimetre.
  constexpr int halvings = 12;
  float share = 0.5F;
  float step = 0.25F;
  for (int i = 0; i < halvings; ++i, step /= 2) {
    const Vec3 point = start + along * share;
    const Vec3 outside = point - glm::clamp(point, -half, half);
    if (glm::dot(outside, outside) <= reach * reach) return true;
    share += glm::dot(outside, along) > 0 ? -step : step;
  }
  return false;
}

VolumeId VolumeSet::add(const VolumeDef& def, PathId path, bool at_start) {
  if (vacancies_.empty()) {
    vacancies_.push_back(static_cast<std::uint32_t>(volumes_.size()));
    volumes_.emplace_back();
  }
  const std::uint32_t index = vacancies_.back();
  vacancies_.pop_back();
  const VolumeId id{index, volumes_[index].id.generation + 1};
  volumes_[index] = make_volume(id, def, path, at_start);
  tree_.emplace_back();
  indexed_ = false;
  return id;
}

void VolumeSet::remove(VolumeId id) {
  volumes_[id.index].present = false;
  vacancies_.push_back(id.index);
  tree_.pop_back();
  indexed_ = false;
}

const Volume* VolumeSet::find(VolumeId id) const {
  const bool known = id.index < volumes_.size() && volumes_[id.index].present && volumes_[id.index].id == id;
  return known ? &volumes_[id.index] : nullptr;
}

void VolumeSet::index() {
  if (indexed_) return;
  auto node = tree_.begin();
  for (const Volume& volume : volumes_) {
    if (volume.present) (node++)->volume = volume.id.index;
  }
  divide(0, tree_.size());
  indexed_ = true;
}

void VolumeSet::divide(std::size_t begin, std::size_t end) {
  if (begin == end) return;
  Box all = volumes_[tree_[begin].volume].bounds;
  for (std::size_t i = begin; i < end; ++i) {
    const Box& bounds = volumes_[tree_[i].volume].bounds;
    all = {glm::min(all.low, bounds.low), glm::max(all.high, bounds.high)};
  }
  const Point size = all.high - all.low;
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  const std::size_t middle = (begin + end) / 2;
  // Ties break by index, so the tree's order, and that of events, is the same with any standard library.
  const auto key = [&](const Node& node) { return std::pair(volumes_[node.volume].def.centre[axis], node.volume); };
  std::nth_element(tree_.data() + begin, tree_.data() + middle, tree_.data() + end,
                   [&](const Node& a, const Node& b) { return key(a) < key(b); });
  tree_[middle].bounds = all;
  divide(begin, middle);
  divide(middle + 1, end);
}

}  // namespace traceur
